import { ArrowDown, ArrowUp } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import styles from './Grid.module.css';
import type { GridColumn } from './source.ts';
import type { QueryColumn } from './use-column-window.ts';

/** With these, a click on a heading sorts, and one with Ctrl or Cmd selects the column. */
export interface HeadingControls {
  readonly sortOf: (column: number) => 'ascending' | 'descending' | undefined;
  /** With Shift, the column joins those that the rows are sorted by already. */
  readonly onSort: (column: number, isAdded: boolean) => void;
  readonly menuOf: (column: number) => ReactNode;
}

interface HeadingProps extends QueryColumn {
  readonly column: GridColumn;
  readonly controls?: HeadingControls;
  readonly onSelect: (event: MouseEvent) => void;
}

export function GridHeading({
  column,
  index,
  width,
  startResizing,
  controls,
  onSelect,
}: HeadingProps): ReactNode {
  const sort = controls?.sortOf(index);
  const onClick = (event: MouseEvent): void =>
    controls && !event.ctrlKey && !event.metaKey ? controls.onSort(index, event.shiftKey) : onSelect(event);
  return (
    <div
      role="columnheader"
      aria-label={`${column.name} ${column.type}`}
      aria-colindex={index + 2}
      aria-sort={sort}
      className={styles.heading}
      data-numeric={column.isNumeric || undefined}
      style={{ width }}
    >
      <div className={styles.title} title={`${column.name} ${column.type}`} onClick={onClick}>
        <span className={styles.name}>{column.name}</span> <span className={styles.type}>{column.type}</span>
        {sort && (sort === 'ascending' ? <ArrowUp /> : <ArrowDown />)}
      </div>
      {controls && <div className={styles.menu}>{controls.menuOf(index)}</div>}
      <div className={styles.resizer} onMouseDown={startResizing} onTouchStart={startResizing} />
    </div>
  );
}
