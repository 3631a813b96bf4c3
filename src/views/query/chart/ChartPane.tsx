import { ChartColumn, Download } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { ResultHandle } from '../../../connection/queries.ts';
import type { ChartSpec } from '../../../connection/results.ts';
import type { ScriptStep } from '../../../connection/script.ts';
import { Button } from '../../../ui/Button.tsx';
import { download } from '../../../ui/download.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { messageOf } from '../../../ui/format.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { useTheme } from '../../../ui/theme/theme.ts';
import { useConnection } from '../../workbench/connection.ts';
import type { PaneProps } from '../pane-props.ts';
import { ArrangementBar } from '../results/ArrangementBar.tsx';
import { useResultView } from '../results/result-view.ts';
import { WhenWhole } from '../results/WhenWhole.tsx';
import { ChartControls } from './ChartControls.tsx';
import styles from './chart.module.css';
import { type Chart, drawChart } from './draw.ts';
import { limitCaveat, loadChart } from './load-chart.ts';
import { lookOf } from './look.ts';
import { chartAsPng, chartAsSvg } from './picture.ts';
import { guessChart } from './spec.ts';

interface Answer {
  readonly chart?: Chart;
  readonly failure?: string;
}

/** The user's choices by the columns that they were made for, so that they outlive a new run of the query. */
const choices = new Map<string, ChartSpec>();

const LEAST_HEIGHT = 190;

function useChart(result: ResultHandle, spec: ChartSpec, caveat?: string): Answer {
  const { results } = useConnection();
  const [answer, setAnswer] = useState<Answer & { readonly to?: readonly unknown[] }>({});
  useEffect(() => {
    let isWanted = true;
    void loadChart(results, result, spec, caveat)
      .then(
        (chart) => ({ chart }),
        (error: unknown) => ({ failure: messageOf(error) }),
      )
      .then((found) => isWanted && setAnswer({ ...found, to: [result, spec] }));
    return () => void (isWanted = false);
  }, [results, result, spec, caveat]);
  return answer.to?.[0] === result && answer.to[1] === spec ? answer : {};
}

function Canvas({ chart }: { readonly chart: Chart }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const theme = useTheme();
  useEffect(() => {
    const element = holder.current!;
    const resizing = new ResizeObserver(() => {
      const [width, height] = [element.clientWidth, Math.max(element.clientHeight, LEAST_HEIGHT)];
      if (width > 0) element.replaceChildren(drawChart(chart, width, height, lookOf(theme)));
    });
    resizing.observe(element);
    return () => resizing.disconnect();
  }, [chart, theme]);
  // A chart of many labels scrolls, by keyboard too.
  return <div ref={holder} className={styles.canvas} role="group" aria-label="Picture" tabIndex={0} />;
}

export function Figure({ chart, failure }: Answer): ReactNode {
  if (!chart && !failure) return <Loading label="Drawing the chart" />;
  if (!chart?.data.points.length) {
    return (
      <EmptyState icon={ChartColumn} title="There is nothing to draw">
        {failure ?? 'No row has values in these columns.'}
      </EmptyState>
    );
  }
  return (
    <figure className={styles.figure}>
      <Canvas chart={chart} />
      {chart.data.caveats.length > 0 && <figcaption>{chart.data.caveats.join(' ')}</figcaption>}
    </figure>
  );
}

interface ResultProps {
  readonly title: string;
  readonly statement: string;
  readonly result: ResultHandle;
}

function ResultChart(props: ResultProps): ReactNode {
  const { result } = props;
  const shape = useMemo(() => JSON.stringify(result.columns), [result]);
  const [spec, setSpec] = useState(() => choices.get(shape) ?? guessChart(result)!);
  return (
    <>
      <ArrangementBar view={useResultView(result)} />
      <ChartEditor
        {...props}
        spec={spec}
        onChange={(chosen) => setSpec(choices.set(shape, chosen).get(shape)!)}
      />
    </>
  );
}

/** A chart with its controls. Keep `spec` stable: a new one is drawn afresh. */
export function ChartEditor({
  title,
  statement,
  result,
  spec,
  onChange,
}: ResultProps & { readonly spec: ChartSpec; readonly onChange: (spec: ChartSpec) => void }): ReactNode {
  const theme = useTheme();
  const shown = useStore(useResultView(result).state, (state) => state.shown);
  const answer = useChart(shown, spec, limitCaveat(statement, result));

  async function save(extension: 'svg' | 'png'): Promise<void> {
    try {
      download(
        `${title}.${extension}`,
        await (extension === 'svg' ? chartAsSvg : chartAsPng)(answer.chart!, lookOf(theme)),
      );
    } catch (error) {
      notifyFailure('The chart was not saved', error);
    }
  }

  return (
    <div className={styles.pane}>
      <div className={styles.controls} role="group" aria-label="Chart options">
        <ChartControls result={result} spec={spec} onChange={onChange} />
        <div className={styles.saving}>
          {(['svg', 'png'] as const).map((extension) => (
            <Button
              key={extension}
              size="small"
              icon={Download}
              aria-label={`Save as ${extension.toUpperCase()}`}
              isDisabled={!answer.chart?.data.points.length}
              onPress={() => save(extension)}
            >
              {extension.toUpperCase()}
            </Button>
          ))}
        </div>
      </div>
      <Figure {...answer} />
    </div>
  );
}

export default function ChartPane({
  worksheet,
  run,
  statement,
}: PaneProps & { readonly statement?: ScriptStep }): ReactNode {
  if (run?.running) return <Loading label="Running" />;
  const { text = '', outcome } = statement ?? {};
  if (outcome?.result)
    return (
      <WhenWhole result={outcome.result} icon={ChartColumn} title="A chart needs all the rows">
        <ResultChart
          key={outcome.result.id}
          title={worksheet.title}
          statement={text}
          result={outcome.result}
        />
      </WhenWhole>
    );
  return (
    <EmptyState icon={ChartColumn} title="No rows to chart">
      {outcome?.failure
        ? 'The statement failed. RESULTS says why.'
        : 'Execute a query, such as one that counts rows with GROUP BY.'}
    </EmptyState>
  );
}
