import type { Expression } from '../plan/expression.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import type { ExpressionNode, Select } from '../syntax/tree/query.ts';
import type { Analysis, Clause } from './analysis.ts';
import { analyzeCondition } from './expression.ts';
import { analyzeGroupBy } from './group-by.ts';
import { Grouping } from './grouping.ts';
import { finishQuery, type Selectable } from './ordering.ts';
import type { QueryPlan } from './query-plan.ts';
import { Scope } from './scope.ts';
import { analyzeSelectList, isUsableColumn, type Item, itemOf } from './select-list.ts';
import { analyzeSource } from './sources.ts';
import { Subqueries } from './subqueries.ts';
import { generate, selectedTableFunction } from './table-functions.ts';
import { transformRows } from './transform.ts';
import { Windows } from './windows.ts';

/** What the clauses after GROUP BY share. */
type GroupedClause = Clause & {
  readonly grouping: Grouping;
  readonly windows: Windows;
  readonly subqueries: Subqueries;
};

const ONE_ROW: Plan = { kind: 'values', columns: [], rows: [[]] };

function usableAliases(items: readonly Item[], clause: Clause): Map<string, Expression> {
  const usable = items.filter(({ output }) => !isUsableColumn(output.name, clause));
  return new Map(usable.map(({ output, expression }) => [output.name, expression]));
}

/** Analyses HAVING and QUALIFY, and returns a function that builds the plan once all clauses are analysed. */
function stagesAfterWhere(
  node: Select,
  rows: Plan,
  items: readonly Item[],
  clause: GroupedClause,
  outer: Clause | undefined,
): () => Selectable {
  const { analysis, grouping, windows, subqueries } = clause;
  const condition = (written: ExpressionNode | undefined, place: Partial<Clause>): Expression | undefined =>
    written && analyzeCondition(written, { ...clause, aliases: usableAliases(items, clause), ...place });
  const having = condition(node.having, { name: 'HAVING', windows: undefined, outer });
  const qualify = condition(node.qualify, { name: 'QUALIFY' });
  if (node.qualify) analysis.report({ kind: 'not-in-hive-3', feature: 'qualify', span: node.qualify.span });
  return () => {
    if (node.having && !grouping.isActive) {
      throw analysis.error('HAVING specified without GROUP BY', {
        span: node.having.span,
        explanation: 'HAVING filters groups. A condition on single rows belongs in WHERE.',
      });
    }
    const regroup = grouping.isActive ? (expression: Expression) => grouping.regroup(expression) : undefined;
    let input = grouping.isActive ? grouping.build(rows, (aggregate) => subqueries.supply(aggregate)) : rows;
    if (having) input = subqueries.filter(input, having, regroup);
    const ungrouped = input;
    input = windows.build(input, (window) => subqueries.supply(window, regroup));
    const order = input === ungrouped ? grouping.order : [];
    if (qualify) input = subqueries.filter(input, qualify, regroup);
    return { input, order, prepare: (project) => subqueries.supply(project, regroup) };
  };
}

/** A table function or TRANSFORM takes the selected values, and the rest of the query sees only what it makes. */
function finishProduced(node: Select, input: Plan, count: number, analysis: Analysis): QueryPlan {
  const columns = columnsOf(input).slice(-count);
  const items = columns.map((column) => itemOf(column, column.name));
  const clause = { analysis, name: 'ORDER BY', scope: new Scope() };
  return finishQuery(node, items, clause, () => ({ input, order: [] }));
}

/** Hive's DISTINCT is a GROUP BY of all that is selected, so HAVING may follow it. */
function withDistinctAsGroups(node: Select): Select {
  if (!node.distinct || !node.having || node.groupBy) return node;
  const keys = node.items.map(({ expression }) => expression);
  return { ...node, distinct: false, groupBy: { keys, span: node.span } };
}

export function analyzeSelect(written: Select, analysis: Analysis, outer?: Clause): QueryPlan {
  const node = withDistinctAsGroups(written);
  const from = node.from ? analyzeSource(node.from, analysis, outer) : { plan: ONE_ROW, scope: new Scope() };
  analysis.report({ kind: 'select', node, scope: from.scope });
  const subqueries = new Subqueries();
  const rowClause = { analysis, scope: from.scope, subqueries, selectList: node.items };
  const where = node.where && analyzeCondition(node.where, { ...rowClause, name: 'WHERE', outer });
  if (where) analysis.report({ kind: 'where', node, condition: where, scope: from.scope });
  const rows = where ? subqueries.filter(from.plan, where) : from.plan;

  const groupBy = node.groupBy && analyzeGroupBy(node.groupBy, node, { ...rowClause, name: 'GROUP BY' });
  const grouping = new Grouping(analysis, from.scope, groupBy);
  const clause = { ...rowClause, name: 'the select list', grouping, windows: new Windows(node.windows) };
  const tableFunction = node.transform ? undefined : selectedTableFunction(node, analysis);
  const list = tableFunction?.call.args.map((expression) => ({
    expression,
    aliases: [],
    span: expression.span,
  }));
  const items = analyzeSelectList(list ?? node.items, clause);
  if (node.distinct && grouping.isActive) checkDistinctGroups(node, analysis);
  const build = stagesAfterWhere(node, rows, items, clause, outer);
  if (!tableFunction && !node.transform) return finishQuery(node, items, clause, build);

  const { plan } = finishQuery({ span: node.span }, items, clause, build);
  const args = items.map(({ column, expression }) => (expression.kind === 'literal' ? expression : column));
  const produced = tableFunction
    ? generate(plan, tableFunction.call, args, tableFunction.aliases, analysis)
    : transformRows(plan, args, node.transform!, analysis);
  return finishProduced(node, produced, produced.columns.length, analysis);
}

function checkDistinctGroups({ groupBy, span }: Select, analysis: Analysis): void {
  if (groupBy) {
    analysis.report({ kind: 'not-in-hive-3', feature: 'distinct-with-group-by', span: groupBy.span });
    return;
  }
  throw analysis.error('Not yet supported place for UDAF', {
    code: 10128,
    span,
    explanation:
      'SELECT DISTINCT cannot hold an aggregate. For a row for each value use GROUP BY; to count different values write count(DISTINCT x).',
  });
}
