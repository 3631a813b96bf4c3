import type { ReactNode } from 'react';
import { countOf, formatDuration } from '../../ui/format.ts';
import { Spinner } from '../../ui/Progress.tsx';
import { FileEvents } from './FileEvents.tsx';
import type { LoggedStatement } from './jobs.ts';
import styles from './log.module.css';
import { oneLine } from './one-line.ts';
import { StatusIcon } from './StatusIcon.tsx';

interface Props {
  readonly statements: readonly LoggedStatement[];
  readonly running?: Pick<LoggedStatement, 'text' | 'log'> & { readonly isWaiting?: boolean };
}

export function StatementLog({ statements, running }: Props): ReactNode {
  return (
    <ol className={styles.log} aria-label="Log" tabIndex={0}>
      {statements.map((statement, index) => (
        <Entry key={index} {...statement} />
      ))}
      {running && (
        <li>
          <div className={styles.heading}>
            <Spinner label={running.isWaiting ? 'Waiting' : 'Running'} />
            <code>{oneLine(running.text)}</code>
          </div>
          <pre className={styles.lines}>{running.log.join('\n')}</pre>
        </li>
      )}
    </ol>
  );
}

function Entry({
  text,
  status,
  rowCount,
  milliseconds,
  log,
  failure,
  notes,
  fileEvents,
}: LoggedStatement): ReactNode {
  return (
    <li>
      <div className={styles.heading}>
        <StatusIcon status={status} notes={notes} />
        <code>{oneLine(text)}</code>
        <span className={styles.figures}>
          {rowCount === undefined ? status : countOf(rowCount, 'row')} · {formatDuration(milliseconds)}
        </span>
      </div>
      {log.length > 0 && <pre className={styles.lines}>{log.join('\n')}</pre>}
      {failure && <pre className={styles.failure}>{failure.headline}</pre>}
      {failure?.explanation && <p>{failure.explanation}</p>}
      {notes.map((note, index) => (
        <p key={index}>{note.message}</p>
      ))}
      <FileEvents events={fileEvents} />
    </li>
  );
}
