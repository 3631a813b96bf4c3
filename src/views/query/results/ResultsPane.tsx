import { ScrollText } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { loggedStatement } from '../../workbench/jobs.ts';
import { StatementLog } from '../../workbench/StatementLog.tsx';
import type { Desk } from '../desk.ts';
import type { Run } from '../runs.ts';
import { ResultActions } from './ResultActions.tsx';
import { RunProgress } from './RunProgress.tsx';
import { type Choice, StatementPicker } from './StatementPicker.tsx';
import { StatementResult } from './StatementResult.tsx';
import { Welcome } from './Welcome.tsx';

/** What the user most wants to see: what went wrong, else the last rows, else the last statement. */
function defaultChoice({ statements }: Run): number {
  const index = statements.findLastIndex(({ outcome }) => outcome.status !== 'succeeded' || outcome.result);
  return index < 0 ? statements.length - 1 : index;
}

export function ResultsPane(desk: Desk): ReactNode {
  const { run, worksheet } = desk;
  const [tab, setTab] = useState('results');
  const [choice, setChoice] = useState<Choice>();
  const index = run ? (choice?.runId === run.id ? choice.index : defaultChoice(run)) : -1;
  const statement = run?.running ? undefined : run?.statements[index];

  const results = run ? (
    <>
      {run.running && <RunProgress run={run} running={run.running} />}
      {statement && (
        <>
          <StatementPicker run={run} chosen={index} onChoose={setChoice} />
          <StatementResult key={`${run.id}:${index}`} {...desk} run={run} statement={statement} />
        </>
      )}
    </>
  ) : (
    <Welcome />
  );

  return (
    <Tabs
      label="Output"
      selected={tab}
      onSelect={setTab}
      tabs={[
        { id: 'results', label: 'RESULTS', content: results },
        { id: 'log', label: 'LOG', content: <RunLog run={run} /> },
      ]}
      aside={statement && <ResultActions title={worksheet.title} outcome={statement.outcome} />}
    />
  );
}

const RunLog = memo(function RunLog({ run }: Pick<Desk, 'run'>): ReactNode {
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
