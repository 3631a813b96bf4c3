import { ArrowDown, ArrowUp, Plus, X } from 'lucide-react';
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
  readonly isRemovable?: boolean;
  /** Whether rows can be moved up and down. */
  readonly isOrdered?: boolean;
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
  isRemovable = true,
  isOrdered,
  children,
}: RowsEditorProps<Row>): ReactNode {
  const swap = (at: number): void => onChange(rows.toSpliced(at, 2, rows[at + 1]!, rows[at]!));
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
          <div className={styles.rowActions}>
            {isOrdered && (
              <>
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${noun} ${at + 1} up`}
                  isDisabled={at === 0}
                  onPress={() => swap(at - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move ${noun} ${at + 1} down`}
                  isDisabled={at === rows.length - 1}
                  onPress={() => swap(at)}
                />
              </>
            )}
            <IconButton
              icon={X}
              label={`Remove ${noun} ${at + 1}`}
              isDisabled={!isRemovable}
              onPress={() => onChange(rows.toSpliced(at, 1))}
            />
          </div>
        </div>
      ))}
      <Button icon={Plus} className={styles.add} onPress={() => onChange([...rows, blank])}>
        Add {noun}
      </Button>
    </div>
  );
}
