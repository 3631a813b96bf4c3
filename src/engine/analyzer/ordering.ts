import { ascending, passThrough, projected } from '../plan/build.ts';
import { readsOnly } from '../plan/columns.ts';
import { columnsIn, type Expression } from '../plan/expression.ts';
import { keyOf, replaceParts } from '../plan/identity.ts';
import type { Plan, Project, SortKey } from '../plan/plan.ts';
import type { ExpressionNode, OrderItem } from '../syntax/tree/expression.ts';
import type { Spanned } from '../syntax/tree/name.ts';
import type { Ordering } from '../syntax/tree/query.ts';
import type { Clause } from './clause.ts';
import { analyzeExpression } from './expression.ts';
import { positionIn } from './positions.ts';
import type { QueryPlan } from './query.ts';
import type { Item } from './select-list.ts';
import { listNames } from './suggestions.ts';
import { sortKey } from './windows.ts';

/** The rows that the select list is computed from. */
export interface Selectable {
  readonly input: Plan;
  /** The order that Hive's reducer gives them, if any. */
  readonly order: readonly SortKey[];
  /** Readies the expressions and the input of the projection. */
  readonly prepare?: (project: Project) => Project;
}

type Node = Ordering & Spanned & { readonly distinct?: boolean };

interface Keys {
  readonly sortBy: readonly SortKey[];
  readonly distributeBy: readonly Expression[];
}

function checkCombination(node: Node, { analysis }: Clause): void {
  const given = [
    node.clusterBy && 'CLUSTER BY',
    node.orderBy && 'ORDER BY',
    node.sortBy && 'SORT BY',
    node.distributeBy && !node.sortBy && 'DISTRIBUTE BY',
  ].filter(Boolean);
  if (given.length < 2) return;
  throw analysis.error(`Cannot have both ${given[0]} and ${given[1]} clauses`, {
    span: node.span,
    explanation:
      'ORDER BY sorts all rows. DISTRIBUTE BY deals them to reducers and SORT BY sorts within each; CLUSTER BY does both.',
  });
}

/** A key's columns are the selected ones where they can be. Only where they cannot does it read the input's. */
function analyzeKeys(node: Node, items: readonly Item[], clause: Clause): Keys {
  checkCombination(node, clause);
  const { analysis } = clause;
  const aliases = new Map(items.toReversed().map(({ output, column }) => [output.name, column]));
  const selected = new Map(items.toReversed().map(({ expression, column }) => [keyOf(expression), column]));
  const selectedIds = new Set(items.map(({ column }) => column.id));
  const countsPositions =
    analysis.isOn('hive.orderby.position.alias') || analysis.isOn('hive.groupby.orderby.position.alias');
  const analyzeKey = (key: ExpressionNode, name: string): Expression => {
    const position =
      name === 'ORDER BY' && countsPositions ? positionIn(key, items.length, 'Order', analysis) : undefined;
    if (position !== undefined) return items[position]!.column;
    const expression = replaceParts(analyzeExpression(key, { ...clause, name, aliases }), selected);
    if (!readsOnly(expression, selectedIds)) checkUnselected(key, name);
    return expression;
  };
  const checkUnselected = (key: ExpressionNode, name: string): void => {
    const written = analysis.textOf(key.span);
    if (node.distinct || name === 'CLUSTER BY') {
      const names = listNames(items.map(({ output }) => output.name));
      throw analysis.error(
        `Invalid table alias or column reference '${written}': (possible column names are: ${names})`,
        {
          code: key.kind === 'field' ? 10002 : 10004,
          span: key.span,
          explanation: `${node.distinct ? 'After DISTINCT, ' : ''}${name} can use only the selected columns.`,
        },
      );
    }
    if (name !== 'ORDER BY')
      analysis.noteRefusedByHive3(
        `${name} on a column that is not selected`,
        `Select ${written} too.`,
        key.span,
      );
  };
  const sortKeys = (list: readonly OrderItem[] | undefined, name: string): SortKey[] | undefined =>
    list?.map((item) => sortKey(analyzeKey(item.expression, name), item));
  const clusterBy = node.clusterBy?.map((key) => analyzeClusterKey(key));
  function analyzeClusterKey(key: ExpressionNode): Expression {
    // Hive looks for a CLUSTER BY column under its new name alone.
    const renamed = key.kind !== 'call' && 'name' in key && !aliases.has(key.name.text);
    if (renamed) checkUnselected(key, 'CLUSTER BY');
    return analyzeKey(key, 'CLUSTER BY');
  }
  return {
    sortBy:
      sortKeys(node.orderBy, 'ORDER BY') ??
      sortKeys(node.sortBy, 'SORT BY') ??
      clusterBy?.map(ascending) ??
      [],
    distributeBy: node.distributeBy?.map((key) => analyzeKey(key, 'DISTRIBUTE BY')) ?? clusterBy ?? [],
  };
}

function impliedSort(input: Plan, keys: readonly SortKey[]): Plan {
  return keys.length > 0 ? { kind: 'sort', input, keys, implied: true } : input;
}

/** The select list, and beside it the input columns that the keys still need. */
function select(
  items: readonly Item[],
  keys: readonly Expression[],
  { input, prepare }: Selectable,
): Project {
  const hidden = columnsIn(keys);
  for (const { column } of items) hidden.delete(column.id);
  const assignments = items.map(({ column, expression }) => ({ column, expression }));
  const project = projected(input, [...assignments, ...[...hidden.values()].map(passThrough)]);
  return prepare?.(project) ?? project;
}

/**
 * Applies the select list, DISTINCT, the ordering clauses and LIMIT. `build` is called once the keys are analysed,
 * since they can add aggregates and windows.
 */
export function finishQuery(
  node: Node,
  items: readonly Item[],
  clause: Clause,
  build: () => Selectable,
): QueryPlan {
  const isOrdered = node.orderBy ?? node.sortBy ?? node.distributeBy ?? node.clusterBy;
  const keys = isOrdered ? analyzeKeys(node, items, clause) : { sortBy: [], distributeBy: [] };
  const selectable = build();
  const columns = items.map(({ column }) => column);
  const implied = node.distinct ? columns.map(ascending) : selectable.order;
  const regroup = (expression: Expression): Expression => clause.grouping?.regroup(expression) ?? expression;
  const sortBy = keys.sortBy.map((key) => ({ ...key, expression: regroup(key.expression) }));
  const distributeBy = keys.distributeBy.map(regroup);
  const needed = [...sortBy, ...implied].map(({ expression }) => expression);
  const project = select(items, [...needed, ...distributeBy], selectable);
  let plan: Plan = project;
  if (node.distinct)
    plan = { kind: 'aggregate', input: plan, keys: columns.map(passThrough), aggregates: [] };
  // Rows that tie in ORDER BY stay in the order that the reducer before it gave them.
  plan = node.orderBy
    ? { kind: 'sort', input: plan, keys: [...sortBy, ...implied] }
    : impliedSort(plan, implied);
  if (isOrdered && !node.orderBy) plan = { kind: 'shuffle', input: plan, distributeBy, sortBy };
  if (node.limit) plan = { kind: 'limit', input: plan, ...node.limit };
  if (project.assignments.length > items.length) plan = projected(plan, columns.map(passThrough));
  return { plan, outputs: items.map(({ output }) => output) };
}
