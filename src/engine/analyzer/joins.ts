import { assign, joined, passThrough, projected } from '../plan/build.ts';
import { readsAny } from '../plan/columns.ts';
import { allOf, conjunctsOf, isOperation } from '../plan/conditions.ts';
import type { Expression } from '../plan/expression.ts';
import { type Assignment, columnsOf, type Join, type Plan } from '../plan/plan.ts';
import type { Name, Spanned } from '../syntax/tree/name.ts';
import type { JoinSource } from '../syntax/tree/query.ts';
import type { Analysis, Clause } from './analysis.ts';
import { applyBuiltIn } from './binding.ts';
import { analyzeCondition } from './expression.ts';
import { type Relation, Scope, type ScopeColumn } from './scope.ts';
import { Subqueries } from './subqueries.ts';
import { suggesting } from './suggestions.ts';

export function sideBySide(left: Scope, right: Scope, { span }: Spanned, analysis: Analysis): Scope {
  const repeated = right.tables.find((table) => left.tables.includes(table));
  if (repeated === undefined) return left.beside(right);
  throw analysis.error(`Ambiguous table alias '${repeated}'`, {
    code: 10008,
    span,
    explanation: `FROM has two tables called ${repeated}. Give each an alias of its own.`,
  });
}

function padded(scope: Scope, isPadded: boolean, paddedBy: JoinSource): Scope {
  return isPadded
    ? new Scope(
        scope.columns.map((column) => ({ ...column, paddedBy })),
        scope.tables,
      )
    : scope;
}

function usingColumn(name: Name, scope: Scope, analysis: Analysis): ScopeColumn {
  const found = scope.find(name.text);
  if (found.length === 1) return found[0]!;
  const names = found.length === 0 ? scope.star().map((column) => column.name) : [];
  throw analysis.error(`Invalid column reference '${name.written}'`, {
    code: 10002,
    ...suggesting(name, names, `USING needs exactly one column ${name.text} on each side of the join.`),
  });
}

/** Each pair of columns becomes one, and `*` gives those first. */
function joinUsing(
  node: JoinSource,
  type: Join['type'],
  [left, right]: readonly [Relation, Relation],
  both: Scope,
  analysis: Analysis,
): Relation {
  const pairs = node.using!.map(
    (name) => [usingColumn(name, left.scope, analysis), usingColumn(name, right.scope, analysis)] as const,
  );
  const apply = (name: string, pair: readonly ScopeColumn[]): Expression =>
    applyBuiltIn(
      name,
      pair.map(({ column }) => column),
      node,
      analysis,
    );
  const join = joined(
    type,
    left.plan,
    right.plan,
    pairs.map((pair) => apply('=', pair)),
  );
  if (type === 'semi' || type === 'anti') return { plan: join, scope: left.scope };
  const added: Assignment[] = [];
  const shared = pairs.map((pair): ScopeColumn => {
    const { name, column } = pair[type === 'right' ? 1 : 0];
    if (type !== 'full') return { name, column };
    added.push(assign(apply('coalesce', pair), name));
    return { name, column: added.at(-1)!.column };
  });
  const mergedIds = new Set(pairs.flat().map(({ column }) => column.id));
  const rest = both.columns.map((each) => (mergedIds.has(each.column.id) ? { ...each, merged: true } : each));
  const plan: Plan =
    added.length > 0 ? projected(join, [...columnsOf(join).map(passThrough), ...added]) : join;
  return { plan, scope: new Scope([...shared, ...rest], both.tables) };
}

/** The columns of a semi join's right table that the conditions equate with a left column, each as that column. */
function keysOfHidden(hidden: Scope, kept: Scope, conditions: readonly Expression[]): ScopeColumn[] {
  const within = ({ columns }: Scope, side: Expression | undefined): ScopeColumn | undefined =>
    columns.find(({ column }) => side?.kind === 'column' && column.id === side.id);
  return conditions.flatMap((condition) => {
    if (!isOperation(condition, '=')) return [];
    const [first, second] = condition.args;
    const key = within(hidden, first) ?? within(hidden, second);
    const equal = within(kept, first) ?? within(kept, second);
    return key && equal ? [{ ...key, column: equal.column, merged: true }] : [];
  });
}

function withSemiKeys(scope: Scope, keys: readonly ScopeColumn[]): Scope {
  const unrivalled = keys.filter(
    (key, at) =>
      !scope.tables.includes(key.table!) &&
      keys.findIndex(({ table, name }) => table === key.table && name === key.name) === at,
  );
  return scope.beside(new Scope(unrivalled, [...new Set(unrivalled.map(({ table }) => table!))]));
}

export function analyzeJoin(
  node: JoinSource,
  left: Relation,
  right: Relation,
  analysis: Analysis,
  outer?: Clause,
): Relation {
  const type = node.type === 'cross' ? 'inner' : node.type;
  if (type === 'anti')
    analysis.report({ kind: 'not-in-hive-3', feature: 'anti-join', span: node.right.span });
  const scope = sideBySide(
    padded(left.scope, type === 'right' || type === 'full', node),
    padded(right.scope, type === 'left' || type === 'full', node),
    node.right,
    analysis,
  );
  const lateral = [node.left, node.right].find(({ kind }) => kind === 'lateral-view');
  if (lateral) {
    analysis.report({ kind: 'not-in-hive-3', feature: 'join-with-lateral-view', span: lateral.span });
  }
  analysis.report({ kind: 'join', node, left: left.scope, right: right.scope });
  const { semiKeys = [] } = left;
  if (node.using) return { ...joinUsing(node, type, [left, right], scope, analysis), semiKeys };
  const subqueries = type === 'inner' ? new Subqueries() : undefined;
  const name = subqueries ? 'ON' : 'the ON of an outer or semi join';
  const conditions = conjunctsOf(
    node.on &&
      analyzeCondition(node.on, {
        analysis,
        name,
        scope: withSemiKeys(scope, semiKeys),
        outer,
        subqueries,
        isJoinCondition: true,
      }),
  );
  const later = conditions.filter((condition) => subqueries && readsAny(condition, subqueries));
  const join = joined(
    type,
    left.plan,
    right.plan,
    conditions.filter((condition) => !later.includes(condition)),
  );
  return {
    plan: subqueries && later.length > 0 ? subqueries.filter(join, allOf(later)) : join,
    scope: type === 'semi' || type === 'anti' ? left.scope : scope,
    semiKeys:
      type === 'semi' ? [...semiKeys, ...keysOfHidden(right.scope, left.scope, conditions)] : semiKeys,
  };
}
