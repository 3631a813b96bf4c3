import { ChartColumn, ScrollText } from 'lucide-react';
import {
  type CSSProperties,
  lazy,
  memo,
  type ReactNode,
  Suspense,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useStore } from 'zustand';
import type { Outcome, ResultHandle } from '../../../connection/queries.ts';
import { cellChartOf } from '../../../notebook/charts.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import type { EditorHandle } from '../../../ui/editor/editor-props.ts';
import { countOf, formatDuration } from '../../../ui/format.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import { HEADER_HEIGHT, ROW_HEIGHT } from '../../../ui/grid/use-row-window.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { heldRows } from '../../workbench/held-rows.ts';
import { loggedStatement } from '../../workbench/jobs.ts';
import { StatementLog } from '../../workbench/StatementLog.tsx';
import { guessChart } from '../chart/spec.ts';
import type { PaneProps } from '../pane-props.ts';
import { NotePager } from '../results/NotePager.tsx';
import { ResultActions } from '../results/ResultActions.tsx';
import { RunProgress } from '../results/RunProgress.tsx';
import { type Choice, defaultChoice, StatementPicker } from '../results/StatementPicker.tsx';
import { StatementResult } from '../results/StatementResult.tsx';
import type { Run } from '../runs.ts';
import { chartedStatement } from './cell-chart.ts';
import { cellRunsOf } from './cell-runs.ts';
import type { NotebookController } from './notebook-controller.ts';
import styles from './notebooks.module.css';
import { cellKey, type StoredCell } from './notebooks.ts';

const CellChartPane = lazy(() => import('./CellChartPane.tsx'));

const ROWS_IN_SIGHT = 10;
const [BAR_HEIGHT, MESSAGE_HEIGHT, CHART_HEIGHT, SCROLL_BAR_HEIGHT] = [34, 45, 300, 12];

interface Props {
  readonly cell: StoredCell;
  readonly position: number;
  readonly controller: NotebookController;
  readonly run: Run;
  readonly isSelected: boolean;
}

function gridHeight({ rowCount }: ResultHandle): number {
  return HEADER_HEIGHT + ROW_HEIGHT * (Math.min(rowCount, ROWS_IN_SIGHT) || 3) + SCROLL_BAR_HEIGHT;
}

/** A cell as the Query view's panes expect it. Their editor works on the text, as the real one may be in another cell. */
function panePropsOf({ cell: { id, text }, position, controller, run }: Props): PaneProps {
  const editor: EditorHandle = {
    focus: () => controller.edit(id),
    selection: () => ({ start: 0, end: text.length }),
    select: (span) => controller.edit(id, span),
    replace: ({ start, end }, part) =>
      controller.change(id, { text: text.slice(0, start) + part + text.slice(end) }),
    format: () => Promise.resolve(),
  };
  const title = `${controller.notebook?.title}, cell ${position + 1}`;
  return {
    run,
    worksheet: { id: cellKey(controller.id, id), title, text, ...run.scope },
    editor: { current: editor },
    execute: (script) => controller.run([{ cellId: id, script }]),
  };
}

function FirstRows({ result, notes }: { readonly result: ResultHandle } & Pick<Outcome, 'notes'>): ReactNode {
  const source = useMemo(() => heldRows(result.columns, result.firstRows), [result]);
  return (
    <>
      {result.firstRows.length < result.rowCount && (
        <div className={styles.remark}>
          <Callout tone="note">
            Only the first {countOf(result.firstRows.length, 'row')} are still held, to save memory. Run the
            cell again for all.
          </Callout>
        </div>
      )}
      <NotePager notes={notes} remedies={() => null} />
      <div>
        <div className={styles.firstRows}>
          <Grid label="Results" source={source} />
        </div>
      </div>
    </>
  );
}

