import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import {
  Cell,
  Column,
  type ColumnProps,
  Row,
  type SortDescriptor,
  Table,
  TableBody,
  TableHeader,
  TableLayout,
  Virtualizer,
} from 'react-aria-components';
import styles from './DataTable.module.css';

export interface DataColumn<Item> {
  readonly label: string;
  /** Pixels, or a share of what is left such as `'2fr'`. */
  readonly width?: ColumnProps['width'];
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
  /** With these two, a click selects a row, as in a file manager. */
  readonly selected?: ReadonlySet<string>;
  readonly onSelect?: (keys: Set<string>) => void;
  readonly selectionMode?: 'single' | 'multiple';
  /** Enter, or a click (a double click where rows can be selected). */
  readonly onOpen?: (item: Item) => void;
  readonly empty: ReactNode;
}

const LAYOUT = { rowHeight: 32, headingHeight: 30 };
const collator = new Intl.Collator(undefined, { numeric: true });

function sorted<Item>(
  items: readonly Item[],
  columns: readonly DataColumn<Item>[],
  sort: SortDescriptor | undefined,
): readonly Item[] {
  const keyOf = columns.find(({ label }) => label === sort?.column)?.sortKey;
  if (!keyOf) return items;
  const sign = sort?.direction === 'descending' ? -1 : 1;
  return items.toSorted((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)];
    return sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
  });
}

/** A list of things with columns, which fills its panel. Query results use the grid instead. */
export function DataTable<Item extends object>({
  label,
  columns,
  items,
  keyOf,
  selected,
  onSelect,
  selectionMode = 'multiple',
  onOpen,
  empty,
}: DataTableProps<Item>): ReactNode {
  const [sort, setSort] = useState<SortDescriptor>();
  const rows = useMemo(() => sorted(items, columns, sort), [items, columns, sort]);
  if (items.length === 0) return empty;
  return (
    <Virtualizer layout={TableLayout} layoutOptions={LAYOUT}>
      <Table
        aria-label={label}
        className={styles.table}
        sortDescriptor={sort}
        onSortChange={setSort}
        selectionMode={onSelect ? selectionMode : 'none'}
        selectionBehavior="replace"
        selectedKeys={selected}
        onSelectionChange={(keys) =>
          onSelect?.(new Set(keys === 'all' ? items.map(keyOf) : [...keys].map(String)))
        }
      >
        <TableHeader className={styles.header}>
          {columns.map((column, index) => (
            <Column
              key={column.label}
              id={column.label}
              className={styles.heading}
              data-align={column.align}
              width={column.width}
              minWidth={column.minWidth ?? (typeof column.width === 'number' ? column.width : 120)}
              isRowHeader={index === 0}
              allowsSorting={column.sortKey !== undefined}
            >
              {({ sortDirection }) => (
                <>
                  <span className={column.isLabelHidden ? styles.hidden : undefined}>{column.label}</span>
                  {sortDirection && (sortDirection === 'ascending' ? <ArrowUp /> : <ArrowDown />)}
                </>
              )}
            </Column>
          ))}
        </TableHeader>
        <TableBody items={rows} dependencies={[columns, onOpen]}>
          {(item) => (
            <Row id={keyOf(item)} className={styles.row} onAction={onOpen && (() => onOpen(item))}>
              {columns.map((column) => (
                <Cell
                  key={column.label}
                  className={styles.cell}
                  data-align={column.align}
                  data-muted={column.isMuted}
                >
                  {column.render(item)}
                </Cell>
              ))}
            </Row>
          )}
        </TableBody>
      </Table>
    </Virtualizer>
  );
}
