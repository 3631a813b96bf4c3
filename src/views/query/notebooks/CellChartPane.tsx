import { type ReactNode, useMemo } from 'react';
import type { ResultHandle } from '../../../connection/queries.ts';
import { cellChartOf } from '../../../notebook/charts.ts';
import type { CellChart } from '../../../notebook/notebook.ts';
import { ChartEditor, Figure } from '../chart/ChartPane.tsx';
import type { Chart } from '../chart/draw.ts';
import { specFor } from './cell-chart.ts';

interface Props {
  readonly title: string;
  readonly statement: string;
  readonly result: ResultHandle;
  readonly chart: CellChart;
  /** What was drawn of a result whose rows are no longer held. */
  readonly kept?: Chart;
  readonly onChange: (chart: CellChart) => void;
}

export default function CellChartPane({ chart, kept, onChange, ...props }: Props): ReactNode {
  const { result } = props;
  const spec = useMemo(() => specFor(chart, result), [chart, result]);
  if (kept) return <Figure chart={kept} />;
  return (
    <ChartEditor
      {...props}
      spec={spec}
      onChange={(chosen) => onChange(cellChartOf(chosen, result.columns))}
    />
  );
}
