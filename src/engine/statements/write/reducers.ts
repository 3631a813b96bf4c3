import { isFetchOnly } from '../../analyzer/stored-columns.ts';
import type { Batches } from '../../execution/context.ts';
import { fileKindOf } from '../../formats/registry.ts';
import type { Plan } from '../../plan/plan.ts';
import { someOperator } from '../../plan/traverse.ts';
import type { StatementContext } from '../context.ts';
import { optimizePlan } from '../query.ts';
import { inputBytes, reducersFor, runWatched } from '../run-plan.ts';

/** Which reducer the rows now come from. Each writes a file of its own. */
export interface Reducers {
  current: number;
  /** How many have started so far. */
  count: number;
}

/** Turns the implied sort of a final GROUP BY, which imitates one reducer, into a shuffle if there are several. */
function amongReducers(plan: Plan, context: StatementContext): Plan {
  if (plan.kind === 'project') return { ...plan, input: amongReducers(plan.input, context) };
  if (plan.kind !== 'sort' || !plan.implied || plan.limit !== undefined || reducersFor(plan, context) === 1)
    return plan;
  const { input, keys } = plan;
  return {
    kind: 'shuffle',
    input,
    distributeBy: keys.map(({ expression }) => expression),
    sortBy: keys,
    implied: true,
  };
}

/**
 * A job without reducers has a task, and so writes a file, for each piece of its input. An empty table of text or ORC
 * has no pieces, while an empty one of another format has its header.
 */
function hasNoTask(plan: Plan, context: StatementContext): boolean {
  const isHeadless = (operator: Plan): boolean =>
    operator.kind === 'scan' && ['text', 'orc'].includes(fileKindOf(operator.table.storage.inputFormat));
  return isFetchOnly(plan) && someOperator(plan, isHeadless) && inputBytes(plan, context) === 0;
}

/** Runs a query whose rows go to files. */
export function runForFiles(plan: Plan, context: StatementContext): { batches: Batches; reducers: Reducers } {
  const optimized = amongReducers(optimizePlan(plan, context), context);
  const reducers = { current: 0, count: hasNoTask(optimized, context) ? 0 : 1 };
  const batches = runWatched(optimized, context, {
    startReducer: (index) => {
      reducers.current = index;
      reducers.count = Math.max(reducers.count, index + 1);
    },
  });
  return { batches, reducers };
}
