import { ascending, passThrough, projected } from '../plan/build.ts';
import { columnsIn, type Expression } from '../plan/expression.ts';
import { keyOf } from '../plan/identity.ts';
import type { Assignment, Plan, Project, SortKey } from '../plan/plan.ts';
import type { Clause } from './analysis.ts';
import type { QueryPlan } from './query-plan.ts';
import type { Item } from './select-list.ts';
import { analyzeOrdering, type OrderedQuery, type OrderingKeys } from './sort-keys.ts';

/** The rows that the select list is computed from. */
export interface Selectable {
  readonly input: Plan;
  /** The values by which Hive's reducer orders them, if any. */
  readonly order: readonly Expression[];
  /** Rewrites the projection's expressions and input, to supply its groups, windows and subqueries. */
  readonly prepare?: (project: Project) => Project;
}

/** The select list, and beside it the input columns that the keys still need. */
function select(
  items: readonly Assignment[],
  keys: readonly Expression[],
  { input, prepare }: Selectable,
): Project {
  const hidden = columnsIn(keys);
  for (const { column } of items) hidden.delete(column.id);
  const project = projected(input, [...items, ...[...hidden.values()].map(passThrough)]);
  return prepare?.(project) ?? project;
}

function sorted(
  input: Plan,
  query: OrderedQuery,
  keys: OrderingKeys | undefined,
  implied: readonly SortKey[],
): Plan {
  // Under a LIMIT, Hive sorts the first rows of all reducers once more, so SORT BY is as good as ORDER BY.
  if (keys && (query.orderBy || (query.limit && keys.sortBy.length > 0))) {
    // Rows that tie stay in the order that the reducer before gave them.
    const asked = new Set(keys.sortBy.map(({ expression }) => keyOf(expression)));
    return {
      kind: 'sort',
      input,
      keys: [...keys.sortBy, ...implied.filter(({ expression }) => !asked.has(keyOf(expression)))],
    };
  }
  const plan: Plan = implied.length > 0 ? { kind: 'sort', input, keys: implied, implied: true } : input;
  return keys ? { kind: 'shuffle', input: plan, ...keys } : plan;
}

/**
 * Applies the select list, DISTINCT, the ordering clauses and LIMIT. `build` is called once the keys are analysed,
 * since they can add aggregates and windows.
 */
export function finishQuery(
  query: OrderedQuery,
  items: readonly Item[],
  clause: Clause,
  build: () => Selectable,
): QueryPlan {
  const written = analyzeOrdering(query, items, clause);
  const selectable = build();
  const regroup = (expression: Expression): Expression => clause.grouping?.regroup(expression) ?? expression;
  const assignments = items.map(({ column, expression }) => ({ column, expression: regroup(expression) }));
  const keys = written && {
    sortBy: written.sortBy.map((key) => ({ ...key, expression: regroup(key.expression) })),
    distributeBy: written.distributeBy.map(regroup),
  };
  const columns = items.map(({ column }) => column);
  const selected = (value: Expression): Expression =>
    assignments.find(({ expression }) => expression === value)?.column ?? value;
  const implied = query.distinct ? columns : selectable.order.map(selected);
  const needed = [
    ...implied,
    ...(keys?.distributeBy ?? []),
    ...(keys?.sortBy.map(({ expression }) => expression) ?? []),
  ];
  const project = select(assignments, needed, selectable);
  let plan: Plan = query.distinct
    ? { kind: 'aggregate', input: project, keys: columns.map(passThrough), aggregates: [] }
    : project;
  plan = sorted(plan, query, keys, implied.map(ascending));
  if (query.limit) plan = { kind: 'limit', input: plan, ...query.limit };
  if (project.assignments.length > items.length) plan = projected(plan, columns.map(passThrough));
  return { plan, outputs: items.map(({ output }) => output) };
}
