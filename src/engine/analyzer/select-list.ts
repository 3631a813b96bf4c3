import { newColumn } from '../plan/columns.ts';
import { type Expression, literal } from '../plan/expression.ts';
import type { Assignment } from '../plan/plan.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { ExpressionNode, SelectItem, StarNode } from '../syntax/tree/query.ts';
import { STRING } from '../types/type.ts';
import type { Clause } from './analysis.ts';
import { applyBuiltIn } from './binding.ts';
import { analyzeExpression } from './expression.ts';
import { expandStar, referTo } from './names.ts';
import type { Output } from './query-plan.ts';
import type { ScopeColumn } from './scope.ts';

/** One column of a select list. */
export interface Item extends Assignment {
  readonly output: Output;
}

export function itemOf(expression: Expression, name: string, table?: string): Item {
  const source = expression.kind === 'column' ? expression.id : undefined;
  return { column: newColumn(name, expression.type), expression, output: { name, table, source } };
}

function tableOf(node: ExpressionNode, { scope }: Clause): Name | undefined {
  const target = node.kind === 'field' ? node.target : undefined;
  return target?.kind === 'column' && scope.tables.includes(target.name.text) ? target.name : undefined;
}

/** With `hive.support.quoted.identifiers=none`, a name in backticks is a pattern for the columns to select. */
function matchPattern(node: ExpressionNode, clause: Clause): ScopeColumn[] | undefined {
  const { analysis } = clause;
  if (node.kind !== 'column' && node.kind !== 'field') return undefined;
  const { written, span } = node.name;
  if (/^\w+$/.test(written) || analysis.context.setting('hive.support.quoted.identifiers') !== 'none')
    return undefined;
  const columns = expandStar({ kind: 'star', span, table: tableOf(node, clause) }, clause);
  const matching = columns.filter(({ name }) => matchesWhole(name, written, node, clause));
  if (matching.length > 0) return matching;
  throw analysis.error(`Invalid column reference '\`${written}\`'`, {
    code: 10002,
    span,
    explanation: 'The pattern matches no column.',
  });
}

function matchesWhole(name: string, pattern: string, site: ExpressionNode, { analysis }: Clause): boolean {
  const args = [literal(name, STRING), literal(`(?i)^(?:${pattern})$`, STRING)];
  const matches = applyBuiltIn('rlike', args, site, analysis);
  return matches.kind === 'literal' && matches.value === true;
}

function defaultName(
  node: ExpressionNode,
  expression: Expression,
  position: number,
  { analysis }: Clause,
): string {
  if (node.kind === 'column' || node.kind === 'field') return node.name.text;
  if (node.kind === 'call' && node.over && expression.kind === 'column') return expression.name;
  // A view keeps the names that it was made with, and a query within it may use them.
  const prefix = analysis.surroundings.isStored
    ? undefined
    : analysis.context.setting('hive.autogen.columnalias.prefix.label');
  return `${prefix?.toLowerCase() ?? '_c'}${position}`;
}

function analyzeItem(
  { expression: node, aliases, span }: SelectItem,
  position: number,
  clause: Clause,
): Item[] {
  const star: StarNode = { kind: 'star', span };
  const columns = node.kind === 'star' ? expandStar(node, clause) : matchPattern(node, clause);
  if (columns) return columns.map((each) => itemOf(referTo(each, star, clause), each.name, each.table));
  const expression = analyzeExpression(node, clause);
  const [alias, extra] = aliases;
  if (extra) {
    throw clause.analysis.error('AS clause has an invalid number of aliases', {
      span: extra.span,
      explanation: 'Only a table function, such as explode, gives several columns.',
    });
  }
  if (alias) return [itemOf(expression, alias.text)];
  return [itemOf(expression, defaultName(node, expression, position, clause), tableOf(node, clause)?.text)];
}

/** Outside ORDER BY, a column that can be used hides an alias of the same name. */
export function isUsableColumn(name: string, { scope, grouping }: Clause): boolean {
  return scope.find(name).some(({ column }) => grouping?.keeps(column) ?? true);
}

export function analyzeSelectList(nodes: readonly SelectItem[], clause: Clause): Item[] {
  // A window may order by the alias of an aggregate that stands before it.
  const windowAliases = new Map<string, Expression>();
  const listClause = { ...clause, windowAliases };
  return nodes.flatMap((node, position) => {
    const items = analyzeItem(node, position, listClause);
    const [alias] = node.aliases;
    if (alias && !isUsableColumn(alias.text, clause)) windowAliases.set(alias.text, items[0]!.expression);
    return items;
  });
}
