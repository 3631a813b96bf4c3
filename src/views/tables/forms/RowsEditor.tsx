import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../../ui/Button.tsx';
import styles from './forms.module.css';

interface RowsEditorProps<Row> {
  /** What one row is, such as `column`. */
  readonly noun: string;
  readonly headings: readonly string[];
  readonly rows: readonly Row[];
  readonly blank: Row;
  readonly onChange: (rows: readonly Row[]) => void;
  readonly isRemovable?: (at: number) => boolean;
  /** One control for each heading. */
  readonly children: (row: Row, update: (change: Partial<Row>) => void, number: number) => ReactNode;
}

/** A list of like things in a form, which can grow and shrink. */
export function RowsEditor<Row>({
  noun,
  headings,
  rows,
  blank,
  onChange,
  isRemovable,
  children,
}: RowsEditorProps<Row>): ReactNode {
  return (
    <div className={styles.rows} data-width={headings.length}>
      {rows.length > 0 && (
        <div className={styles.headings} aria-hidden>
          {headings.map((heading) => (
            <span key={heading}>{heading}</span>
          ))}
        </div>
      )}
      {rows.map((row, at) => (
        <div key={at} className={styles.row}>
          {children(row, (change) => onChange(rows.with(at, { ...row, ...change })), at + 1)}
          <IconButton
            icon={X}
            label={`Remove ${noun} ${at + 1}`}
            isDisabled={isRemovable?.(at) === false}
            onPress={() => onChange(rows.toSpliced(at, 1))}
          />
        </div>
      ))}
      <Button icon={Plus} className={styles.add} onPress={() => onChange([...rows, blank])}>
        Add {noun}
      </Button>
    </div>
  );
}
