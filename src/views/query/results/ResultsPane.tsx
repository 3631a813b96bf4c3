import { Maximize2, Minimize2, Play, RotateCw, ScrollText, Server } from 'lucide-react';
import { lazy, memo, type ReactNode, Suspense, use, useEffect, useMemo, useRef, useState } from 'react';
import { IconButton } from '../../../ui/Button.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Loading } from '../../../ui/Progress.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { loggedStatement } from '../../workbench/jobs.ts';
import { InLabContext } from '../../workbench/lab.ts';
import { StatementLog } from '../../workbench/StatementLog.tsx';
import { ExportProgress } from '../export/ExportProgress.tsx';
import { useOutput } from '../output.ts';
import type { PaneProps } from '../pane-props.ts';
import { runsOf } from '../runs.ts';
import { useStageGraphs } from '../use-stage-graphs.ts';
import { ResultActions } from './ResultActions.tsx';
import { Resumption } from './Resumption.tsx';
import { RunProgress } from './RunProgress.tsx';
import { type Choice, defaultChoice, StatementPicker } from './StatementPicker.tsx';
import { StatementResult } from './StatementResult.tsx';
import { useEnlarged } from './use-enlarged.ts';
import { Welcome } from './Welcome.tsx';
import styles from './results.module.css';

const ExplainPane = lazy(() => import('../explain/ExplainPane.tsx'));
const ChartPane = lazy(() => import('../chart/ChartPane.tsx'));
const PivotPane = lazy(() => import('../pivot/PivotPane.tsx'));
const ShufflePane = lazy(() => import('../shuffle/ShufflePane.tsx'));

export function ResultsPane(paneProps: PaneProps): ReactNode {
  const { run, worksheet } = paneProps;
  const connection = useConnection();
  const { cluster } = connection;
  const isInLab = use(InLabContext);
  const tab = useOutput((output) => output.tab);
  const pane = useRef<HTMLDivElement>(null);
  const [isEnlarged, setEnlarged] = useEnlarged(pane);
  const [choice, setChoice] = useState<Choice>();
  const index = run ? (choice?.runId === run.id ? choice.index : defaultChoice(run)) : -1;
  const statement = run?.running ? undefined : run?.statements[index];
  const graphs = useStageGraphs(statement?.outcome);

  const startedAt = run?.running && run.startedAt;
  // Zoomed far in, the page scrolls, and the answer would come out of sight.
  useEffect(() => {
    if (startedAt) pane.current!.scrollIntoView({ block: 'nearest' });
  }, [startedAt]);

  const leftBeforeReload = useMemo(
    () => (run ? undefined : runsOf(connection).leftBeforeReload(worksheet.id)),
    [connection, run, worksheet.id],
  );

  const picker = run && statement && <StatementPicker run={run} chosen={index} onChoose={setChoice} />;
  const results = run ? (
    <>
      {run.running && <RunProgress run={run} running={run.running} />}
      {statement && (
        <>
          {picker}
          {statement.outcome.status === 'succeeded' && run.remainder && (
            <div className={styles.leftOver}>
              <Resumption worksheet={worksheet} execute={paneProps.execute} remainder={run.remainder} />
            </div>
          )}
          <StatementResult key={`${run.id}:${index}`} {...paneProps} run={run} statement={statement} />
        </>
      )}
    </>
  ) : leftBeforeReload ? (
    <EmptyState
      icon={RotateCw}
      title="This script ended early before the reload"
      actions={<Resumption worksheet={worksheet} execute={paneProps.execute} remainder={leftBeforeReload} />}
    >
      Execute starts from the top. The reload has undone any SET and dropped temporary tables.
    </EmptyState>
  ) : cluster ? (
    <EmptyState icon={Server} title={`Statements run on ${cluster.server}`}>
      They read and change the cluster’s own tables, and cannot be undone.
    </EmptyState>
  ) : isInLab ? (
    <EmptyState icon={Play} title="Results appear here">
      Read the step beside the editor, write its HiveQL above and press Execute. Then press Check.
    </EmptyState>
  ) : (
    <Welcome />
  );

  const onDemand = (content: ReactNode): ReactNode => <Suspense fallback={<Loading />}>{content}</Suspense>;
  const pictures = graphs?.flatMap(({ shuffles = [] }) => shuffles) ?? [];
  const shuffleTab = {
    id: 'shuffle',
    label: 'SHUFFLE',
    content: onDemand(<ShufflePane pictures={pictures} />),
  };
  const shownTab = tab === shuffleTab.id && pictures.length === 0 ? 'results' : tab;
  const aside = (
    <div className={styles.aside}>
      {statement && (
        <ResultActions
          title={worksheet.title}
          outcome={statement.outcome}
          isGridInSight={shownTab === 'results'}
          isExportHidden={shownTab === 'pivot'}
        />
      )}
      <IconButton
        size="small"
        icon={isEnlarged ? Minimize2 : Maximize2}
        label={isEnlarged ? 'Show the editor again' : 'Enlarge the output'}
        onPress={() => setEnlarged(!isEnlarged)}
      />
    </div>
  );

  return (
    <div ref={pane} className={styles.pane} data-enlarged={isEnlarged || undefined}>
      <Tabs
        label="Output"
        selected={shownTab}
        onSelect={(chosen) => useOutput.setState({ tab: chosen })}
        tabs={[
          { id: 'results', label: 'RESULTS', content: results },
          { id: 'log', label: 'LOG', content: <RunLog run={run} /> },
          {
            id: 'explain',
            label: 'VISUAL EXPLAIN',
            content: onDemand(
              <ExplainPane {...paneProps} statement={statement} graphs={graphs} picker={picker} />,
            ),
          },
          {
            id: 'chart',
            label: 'CHART',
            content: onDemand(
              <>
                {picker}
                <ChartPane {...paneProps} statement={statement} />
              </>,
            ),
          },
          {
            id: 'pivot',
            label: 'PIVOT',
            content: onDemand(
              <>
                {picker}
                <PivotPane {...paneProps} statement={statement} />
              </>,
            ),
          },
          ...(pictures.length > 0 ? [shuffleTab] : []),
        ]}
        aside={aside}
      />
      <ExportProgress />
    </div>
  );
}

const RunLog = memo(function RunLog({ run }: Pick<PaneProps, 'run'>): ReactNode {
  if (!run) {
    return (
      <EmptyState icon={ScrollText} title="Nothing has run in this worksheet">
        Execute a statement to see how long it took and which files it moved.
      </EmptyState>
    );
  }
  const statements = run.statements.map(({ text, outcome }) => loggedStatement(text, outcome));
  return <StatementLog statements={statements} running={run.running} />;
});
