import { ChartNoAxesColumn, Copy, TextSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Outcome, ResultHandle } from '../../../connection/queries.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { countOf, formatCount, formatDuration } from '../../../ui/format.ts';
import { Menu, MenuItem, MenuSection } from '../../../ui/Menu.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { ExportButtons } from '../export/ExportButtons.tsx';
import { type ResultView, useResultView } from './result-view.ts';
import styles from './results.module.css';

interface Props {
  readonly title: string;
  readonly outcome: Outcome;
  readonly isGridInSight: boolean;
  /** The tab in sight exports rows of its own. */
  readonly isExportHidden?: boolean;
}

function Summary({ children }: { readonly children: string }): ReactNode {
  return (
    <span role="status" aria-label="Summary" className={styles.figures}>
      {children}
    </span>
  );
}

function GridTools({ view }: { readonly view: ResultView }): ReactNode {
  const { arrangement, selection, panel, fetched } = useStore(view.state);
  const range = selection?.range;
  // One cell is only where the cursor happens to be.
  const chosen =
    range && (range.rowEnd - range.rowStart > 1 || range.columnEnd - range.columnStart > 1)
      ? range
      : undefined;
  const toggle = (name: NonNullable<typeof panel>): { 'aria-pressed': boolean; onPress: () => void } => ({
    'aria-pressed': panel === name,
    onPress: () => view.state.setState({ panel: panel === name ? undefined : name }),
  });
  return (
    <>
      <div className={styles.search}>
        <SearchField
          label="Search results"
          placeholder="Search"
          value={arrangement.search}
          onChange={(search) => view.arrange({ search })}
        />
      </div>
      <div className={styles.buttons}>
        <IconButton size="small" icon={ChartNoAxesColumn} label="Profile columns" {...toggle('profile')} />
        <IconButton size="small" icon={TextSearch} label="Inspect cell" {...toggle('cell')} />
        <Menu trigger={<IconButton size="small" icon={Copy} label="Copy" />}>
          <MenuSection
            title={chosen ? 'The selected cells' : fetched.hasMore ? 'The rows fetched so far' : 'All rows'}
          >
            <MenuItem onAction={() => view.copy('tsv', chosen)}>Copy as TSV</MenuItem>
            <MenuItem onAction={() => view.copy('markdown', chosen)}>Copy as Markdown</MenuItem>
            <MenuItem onAction={() => view.copy('json', chosen)}>Copy as JSON</MenuItem>
          </MenuSection>
        </Menu>
      </div>
    </>
  );
}

function RowActions({
  title,
  outcome,
  result,
  isGridInSight,
  isExportHidden,
}: Props & { readonly result: ResultHandle }): ReactNode {
  const view = useResultView(result);
  const shown = useStore(view.state, (state) => state.shown);
  const isArranging = useStore(view.state, (state) => state.progress !== undefined);
  const { rowCount, hasMore } = useStore(view.state, (state) => state.fetched);
  const hiddenRows = rowCount - shown.rowCount;
  const all = `${countOf(rowCount, 'row')}${hasMore ? ' so far' : ''}`;
  return (
    <>
      <Summary>
        {hiddenRows > 0
          ? `${formatCount(shown.rowCount)} of ${all}`
          : `${all} · ${formatDuration(outcome.milliseconds)}`}
      </Summary>
      {isGridInSight && <GridTools view={view} />}
      {!isExportHidden && (
        <ExportButtons
          title={title}
          source={{ result: shown.id }}
          hiddenRows={hiddenRows}
          isDisabled={isArranging}
        />
      )}
    </>
  );
}

export function ResultActions(props: Props): ReactNode {
  const { result, milliseconds } = props.outcome;
  return result ? (
    <RowActions {...props} result={result} />
  ) : (
    <Summary>{formatDuration(milliseconds)}</Summary>
  );
}
