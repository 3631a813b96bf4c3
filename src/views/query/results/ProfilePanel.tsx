import { memo, type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { ResultHandle } from '../../../connection/queries.ts';
import type { ColumnProfile } from '../../../connection/results.ts';
import { typeName } from '../../../engine/values.ts';
import { formatCount, messageOf } from '../../../ui/format.ts';
import { GridCellText } from '../../../ui/grid/GridCellText.tsx';
import { Spinner } from '../../../ui/Progress.tsx';
import { useConnection } from '../../workbench/connection.ts';
import type { ResultView } from './result-view.ts';
import { SidePanel } from './SidePanel.tsx';
import styles from './panels.module.css';

/** A percentage that is rounded to 0% or 100% only if it is exactly that. */
function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  if (share > 0 && share < 1) return '<1%';
  return share > 99 && share < 100 ? '>99%' : `${Math.round(share)}%`;
}

function Histogram({ histogram = [], least, greatest }: ColumnProfile): ReactNode {
  const tallest = Math.max(...histogram.map(({ count }) => count));
  return (
    <>
      <div className={styles.histogram} role="img" aria-label={`Histogram from ${least} to ${greatest}`}>
        {histogram.map(({ start, count }) => (
          <span key={start} style={{ height: count && `max(2px, ${(100 * count) / tallest}%)` }} />
        ))}
      </div>
      <p className={styles.range}>
        <span>{least}</span> <span>{greatest}</span>
      </p>
    </>
  );
}

function Commonest({
  commonest,
  rows,
  onPick,
}: ColumnProfile & { readonly onPick: (text: string) => void }): ReactNode {
  return commonest.map(({ text, count }, at) => (
    <button
      key={at}
      type="button"
      title="Keep the rows with this value"
      className={styles.common}
      style={{ backgroundSize: `${(100 * count) / rows}% 100%` }}
      onClick={() => onPick(text)}
    >
      <code>{text === '' ? '“”' : <GridCellText cell={text} />}</code> <span>{formatCount(count)}</span>
    </button>
  ));
}

function Figures({ rows, nulls, distinct, mean }: ColumnProfile): ReactNode {
  const average = mean?.toLocaleString('en-US', {
    maximumFractionDigits: 2,
    maximumSignificantDigits: 3,
    roundingPriority: 'morePrecision',
  });
  const figures = [
    `${formatCount(distinct)} distinct`,
    nulls === 0 ? 'no NULL' : `${formatCount(nulls)} NULL (${percent(nulls, rows)})`,
  ];
  return <p className={styles.range}>{[...figures, ...(average ? [`mean ${average}`] : [])].join(' · ')}</p>;
}

interface ColumnProps {
  readonly view: ResultView;
  readonly rows: ResultHandle;
  readonly column: number;
}

/** A column is profiled once it has been scrolled into sight. */
const Column = memo(function Column({ view, rows, column }: ColumnProps): ReactNode {
  const { results } = useConnection();
  const item = useRef<HTMLLIElement>(null);
  const [profile, setProfile] = useState<ColumnProfile>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const watching = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watching.disconnect();
      results.profile(rows.id, column).then(setProfile, (error) => setFailure(messageOf(error)));
    });
    watching.observe(item.current!);
    return () => watching.disconnect();
  }, [results, rows, column]);

  const { name, type } = rows.columns[column]!;
  return (
    <li ref={item} className={styles.column} aria-label={name}>
      <p className={styles.name}>
        <strong>{name}</strong> <span>{typeName(type)}</span>
      </p>
      {!profile && <div className={styles.waiting}>{failure ?? <Spinner label={`Profiling ${name}`} />}</div>}
      {profile && <Figures {...profile} />}
      {profile &&
        (profile.histogram?.length ? (
          <Histogram {...profile} />
        ) : (
          <Commonest {...profile} onPick={(value) => view.addFilter({ column, test: '=', value })} />
        ))}
    </li>
  );
});

export default function ProfilePanel({ view }: { readonly view: ResultView }): ReactNode {
  const shown = useStore(view.state, (state) => state.shown);
  return (
    <SidePanel title="Column profiles" onClose={() => view.state.setState({ panel: undefined })}>
      <ul key={shown.id} className={styles.columns}>
        {shown.columns.map((_, column) => (
          <Column key={column} view={view} rows={shown} column={column} />
        ))}
      </ul>
    </SidePanel>
  );
}
