import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import {
  type CSSProperties,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import styles from './DataTable.module.css';
import { useRowSelection } from './use-row-selection.ts';

export interface DataColumn<Item> {
  readonly label: string;
  /** Pixels, or a share of what is left such as `'2fr'`. */
  readonly width?: number | `${number}fr`;
  readonly minWidth?: number;
  readonly align?: 'end';
  readonly isMuted?: boolean;
  /** For a column of buttons, whose label is only for screen readers. */
  readonly isLabelHidden?: boolean;
  readonly render: (item: Item) => ReactNode;
  /** Makes the column sortable. */
  readonly sortKey?: (item: Item) => string | number;
}

interface DataTableProps<Item> {
  readonly label: string;
  /** The first column names the row. */
  readonly columns: readonly DataColumn<Item>[];
  readonly items: readonly Item[];
  readonly keyOf: (item: Item) => string;
  /** With `selected` and `onSelect`, a click selects a row, as in a file manager. */
  readonly selected?: ReadonlySet<string>;
  readonly onSelect?: (keys: Set<string>) => void;
  /** Enter, or a click (a double click where rows can be selected). */
  readonly onOpen?: (item: Item) => void;
  /** With `sort` and `onSort`, the parent holds the sort order, and can apply it itself with `sorted`. */
  readonly sort?: Sort;
  readonly onSort?: (sort: Sort) => void;
  readonly empty: ReactNode;
}

export interface Sort {
  readonly column: string;
  readonly direction: 'ascending' | 'descending';
}

const ROW_HEIGHT = 32;
const HEADER_HEIGHT = 30;
const collator = new Intl.Collator(undefined, { numeric: true });

export function sorted<Item>(
  items: readonly Item[],
  columns: readonly DataColumn<Item>[],
  sort: Sort | undefined,
): readonly Item[] {
  const keyOf = columns.find(({ label }) => label === sort?.column)?.sortKey;
  if (!keyOf) return items;
  const sign = sort?.direction === 'descending' ? -1 : 1;
  return items.toSorted((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    return sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
  });
}

function tracksOf<Item>(columns: readonly DataColumn<Item>[]): CSSProperties {
  const least = ({ width, minWidth = 120 }: DataColumn<Item>): number =>
    typeof width === 'number' ? width : minWidth;
  const track = (column: DataColumn<Item>): string =>
    typeof column.width === 'number'
      ? `${column.width}px`
      : `minmax(${least(column)}px, ${column.width ?? '1fr'})`;
  return {
    gridTemplateColumns: columns.map(track).join(' '),
    minWidth: columns.reduce((sum, column) => sum + least(column), 0),
  };
}

/**
 * A list of things with columns, which fills its panel. Query results use the grid instead. It is not React Aria's
 * table, which builds every cell even of the rows that it does not draw.
 */
export function DataTable<Item>(props: DataTableProps<Item>): ReactNode {
  const [sort, setSort] = useState<Sort>();
  return props.items.length === 0 ? props.empty : <Rows sort={sort} onSort={setSort} {...props} />;
}

function Rows<Item>({
  label,
  columns,
  items,
  keyOf,
  selected,
  onSelect,
  onOpen,
  sort,
  onSort,
}: DataTableProps<Item> & Pick<HeadingProps<Item>, 'onSort'>): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => sorted(items, columns, sort), [items, columns, sort]);
  const keys = useMemo(() => rows.map((row) => keyOf(row)), [rows, keyOf]);
  const open = (index: number): void => onOpen?.(rows[index]!);
  const reveal = (index: number): void => virtualizer.scrollToIndex(index);
  const { cursor, click, onKeyDown } = useRowSelection({ keys, selected, onSelect, open, reveal });
  // oxlint-disable-next-line react/incompatible-library -- only under the React Compiler, which is not used
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollMargin: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    // A screen reader needs the cursor's row to exist, wherever the list is scrolled to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), cursor])].sort((a, b) => a - b),
  });

  // Opening a row often replaces the table that had the focus.
  useEffect(() => {
    if (document.activeElement === document.body) scroller.current?.focus();
  }, []);

  function onClick(event: MouseEvent, index: number): void {
    if ((event.target as Element).closest('a, button')) return;
    // A finger has no Ctrl key, so each tap adds a row to the selection or takes it out.
    const isTap = matchMedia('(pointer: coarse)').matches;
    click(index, isTap ? { shiftKey: false, ctrlKey: true, metaKey: true } : event);
    if (!onSelect || (event.detail === 2 && !isTap)) open(index);
  }

  const tracks = tracksOf(columns);
  return (
    <div
      ref={scroller}
      role="grid"
      className={styles.table}
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rows.length + 1}
      aria-multiselectable={onSelect && true}
      aria-activedescendant={`${id}-${cursor}`}
      onKeyDown={onKeyDown}
    >
      <div
        role="row"
        aria-rowindex={1}
        className={styles.header}
        style={{ ...tracks, height: HEADER_HEIGHT }}
      >
        {columns.map((column) => (
          <Heading key={column.label} column={column} sort={sort} onSort={onSort} />
        ))}
      </div>
      <div role="rowgroup" className={styles.body} style={{ height: rows.length * ROW_HEIGHT }}>
        {virtualizer.getVirtualItems().map(({ index }) => (
          <div
            key={keys[index]}
            id={`${id}-${index}`}
            role="row"
            className={styles.row}
            style={{ ...tracks, top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
            aria-rowindex={index + 2}
            aria-selected={selected?.has(keys[index]!)}
            data-cursor={index === cursor || undefined}
            onClick={(event) => onClick(event, index)}
          >
            {columns.map((column, position) => (
              <div
                key={column.label}
                role={position === 0 ? 'rowheader' : 'gridcell'}
                className={styles.cell}
                data-align={column.align}
                data-muted={column.isMuted}
              >
                {column.render(rows[index]!)}
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

interface HeadingProps<Item> {
  readonly column: DataColumn<Item>;
  readonly sort?: Sort;
  readonly onSort: (sort: Sort) => void;
}

function Heading<Item>({
  column: { label, align, isLabelHidden, sortKey },
  sort,
  onSort,
}: HeadingProps<Item>): ReactNode {
  const direction = sort?.column === label ? sort.direction : undefined;
  const flip = (): void =>
    onSort({ column: label, direction: direction === 'ascending' ? 'descending' : 'ascending' });
  return (
    <div role="columnheader" className={styles.heading} aria-sort={direction} data-align={align}>
      {sortKey ? (
        <button type="button" onClick={flip}>
          {label}
          {direction && (direction === 'ascending' ? <ArrowUp /> : <ArrowDown />)}
        </button>
      ) : (
        <span className={isLabelHidden ? styles.hidden : undefined}>{label}</span>
      )}
    </div>
  );
}
