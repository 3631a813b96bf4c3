import type { ReactNode } from 'react';
import type { RowSample } from '../../../labs/checks/compare.ts';
import { allPassed, type Verdict } from '../../../labs/checks/run-checks.ts';
import { ToneIcon } from '../../../ui/Callout.tsx';
import { formatCount } from '../../../ui/format.ts';
import styles from './steps.module.css';

const SHOWN_ROWS = 5;

interface RowsProps {
  readonly label: string;
  readonly columns: readonly string[];
  readonly sample: RowSample;
}

function Rows({ label, columns, sample: { count, first } }: RowsProps): ReactNode {
  if (count === 0) return null;
  return (
    <div>
      <p className={styles.caption}>
        {label}
        {count > SHOWN_ROWS && ` (${SHOWN_ROWS} of ${formatCount(count)})`}
      </p>
      <div className={styles.rows} tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((name, at) => (
                <th key={at}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {first.slice(0, SHOWN_ROWS).map((row, index) => (
              <tr key={index}>
                {row.map((cell, at) => (
                  <td key={at}>{cell ?? <i>NULL</i>}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function VerdictLine({ subject, difference }: Verdict): ReactNode {
  const rows = difference?.rows;
  return (
    <>
      <p className={styles.verdict}>
        <ToneIcon tone={difference ? 'error' : 'success'} />
        <span>
          <strong>{subject}:</strong> {difference?.problem ?? 'right.'}
        </span>
      </p>
      {rows && <Rows label="Missing" columns={rows.columns} sample={rows.missing} />}
      {rows && <Rows label="Extra" columns={rows.columns} sample={rows.extra} />}
    </>
  );
}

export function Verdicts({
  verdicts,
  afterMiss,
}: {
  verdicts: readonly Verdict[];
  /** What to add if any check has failed. */
  afterMiss?: string;
}): ReactNode {
  return (
    <>
      {verdicts.map((verdict, index) => (
        <VerdictLine key={index} {...verdict} />
      ))}
      {afterMiss && !allPassed(verdicts) && <p className={styles.caption}>{afterMiss}</p>}
    </>
  );
}
