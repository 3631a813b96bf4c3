import type { ReactNode } from 'react';
import type { Choice, Inspection, ReadOptions } from '../../../connection/imports.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { QuestionCard } from './QuestionCard.tsx';
import styles from './upload.module.css';

interface RemarksProps {
  readonly inspection?: Inspection;
  readonly failure?: string;
  readonly onChoose: (options: ReadOptions) => void;
}

/** What stands in the way of the table, then what was decided for the user. */
export function Remarks({ inspection, failure, onChoose }: RemarksProps): ReactNode {
  const { questions = [], notes = [] } = inspection ?? {};
  if (!failure && questions.length + notes.length === 0) return null;
  const button = ({ label, options }: Choice): ReactNode => (
    <Button size="small" onPress={() => onChoose(options)}>
      {label}
    </Button>
  );
  return (
    <section aria-label="Questions and notes" className={styles.remarks} tabIndex={0}>
      {failure && <Callout tone="error">{failure}</Callout>}
      {questions.map((question) => (
        <QuestionCard key={question.message} question={question} onChoose={onChoose} />
      ))}
      {notes.map(({ message, alternative }) => (
        <Callout key={message} tone="note" actions={alternative && button(alternative)}>
          {message}
        </Callout>
      ))}
    </section>
  );
}
