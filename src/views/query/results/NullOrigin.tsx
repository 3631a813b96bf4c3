import { type ReactNode, useEffect, useState } from 'react';
import { failureOf } from '../../../connection/failure.ts';
import type { NullStory } from '../../../engine/explanations.ts';
import { parentOf } from '../../../engine/file-system.ts';
import { formatCount } from '../../../ui/format.ts';
import { GridCellText } from '../../../ui/grid/GridCellText.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { hrefTo } from '../../workbench/navigation.ts';
import styles from './panels.module.css';

interface Props {
  readonly result: string;
  readonly row: number;
  readonly column: number;
}

/** Why a cell is NULL, with the line that it was read from. */
export function NullOrigin({ result, row, column }: Props): ReactNode {
  const { queries } = useConnection();
  const [story, setStory] = useState<NullStory>();
  useEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    queries.explainNull?.(result, row, column, { signal }).then(
      (found) => signal.aborted || setStory(found),
      (error) => signal.aborted || setStory({ reason: failureOf(error).headline }),
    );
    return () => asking.abort();
  }, [queries, result, row, column]);
  if (!story) return null;
  const { reason, source } = story;
  return (
    <div className={styles.origin} role="status">
      <p>{reason}</p>
      {source && (
        <>
          <p>
            Line {formatCount(source.lineNumber)} of{' '}
            <a href={hrefTo('files', parentOf(source.path))}>{source.path}</a>
          </p>
          <pre>
            <GridCellText cell={source.line} />
          </pre>
        </>
      )}
    </div>
  );
}
