import { LocateFixed, Wand2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAIN_SESSION } from '../../../connection/queries.ts';
import type { ScriptStep } from '../../../connection/script.ts';
import type { Fix, Note, Span } from '../../../engine/errors.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { OneShotButton } from '../../../ui/OneShotButton.tsx';
import { FileEvents } from '../../workbench/FileEvents.tsx';
import { UndoButton } from '../../workbench/history/UndoButton.tsx';
import { oneLine } from '../../workbench/one-line.ts';
import { StatusIcon } from '../../workbench/StatusIcon.tsx';
import type { PaneProps } from '../pane-props.ts';
import { ExportButtons } from '../export/ExportButtons.tsx';
import type { Run } from '../runs.ts';
import { locate } from '../spans.ts';
import { NotePager } from './NotePager.tsx';
import { ResultGrid } from './ResultGrid.tsx';
import { Resumption } from './Resumption.tsx';
import styles from './results.module.css';

interface Props extends PaneProps {
  readonly run: Run;
  readonly statement: ScriptStep;
}

export function StatementResult(props: Props): ReactNode {
  const { text, outcome } = props.statement;
  const { remainder, scope, assigned = [] } = props.run;
  const { status, result, failure, notes, fileEvents } = outcome;
  const remedies = ({ span, fix }: Pick<Note, 'span' | 'fix'>): ReactNode => (
    <Remedies {...props} span={span} fix={fix} />
  );
  if (result) {
    return (
      <>
        <NotePager notes={notes} remedies={remedies} />
        <ResultGrid result={result} statement={text} />
      </>
    );
  }
  return (
    <div className={styles.messages} role="group" aria-label="Messages" tabIndex={0}>
      {failure ? (
        <Callout tone="error" actions={remedies(failure)}>
          <code className={styles.headline}>{failure.headline}</code>
          {failure.explanation && <p className={styles.explanation}>{failure.explanation}</p>}
        </Callout>
      ) : (
        <div className={styles.done}>
          <StatusIcon status={status} notes={[]} />
          <strong>
            {status === 'stopped'
              ? `Stopped.${outcome.isOnCluster ? '' : ' This statement changed nothing.'}`
              : 'Done'}
          </strong>
          <code>{oneLine(text)}</code>
          {outcome.step && <UndoButton step={outcome.step} />}
        </div>
      )}
      {status !== 'succeeded' && remainder && (
        <Resumption worksheet={props.worksheet} execute={props.execute} remainder={remainder} />
      )}
      {outcome.isTooLarge && (
        <Callout
          tone="note"
          actions={
            <ExportButtons
              title={props.worksheet.title}
              source={{ session: MAIN_SESSION, statement: text, database: outcome.database }}
              variables={[...new Map([...scope.variables, ...assigned])]}
              hiddenRows={0}
            />
          }
        >
          All its rows can still be exported. The query then runs again, straight into the file.
        </Callout>
      )}
      <FileEvents events={fileEvents} />
      {notes.map((note, index) => (
        <Callout key={index} tone="note" actions={remedies(note)}>
          {note.message}
        </Callout>
      ))}
    </div>
  );
}

/** The buttons that locate and fix a problem. Those that point into the worksheet go once the statement is edited. */
function Remedies(props: Props & { readonly span?: Span; readonly fix?: Fix }): ReactNode {
  const { worksheet, run, editor, execute, statement, span, fix } = props;
  const spot = span && locate(span, statement, run, worksheet.text);
  const target = fix?.kind === 'edit' ? locate(fix.span, statement, run, worksheet.text) : undefined;

  function apply(chosen: Fix): void {
    if (chosen.kind === 'run') {
      // A query changes nothing, so it is safe to ask it again and show what the fix did.
      const text = statement.outcome.result
        ? chosen.script.replace(/;?\s*$/, ';\n') + statement.text
        : chosen.script;
      void execute({ text });
    } else if (target) {
      editor.current?.replace(target, chosen.text);
      const end = target.start + chosen.text.length;
      editor.current?.select({ start: end, end });
    }
  }

  return (
    <>
      {fix && (fix.kind === 'run' || target) && (
        <OneShotButton size="small" icon={Wand2} onPress={() => apply(fix)}>
          {fix.label}
        </OneShotButton>
      )}
      {spot && (
        <IconButton
          size="small"
          icon={LocateFixed}
          label="Show in editor"
          onPress={() => editor.current?.select({ start: spot.start, end: spot.start })}
        />
      )}
    </>
  );
}
