import { memo, type ReactNode, useMemo } from 'react';
import type { Queries, ResultHandle } from '../../../connection/queries.ts';
import { isNumeric, typeName } from '../../../engine/types/type.ts';
import { copyText } from '../../../ui/clipboard.ts';
import { countOf, formatCount } from '../../../ui/format.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import type { GridRange, GridSource } from '../../../ui/grid/source.ts';
import { notify, notifyFailure } from '../../../ui/notifications.ts';
import { useConnection } from '../../workbench/connection.ts';
import styles from './results.module.css';

const MOST_CELLS_COPIED = 1_000_000;

/** A reducer without rows starts where the next one does, and so gives way to it. */
function reducerSections(starts: readonly number[]): GridSource['sections'] {
  if (starts.length < 2) return undefined;
  return new Map(starts.map((row, index) => [row, `Reducer ${index + 1} of ${starts.length}`]));
}

function sourceOf(
  queries: Queries,
  { id, columns, rowCount, firstRows, reducerStarts }: ResultHandle,
): GridSource {
  return {
    columns: columns.map(({ name, type }) => ({ name, type: typeName(type), isNumeric: isNumeric(type) })),
    rowCount,
    sections: reducerSections(reducerStarts),
    read: async ({ rowStart, rowEnd, columnStart, columnEnd }) =>
      rowEnd <= firstRows.length
        ? firstRows.slice(rowStart, rowEnd).map((row) => row.slice(columnStart, columnEnd))
        : queries.fetchRows(id, rowStart, rowEnd, { start: columnStart, end: columnEnd }),
  };
}

async function copy(source: GridSource, range: GridRange): Promise<void> {
  const cells = (range.rowEnd - range.rowStart) * (range.columnEnd - range.columnStart);
  try {
    if (cells > MOST_CELLS_COPIED) {
      throw new Error(`At most ${formatCount(MOST_CELLS_COPIED)} cells can be copied. Use Download As CSV.`);
    }
    const [{ delimitedText }, rows] = await Promise.all([
      import('../../../exporter/delimited.ts'),
      source.read(range),
    ]);
    copyText(delimitedText(rows, '\t'));
    if (cells > 1) notify({ tone: 'success', title: `Copied ${countOf(cells, 'cell')}` });
  } catch (error) {
    notifyFailure('Nothing was copied', error);
  }
}

export const ResultGrid = memo(function ResultGrid({ result }: { readonly result: ResultHandle }): ReactNode {
  const { queries } = useConnection();
  const source = useMemo(() => sourceOf(queries, result), [queries, result]);
  return (
    <div className={styles.rows}>
      <Grid key={result.id} label="Results" source={source} onCopy={(range) => copy(source, range)} />
      {result.rowCount === 0 && <p className={styles.noRows}>The statement returned no rows.</p>}
    </div>
  );
});
