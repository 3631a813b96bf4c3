import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ScriptStep } from '../../../connection/script.ts';
import type { StageGraph } from '../../../engine/explanations.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Loading } from '../../../ui/Progress.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { oneLine } from '../../workbench/one-line.ts';
import { type ExplainRequest, useOutput } from '../output.ts';
import type { PaneProps } from '../pane-props.ts';
import { explainAtCursor } from './explain-at-cursor.ts';
import { PlanGraph } from './PlanGraph.tsx';
import results from '../results/results.module.css';
import styles from './explain.module.css';

function Caption({
  statement,
  children,
}: {
  readonly statement: string;
  readonly children: string;
}): ReactNode {
  return (
    <p className={styles.caption}>
      <code>{oneLine(statement)}</code>
      <span>{children}</span>
    </p>
  );
}

function Explained({ statement, plan, failure }: ExplainRequest): ReactNode {
  if (failure) {
    return (
      <div className={results.messages}>
        <Callout tone="error">
          <code className={results.headline}>{failure.headline}</code>
          {failure.explanation && <p className={results.explanation}>{failure.explanation}</p>}
        </Callout>
      </div>
    );
  }
  if (!plan) return <Loading label="Explaining" />;
  return (
    <>
      {'graphs' in plan ? (
        <PlanGraph graphs={plan.graphs} />
      ) : (
        <pre className={styles.text} role="group" aria-label="Plan" tabIndex={0}>
          {plan.text}
        </pre>
      )}
      <Caption statement={statement}>Nothing was run</Caption>
    </>
  );
}

interface Props extends PaneProps {
  readonly statement?: ScriptStep;
  /** The statement's plans, once they have come. */
  readonly graphs?: readonly StageGraph[];
  /** Chooses among the statements of the run. */
  readonly picker: ReactNode;
}

/** The plan that was last asked for, or else that of the statement that ran. */
export default function ExplainPane({ statement, graphs, picker, ...paneProps }: Props): ReactNode {
  const connection = useConnection();
  const explained = useOutput((output) => output.explained);
  if (explained?.worksheetId === paneProps.worksheet.id) return <Explained {...explained} />;
  if (paneProps.run?.running) return <Loading label="Running" />;
  if (statement && !graphs) return <Loading />;
  if (statement && graphs?.length) {
    return (
      <>
        {picker}
        <PlanGraph graphs={graphs} />
        <Caption statement={statement.text}>Rows and times of the last run</Caption>
      </>
    );
  }
  return (
    <>
      {picker}
      <EmptyState
        icon={Workflow}
        title="No plan to show yet"
        actions={
          <Button onPress={() => explainAtCursor(connection, paneProps)}>
            Explain the statement at the cursor
          </Button>
        }
      >
        See a query’s map and reduce stages without running it. After Execute, each step also shows its rows
        and time.
      </EmptyState>
    </>
  );
}
