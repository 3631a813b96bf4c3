import { CircleAlert, SquareCode, TableProperties } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import type { Pivot, PivotSpec } from '../../../connection/pivot.ts';
import type { ResultHandle } from '../../../connection/queries.ts';
import { pivotQuery } from '../../../connection/results/pivot/hiveql.ts';
import { sourceNames } from '../../../connection/results/pivot/names.ts';
import type { Scope } from '../../../connection/scope.ts';
import type { ScriptStep } from '../../../connection/script.ts';
import { Button } from '../../../ui/Button.tsx';
import { copyPendingText } from '../../../ui/clipboard.ts';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { countOf } from '../../../ui/format.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import type { GridRange } from '../../../ui/grid/source.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { isCutShort } from '../chart/spec.ts';
import { ExportButtons } from '../export/ExportButtons.tsx';
import type { PaneProps } from '../pane-props.ts';
import { useResultView } from '../results/result-view.ts';
import { WhenWhole } from '../results/WhenWhole.tsx';
import { pivotSource, tableRange } from './grid-source.ts';
import { guessPivot } from './guess.ts';
import { HiveqlDialog } from './HiveqlDialog.tsx';
import { PivotControls } from './PivotControls.tsx';
import styles from './pivot.module.css';
import { usePivot } from './use-pivot.ts';

/** The user's choices by the columns that they were made for, so that they outlive a new run of the query. */
const choices = new Map<string, PivotSpec>();

interface GridProps {
  readonly pivot: Pivot;
  readonly spec: PivotSpec;
  readonly names: readonly string[];
}

function PivotGrid({ pivot, spec, names }: GridProps): ReactNode {
  const { queries, results } = useConnection();
  const source = useMemo(() => pivotSource(queries, pivot, spec, names), [queries, pivot, spec, names]);
  const copy = (range: GridRange): Promise<void> =>
    copyPendingText(results.copy(pivot.table.id, tableRange(pivot, range), 'cells')).catch((error) =>
      notifyFailure('Nothing was copied', error),
    );
  return <Grid key={pivot.table.id} label="Pivot" source={source} onCopy={copy} />;
}

interface Props {
  readonly title: string;
  readonly statement: string;
  readonly scope: Scope;
  readonly result: ResultHandle;
}

function ResultPivot({ title, statement, scope, result }: Props): ReactNode {
  const { fetched, shown } = useStore(useResultView(result).state);
  const names = useMemo(() => sourceNames(result.columns), [result]);
  const shape = useMemo(() => JSON.stringify(result.columns), [result]);
  const [chosen, setChosen] = useState(() => choices.get(shape) ?? guessPivot(fetched));
  const spec = useMemo(
    (): PivotSpec => (chosen.measures.length > 0 ? chosen : { ...chosen, measures: [{ kind: 'count' }] }),
    [chosen],
  );
  const { pivot, failure } = usePivot(result.id, spec);
  const [isShowingHiveql, setShowingHiveql] = useState(false);
  const caveats = [
    isCutShort(statement, fetched.rowCount) &&
      `Only the first ${countOf(fetched.rowCount, 'row')}: remove the LIMIT to take in all.`,
    shown.rowCount < fetched.rowCount && 'The search and filters of RESULTS do not apply here.',
    chosen !== spec && 'Without a measure, rows are counted.',
  ].filter(Boolean);

  return (
    <>
      <div className={styles.controls} role="group" aria-label="Pivot options">
        <PivotControls
          fields={result.columns}
          names={names}
          spec={chosen}
          onChange={(next) => setChosen(choices.set(shape, next).get(shape)!)}
        />
        <div className={styles.actions}>
          <Button
            variant="quiet"
            size="small"
            icon={SquareCode}
            isDisabled={!pivot}
            onPress={() => setShowingHiveql(true)}
          >
            HiveQL
          </Button>
          <ExportButtons
            title={`${title} pivot`}
            source={{ result: pivot?.table.id ?? '' }}
            hiddenRows={0}
            isDisabled={!pivot}
          />
        </div>
      </div>
      {pivot ? (
        <PivotGrid pivot={pivot} spec={spec} names={names} />
      ) : failure ? (
        <div role="alert" className={styles.refusal}>
          <EmptyState icon={CircleAlert} title={failure.headline}>
            {failure.explanation}
          </EmptyState>
        </div>
      ) : (
        <Loading label="Computing the pivot" />
      )}
      {caveats.length > 0 && <p className={styles.caveats}>{caveats.join(' ')}</p>}
      {isShowingHiveql && pivot && (
        <HiveqlDialog
          title={`${title} pivot`}
          scope={scope}
          write={() => pivotQuery(statement, result.columns, spec, pivot)}
          onClose={() => setShowingHiveql(false)}
        />
      )}
    </>
  );
}

export default function PivotPane({
  worksheet,
  run,
  statement,
}: PaneProps & { readonly statement?: ScriptStep }): ReactNode {
  if (run?.running) return <Loading label="Running" />;
  const { text = '', outcome } = statement ?? {};
  if (!run || !outcome?.result) {
    return (
      <EmptyState icon={TableProperties} title="No rows to pivot">
        {outcome?.failure
          ? 'The statement failed. RESULTS says why.'
          : 'Execute a query, such as SELECT * of a table. Then choose its rows, columns and measures here.'}
      </EmptyState>
    );
  }
  const variables = [...new Map([...run.scope.variables, ...(run.assigned ?? [])])];
  return (
    <WhenWhole result={outcome.result} icon={TableProperties} title="A pivot needs all the rows">
      <ResultPivot
        key={outcome.result.id}
        title={worksheet.title}
        statement={text}
        scope={{ database: outcome.database, variables }}
        result={outcome.result}
      />
    </WhenWhole>
  );
}
