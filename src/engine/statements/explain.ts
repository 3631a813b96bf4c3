import { analyzeQuery } from '../analyzer/query.ts';
import { dependenciesOf } from '../explain/dependencies.ts';
import { printStages } from '../explain/print-stages.ts';
import { describePlan } from '../explain/stage-graph.ts';
import type { StageGraph } from '../explain/stages.ts';
import { qualifiedName } from '../metastore/model.ts';
import type { Plan } from '../plan/plan.ts';
import type { Explain, Statement } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';
import { optimizePlan } from './query.ts';
import { lines, type Rows } from './rows.ts';
import { runPlan } from './run-plan.ts';
import { planChange } from './write/change.ts';
import { planInsert } from './write/insert.ts';

interface Planned {
  readonly plan: Plan;
  readonly output?: string;
}

/** Analyses a statement that reads or writes rows. Nothing is run. */
export function plansOf(statement: Statement, context: StatementContext): readonly Planned[] {
  switch (statement.kind) {
    case 'query':
      return [analyzeQuery(statement.query, context)];
    case 'insert':
      return planInsert(statement, context);
    case 'update':
    case 'delete':
    case 'merge': {
      const { table, changes } = planChange(statement, context);
      return [{ plan: changes.plan, output: qualifiedName(table) }];
    }
    case 'create-table': {
      const { query, table } = statement;
      const output = qualifiedName({
        database: table.database?.text ?? context.database,
        name: table.name.text,
      });
      return query ? [{ plan: analyzeQuery(query, context).plan, output }] : [];
    }
    default:
      return [];
  }
}

function lastStepOf({ kind }: Statement, plans: readonly Planned[]): string {
  if (kind === 'query') return 'Fetch Operator';
  if (plans.length > 0 || kind === 'load') return 'Move Operator';
  return `${kind.replace(/\b\w/g, (letter) => letter.toUpperCase()).replaceAll('-', ' ')} Operator`;
}

/** Runs the plan for its profile alone: its rows are dropped, and nothing is written. */
async function profiled({ plan, output }: Planned, context: StatementContext): Promise<StageGraph> {
  const profile = new Map();
  for await (const batch of runPlan(plan, context, { profile, startReducer: () => {} })) batch.columns();
  return describePlan(plan, context, { output, profile });
}

/** EXPLAIN ANALYZE adds rows and times, and EXPLAIN FORMATTED gives the stage graphs as JSON. */
export async function runExplain({ statement, options }: Explain, context: StatementContext): Promise<Rows> {
  const plans = plansOf(statement, context).map(({ plan, output }: Planned) => ({
    plan: optimizePlan(plan, context),
    output,
  }));
  if (options.includes('dependency'))
    return lines('Explain', [
      dependenciesOf(
        plans.map(({ plan }) => plan),
        context.metastore,
      ),
    ]);
  const graphs: StageGraph[] = [];
  for (const planned of plans) {
    const { plan, output } = planned;
    graphs.push(
      options.includes('analyze')
        ? await profiled(planned, context)
        : describePlan(plan, context, { output }),
    );
  }
  const text = options.includes('formatted')
    ? [JSON.stringify(graphs)]
    : printStages(graphs, lastStepOf(statement, plans));
  return lines('Explain', text);
}
