import { ArrowDown, ArrowUp, ChevronDown, ListFilter } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import type { Queries, ResultHandle } from '../../../connection/queries.ts';
import { isNumeric, typeName } from '../../../engine/values.ts';
import { Button } from '../../../ui/Button.tsx';
import { Grid } from '../../../ui/grid/Grid.tsx';
import type { HeadingControls } from '../../../ui/grid/GridHeading.tsx';
import type { GridSource } from '../../../ui/grid/source.ts';
import { Menu, MenuItem } from '../../../ui/Menu.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { ArrangementBar } from './ArrangementBar.tsx';
import { type ResultView, useResultView } from './result-view.ts';
import styles from './results.module.css';

const ClusterBar = lazy(() => import('../cluster/ClusterBar.tsx'));
const FilterDialog = lazy(() => import('./FilterDialog.tsx'));
const CellInspector = lazy(() => import('./CellInspector.tsx'));
const ProfilePanel = lazy(() => import('./ProfilePanel.tsx'));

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

function useHeadings(view: ResultView, onFilter: (column: number) => void): HeadingControls {
  const { sort } = useStore(view.state, (state) => state.arrangement);
  return {
    sortOf(column) {
      const key = sort.find((each) => each.column === column);
      return key && (key.descending ? 'descending' : 'ascending');
    },
    onSort: (column, isAdded) => view.cycleSort(column, isAdded),
    menuOf: (column) => (
      <Menu
        trigger={
          <Button
            variant="quiet"
            size="small"
            icon={ChevronDown}
            className={styles.headingMenu}
            aria-label={`Sort or filter ${view.result.columns[column]!.name}`}
          />
        }
      >
        <MenuItem icon={ArrowUp} onAction={() => view.arrange({ sort: [{ column, descending: false }] })}>
          Sort ascending
        </MenuItem>
        <MenuItem icon={ArrowDown} onAction={() => view.arrange({ sort: [{ column, descending: true }] })}>
          Sort descending
        </MenuItem>
        <MenuItem icon={ListFilter} onAction={() => onFilter(column)}>
          Filter…
        </MenuItem>
      </Menu>
    ),
  };
}

export const ResultGrid = memo(function ResultGrid({
  result,
  statement,
}: {
  readonly result: ResultHandle;
  readonly statement: string;
}): ReactNode {
  const { queries, cluster } = useConnection();
  const view = useResultView(result);
  const shown = useStore(view.state, (state) => state.shown);
  const panel = useStore(view.state, (state) => state.panel);
  const source = useMemo(() => sourceOf(queries, shown), [queries, shown]);
  const [filtered, setFiltered] = useState<number>();
  const headings = useHeadings(view, setFiltered);
  useEffect(() => () => view.state.setState({ selection: undefined }), [view]);
  return (
    <>
      <ArrangementBar view={view} />
      <div className={styles.beside}>
        <div className={styles.rows}>
          <Grid
            key={result.id}
            label="Results"
            source={source}
            headings={headings}
            onCopy={(range) => view.copy('cells', range)}
            onSelect={(range, focus) => view.state.setState({ selection: { range, focus } })}
            onOpen={() => view.state.setState({ panel: 'cell' })}
          />
          {shown.rowCount === 0 && (
            <p className={styles.noRows}>
              {result.rowCount === 0 ? 'The statement returned no rows.' : 'No row matches.'}
            </p>
          )}
        </div>
        <Suspense>
          {panel === 'cell' && <CellInspector view={view} />}
          {panel === 'profile' && <ProfilePanel view={view} />}
          {filtered !== undefined && (
            <FilterDialog view={view} column={filtered} onClose={() => setFiltered(undefined)} />
          )}
        </Suspense>
      </div>
      <Suspense>{cluster && <ClusterBar view={view} text={statement} />}</Suspense>
    </>
  );
});
