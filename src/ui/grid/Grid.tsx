import { ArrowDown, CircleAlert } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { EmptyState } from '../EmptyState.tsx';
import { formatCount, messageOf } from '../format.ts';
import { matchesShortcut } from '../keys.ts';
import styles from './Grid.module.css';
import { GridCellText } from './GridCellText.tsx';
import { GridHeading, type HeadingControls } from './GridHeading.tsx';
import { type Position, positionAfter, rangeOf, type Selection } from './selection.ts';
import type { GridRange, GridSource } from './source.ts';
import { TileCache } from './tile-cache.ts';
import { useColumnWindow } from './use-column-window.ts';
import { HEADER_HEIGHT, ROW_HEIGHT, useRowWindow } from './use-row-window.ts';

interface GridProps {
  readonly label: string;
  /** A new source has other rows of the same columns. For other columns, give the grid a new `key`. */
  readonly source: GridSource;
  readonly headings?: HeadingControls;
  readonly onCopy?: (range: GridRange) => void;
  readonly onSelect?: (range: GridRange, focus: Position) => void;
  /** By Enter or a double click on the selected cell, or a single click on a NULL. */
  readonly onOpen?: () => void;
}

const ORIGIN: Position = { row: 0, column: 0 };
const WIDENING = new Map([
  ['ArrowLeft', -16],
  ['ArrowRight', 16],
]);

/** Room for the last row's number and, beside it, for the sections' labels. */
function gutterOf({ rowCount, sections = new Map() }: GridSource): number {
  const labels = [...sections.values()].map((label) => label.length * 6 + 32);
  return Math.max(40, formatCount(rowCount).length * 7 + 20) + Math.max(0, ...labels);
}

/** State that holds only for as long as `owner` stays the same. */
function useStateFor<T>(owner: object): [T | undefined, (value: T) => void] {
  const [state, setState] = useState<{ owner: object; value: T }>();
  return [state?.owner === owner ? state.value : undefined, (value) => setState({ owner, value })];
}

