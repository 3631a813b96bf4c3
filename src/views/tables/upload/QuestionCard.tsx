import type { ReactNode } from 'react';
import type { ChoicePreview, Question, ReadOptions } from '../../../connection/imports.ts';
import { Button } from '../../../ui/Button.tsx';
import styles from './upload.module.css';

function Sample({ label, preview }: { readonly label: string; readonly preview: ChoicePreview }): ReactNode {
  const { headings, rows } = preview;
  return (
    <table aria-label={`With “${label}”`}>
      {headings && (
        <thead>
          <tr>{headings.map((heading, at) => (heading ? <th key={at}>{heading}</th> : <td key={at} />))}</tr>
        </thead>
      )}
      <tbody>
        {rows.map(({ cells, isLeftOut }, row) => (
          <tr key={row}>
            {cells.map((cell, at) => (
              <td key={at} title={cell}>
                {isLeftOut ? <del>{cell}</del> : cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface QuestionCardProps {
  readonly question: Question;
  readonly onChoose: (options: ReadOptions) => void;
}

/** Something that the file leaves open, with what each answer would make of it. */
export function QuestionCard({ question, onChoose }: QuestionCardProps): ReactNode {
  return (
    <div role="group" aria-label="Question" className={styles.question}>
      <p>{question.message}</p>
      <div>
        {question.choices.map(({ label, options, preview }) => (
          <div key={label} className={styles.choice}>
            <Button size="small" onPress={() => onChoose(options)}>
              {label}
            </Button>
            {preview && <Sample label={label} preview={preview} />}
          </div>
        ))}
      </div>
    </div>
  );
}
