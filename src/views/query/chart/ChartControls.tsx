import type { ReactNode } from 'react';
import type { ResultHandle } from '../../../connection/queries.ts';
import type { ChartKind, ChartSpec, Summary } from '../../../connection/results.ts';
import { type HiveType, isNumeric } from '../../../engine/values.ts';
import { withoutTables } from '../../../exporter/columns.ts';
import { type Option, Select } from '../../../ui/Select.tsx';
import { guessChart, suitsX } from './spec.ts';
import styles from './chart.module.css';

const KINDS: readonly Option<ChartKind>[] = [
  { value: 'bar', label: 'Bar' },
  { value: 'line', label: 'Line' },
  { value: 'scatter', label: 'Scatter' },
  { value: 'histogram', label: 'Histogram' },
  { value: 'pie', label: 'Pie' },
];

const SUMMARIES: readonly Option<Summary>[] = [
  { value: 'sum', label: 'Sum' },
  { value: 'average', label: 'Average' },
  { value: 'minimum', label: 'Minimum' },
  { value: 'maximum', label: 'Maximum' },
];

interface Props {
  readonly result: ResultHandle;
  readonly spec: ChartSpec;
  readonly onChange: (spec: ChartSpec) => void;
}

export function ChartControls({ result, spec, onChange }: Props): ReactNode {
  const { kind } = spec;
  const names = withoutTables(result.columns);
  const isSummary = kind === 'bar' || kind === 'line';

  /** With `none`, the choice may be no column at all. */
  function columnChoice(
    label: string,
    part: 'x' | 'y' | 'series',
    suits: (type: HiveType) => boolean,
    none?: string,
  ): ReactNode {
    const columns = result.columns.flatMap(({ type }, at) =>
      suits(type) ? { value: String(at), label: names[at]! } : [],
    );
    return (
      <Select
        label={label}
        className={styles.choice}
        options={none ? [{ value: 'none', label: none }, ...columns] : columns}
        value={String(spec[part] ?? 'none')}
        onChange={(value) => onChange({ ...spec, [part]: value === 'none' ? undefined : Number(value) })}
      />
    );
  }

  return (
    <>
      <Select
        label="Chart"
        className={styles.choice}
        options={KINDS.filter(({ value }) => guessChart(result, value))}
        value={kind}
        onChange={(value) => onChange(guessChart(result, value)!)}
      />
      {columnChoice(kind === 'pie' ? 'Slices' : 'X axis', 'x', (type) => suitsX(kind, type))}
      {kind !== 'histogram' &&
        columnChoice(
          kind === 'pie' ? 'Size' : 'Y axis',
          'y',
          isNumeric,
          kind === 'scatter' ? undefined : 'Count of rows',
        )}
      {isSummary && spec.y !== undefined && (
        <Select
          label="Combine"
          className={styles.choice}
          options={SUMMARIES}
          value={spec.summary}
          onChange={(summary) => onChange({ ...spec, summary })}
        />
      )}
      {(isSummary || kind === 'scatter') && columnChoice('Colour', 'series', () => true, 'None')}
    </>
  );
}
