import { ArrowLeftRight, Plus, X } from 'lucide-react';
import { type ReactNode, useId, useRef } from 'react';
import {
  canBeKey,
  canMeasure,
  type Measure,
  MEASURE_WORDS,
  type MeasureKind,
  measureLabel,
  type PivotSpec,
} from '../../../connection/pivot.ts';
import type { Field } from '../../../engine/values.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { Menu, MenuItem, Submenu } from '../../../ui/Menu.tsx';
import resultStyles from '../results/results.module.css';
import styles from './pivot.module.css';

const COUNT_OF_ROWS: Measure = { kind: 'count' };

interface ShelfProps {
  readonly label: string;
  readonly chips: readonly string[];
  readonly onRemove: (at: number) => void;
  /** The items of the menu that adds a chip. */
  readonly children: ReactNode;
}

function Shelf({ label, chips, onRemove, children }: ShelfProps): ReactNode {
  const id = useId();
  const shelf = useRef<HTMLDivElement>(null);
  function remove(at: number): void {
    // The chip has the focus, and is about to go.
    shelf.current!.querySelector<HTMLElement>('[aria-haspopup]')!.focus();
    onRemove(at);
  }
  return (
    <div ref={shelf} role="group" aria-labelledby={id} className={styles.shelf}>
      <span id={id}>{label}</span>
      {chips.map((text, at) => (
        <Button
          key={text}
          size="small"
          className={resultStyles.chip}
          aria-label={`Remove ${text}`}
          onPress={() => remove(at)}
        >
          <span>{text}</span>
          <X />
        </Button>
      ))}
      <Menu
        placement="bottom start"
        trigger={<IconButton size="small" icon={Plus} label={`Add to ${label}`} />}
      >
        {children}
      </Menu>
    </div>
  );
}

interface Props {
  readonly fields: readonly Field[];
  readonly names: readonly string[];
  readonly spec: PivotSpec;
  readonly onChange: (spec: PivotSpec) => void;
}

export function PivotControls({ fields, names, spec, onChange }: Props): ReactNode {
  const { rows, columns, measures } = spec;

  /** A column that is chosen leaves the other shelf. */
  function keyShelf(label: string, part: 'rows' | 'columns'): ReactNode {
    const add = (column: number): void => {
      const others = (keys: readonly number[]): number[] => keys.filter((key) => key !== column);
      onChange({ ...spec, rows: others(rows), columns: others(columns), [part]: [...spec[part], column] });
    };
    return (
      <Shelf
        label={label}
        chips={spec[part].map((column) => names[column]!)}
        onRemove={(at) => onChange({ ...spec, [part]: spec[part].toSpliced(at, 1) })}
      >
        {fields.map(({ type }, at) => (
          <MenuItem key={at} isDisabled={!canBeKey(type) || spec[part].includes(at)} onAction={() => add(at)}>
            {names[at]!}
          </MenuItem>
        ))}
      </Shelf>
    );
  }

  const labels = measures.map((measure) => measureLabel(measure, names));
  const measureItem = (measure: Measure): ReactNode => (
    <MenuItem
      key={measure.kind}
      isDisabled={measures.some(({ kind, column }) => kind === measure.kind && column === measure.column)}
      onAction={() => onChange({ ...spec, measures: [...measures, measure] })}
    >
      {measureLabel(measure, names)}
    </MenuItem>
  );

  return (
    <>
      {keyShelf('Rows', 'rows')}
      {keyShelf('Columns', 'columns')}
      <Shelf
        label="Measures"
        chips={labels}
        onRemove={(at) => onChange({ ...spec, measures: measures.toSpliced(at, 1) })}
      >
        {measureItem(COUNT_OF_ROWS)}
        {fields.map(({ type }, column) => (
          <Submenu key={column} label={names[column]!}>
            {(Object.keys(MEASURE_WORDS) as MeasureKind[])
              .filter((kind) => canMeasure(kind, type))
              .map((kind) => measureItem({ kind, column }))}
          </Submenu>
        ))}
      </Shelf>
      <div className={styles.shelf}>
        <Checkbox isSelected={spec.hasTotals} onChange={(hasTotals) => onChange({ ...spec, hasTotals })}>
          Totals
        </Checkbox>
        <IconButton
          size="small"
          icon={ArrowLeftRight}
          label="Swap rows and columns"
          onPress={() => onChange({ ...spec, rows: columns, columns: rows })}
        />
      </div>
    </>
  );
}
