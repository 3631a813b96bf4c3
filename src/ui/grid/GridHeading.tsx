import type { MouseEvent, ReactNode } from 'react';
import styles from './Grid.module.css';
import type { GridColumn } from './source.ts';
import type { VisibleColumn } from './use-column-window.ts';

interface HeadingProps extends VisibleColumn {
  readonly column: GridColumn;
  readonly onSelect: (event: MouseEvent) => void;
}

export function GridHeading({ column, index, width, startResizing, onSelect }: HeadingProps): ReactNode {
  return (
    <div
      role="columnheader"
      aria-colindex={index + 2}
      className={styles.heading}
      data-numeric={column.isNumeric || undefined}
      style={{ width }}
      title={`${column.name} ${column.type}`}
    >
      <div className={styles.title} onMouseDown={onSelect}>
        <span className={styles.name}>{column.name}</span> <span className={styles.type}>{column.type}</span>
      </div>
      <div className={styles.resizer} onMouseDown={startResizing} onTouchStart={startResizing} />
    </div>
  );
}