/** A read-only spreadsheet of any size. Only the cells in sight are read and drawn. */
export function Grid({ label, source, headings, onCopy, onSelect, onOpen }: GridProps): ReactNode {
  const { columns, rowCount, sections } = source;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const gutter = gutterOf(source);
  const last: Position = { row: rowCount - 1, column: columns.length - 1 };
  const rowWindow = useRowWindow(scroller, rowCount);
  const columnWindow = useColumnWindow(scroller, columns, gutter);
  const cache = useMemo(() => new TileCache(source), [source]);
  const [selection, setSelection] = useStateFor<Selection>(source);
  const [failure, setFailure] = useStateFor<string>(source);
  const isDragging = useRef(false);
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollTop = 0;
  }, [cache]);

  const { rowStart, rowEnd } = rowWindow;
  const { visible, lead, fit } = columnWindow;
  useEffect(() => {
    if (visible.length === 0 || failure) return;
    const range = { rowStart, rowEnd, columnStart: visible[0]!.index, columnEnd: visible.at(-1)!.index + 1 };
    // Fitting sets the table's state, which also draws the new cells.
    cache.load(range, fit).catch((error) => setFailure(messageOf(error)));
  });

  function select(event: { shiftKey: boolean }, anchor: Position, focus = anchor): void {
    if (rowCount === 0) return;
    const next = { anchor: event.shiftKey && selection ? selection.anchor : anchor, focus };
    setSelection(next);
    onSelect?.(rangeOf(next), focus);
  }

  function goToSectionAfter(row: number): void {
    const next = [...(sections?.keys() ?? [])].find((start) => start > row && start < rowCount) ?? 0;
    select({ shiftKey: false }, { row: next, column: selection?.focus.column ?? 0 });
    rowWindow.centre(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (rowCount === 0 || event.target !== event.currentTarget) return;
    const from = selection?.focus ?? ORIGIN;
    const to = positionAfter(event, from, last, rowWindow.pageRows);
    if (event.altKey && WIDENING.has(event.key)) columnWindow.widen(from.column, WIDENING.get(event.key)!);
    else if (event.altKey && event.key === 'ArrowDown') goToSectionAfter(from.row);
    else if (matchesShortcut(event.nativeEvent, 'Mod+A')) select({ shiftKey: false }, last, ORIGIN);
    else if (event.key === 'Enter' && selection) onOpen?.();
    else if (matchesShortcut(event.nativeEvent, 'Mod+C') && selection) onCopy?.(rangeOf(selection));
    else if (to) {
      select(event, to);
      rowWindow.reveal(to.row);
      columnWindow.reveal(to.column);
    } else return;
    event.preventDefault();
  }

  function startDragging(event: MouseEvent, position: Position): void {
    if (event.button !== 0) return;
    select(event, position);
    isDragging.current = true;
    addEventListener('mouseup', () => (isDragging.current = false), { once: true });
  }

  if (failure) {
    return (
      <EmptyState icon={CircleAlert} title="The rows could not be read">
        {failure}
      </EmptyState>
    );
  }

  const range = selection && rangeOf(selection);
  const focus = selection?.focus;
  const isFocusDrawn =
    focus &&
    focus.row >= rowStart &&
    focus.row < rowEnd &&
    visible.some(({ index }) => index === focus.column);

  function drawRow(row: number): ReactNode {
    const isRowSelected = range !== undefined && row >= range.rowStart && row < range.rowEnd;
    const section = sections?.get(row);
    return (
      <div
        key={row}
        role="row"
        aria-rowindex={row + 2}
        className={styles.row}
        data-starts-section={section !== undefined || undefined}
        style={{ height: ROW_HEIGHT }}
      >
        <div
          role="rowheader"
          className={styles.number}
          style={{ width: gutter, marginRight: lead }}
          onMouseDown={(event) => select(event, { row, column: last.column }, { row, column: 0 })}
        >
          {section && (
            <span
              className={styles.section}
              title="Go to the next (Alt+Down)"
              onClick={() => goToSectionAfter(row)}
            >
              {section}
              <ArrowDown />
            </span>
          )}
          {formatCount(row + 1)}
        </div>
        {visible.map(({ index: column, width }) => (
          <div
            key={column}
            id={row === focus?.row && column === focus.column ? id : undefined}
            role="gridcell"
            aria-colindex={column + 2}
            aria-selected={isRowSelected && column >= range.columnStart && column < range.columnEnd}
            className={styles.cell}
            data-numeric={columns[column]!.isNumeric || undefined}
            data-total={columns[column]!.isTotal || source.isTotalRow?.(row) || undefined}
            style={{ width }}
            onMouseDown={(event) => startDragging(event, { row, column })}
            onClick={(event) => !event.shiftKey && cache.cell(row, column) === null && onOpen?.()}
            onDoubleClick={onOpen}
            onMouseEnter={() => isDragging.current && select({ shiftKey: true }, { row, column })}
          >
            <GridCellText cell={cache.cell(row, column)} />
          </div>
        ))}
      </div>
    );
  }

  return (
    <div
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-readonly
      aria-multiselectable
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length + 1}
      aria-activedescendant={isFocusDrawn ? id : undefined}
      className={styles.grid}
      onKeyDown={onKeyDown}
    >
      <div
        role="row"
        aria-rowindex={1}
        className={styles.header}
        style={{ width: columnWindow.totalWidth, height: HEADER_HEIGHT }}
      >
        <div role="columnheader" className={styles.number} style={{ width: gutter, marginRight: lead }}>
          #
        </div>
        {visible.map((shown) => (
          <GridHeading
            key={shown.index}
            {...shown}
            column={columns[shown.index]!}
            controls={headings}
            onSelect={(event) =>
              select(event, { row: last.row, column: shown.index }, { row: 0, column: shown.index })
            }
          />
        ))}
      </div>
      <div className={styles.body} style={{ width: columnWindow.totalWidth, height: rowWindow.bodyHeight }}>
        <div className={styles.window} style={{ top: rowWindow.top }}>
          {Array.from({ length: rowEnd - rowStart }, (_, offset) => drawRow(rowStart + offset))}
        </div>
      </div>
    </div>
  );
}