const Answer = memo(function Answer(props: Props): ReactNode {
  const { cell, controller, run, isSelected } = props;
  const [choice, setChoice] = useState<Choice>();
  const [isLogShown, setLogShown] = useState(false);
  const index = choice?.index ?? defaultChoice(run);
  const statement = run.statements[index];
  const result = statement?.outcome.result;
  const dropped = useStore(
    cellRunsOf(useConnection()).results.state,
    (state) => result && state.dropped.get(result.id),
  );
  if (!statement) return null;
  const { outcome } = statement;
  const paneProps = panePropsOf(props);
  const isCharted = statement === chartedStatement(run);
  const toggleChart = (): void =>
    controller.change(cell.id, {
      chart: cell.chart ? undefined : cellChartOf(guessChart(result!)!, result!.columns),
    });
  return (
    <>
      <StatementPicker run={run} chosen={index} onChoose={setChoice} />
      {result && (
        <div className={styles.resultBar}>
          {isSelected && !dropped ? (
            <ResultActions title={paneProps.worksheet.title} outcome={outcome} isGridInSight />
          ) : (
            <span className={styles.summary}>
              {countOf(result.rowCount, 'row')} · {formatDuration(outcome.milliseconds)}
            </span>
          )}
          <span className={styles.toggles}>
            {isSelected && (
              <IconButton
                size="small"
                icon={ScrollText}
                label="Log"
                aria-pressed={isLogShown}
                onPress={() => setLogShown(!isLogShown)}
              />
            )}
            {isCharted && !dropped && (
              <Button
                size="small"
                variant="quiet"
                icon={ChartColumn}
                aria-pressed={cell.chart !== undefined}
                onPress={toggleChart}
              >
                <span className={styles.wideOnly}>Chart</span>
              </Button>
            )}
          </span>
        </div>
      )}
      <div
        className={styles.result}
        style={result && ({ '--grid-height': `${gridHeight(result)}px` } as CSSProperties)}
      >
        {result && dropped ? (
          <FirstRows result={result} notes={outcome.notes} />
        ) : (
          <StatementResult key={index} {...paneProps} run={run} statement={statement} />
        )}
      </div>
      {isLogShown && (
        <StatementLog statements={run.statements.map((step) => loggedStatement(step.text, step.outcome))} />
      )}
      {result && isCharted && cell.chart && (!dropped || dropped.chart) && (
        <div className={styles.chart} style={{ height: CHART_HEIGHT }}>
          <Suspense fallback={<Loading />}>
            <CellChartPane
              title={paneProps.worksheet.title}
              statement={statement.text}
              result={result}
              chart={cell.chart}
              kept={dropped?.chart}
              onChange={(chart) => controller.change(cell.id, { chart })}
            />
          </Suspense>
        </div>
      )}
    </>
  );
});

function estimatedHeight({ cell, run }: Props): number {
  const result = chartedStatement(run)?.outcome.result;
  return result ? BAR_HEIGHT + gridHeight(result) + (cell.chart ? CHART_HEIGHT : 0) : MESSAGE_HEIGHT;
}

/** Far from sight and while it runs, the output keeps the height that it had, so that nothing jumps. */
export function CellOutput({ isNear, ...props }: Props & { readonly isNear: boolean }): ReactNode {
  const { run } = props;
  const holder = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState<number>();
  const isShown = isNear && !run.running;
  useLayoutEffect(() => {
    if (!isShown) return undefined;
    const resizing = new ResizeObserver(
      ([entry]) => entry!.contentRect.width > 0 && setHeight(entry!.contentRect.height),
    );
    resizing.observe(holder.current!);
    return () => resizing.disconnect();
  }, [isShown]);
  return (
    <div
      ref={holder}
      className={styles.output}
      style={isShown ? undefined : { minHeight: height ?? estimatedHeight(props) }}
    >
      {isShown && <Answer key={run.id} {...props} />}
      {isNear && run.running && <RunProgress run={run} running={run.running} />}
    </div>
  );
}
