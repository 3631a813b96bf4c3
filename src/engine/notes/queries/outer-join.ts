import type { Scope, ScopeColumn } from '../../analyzer/scope.ts';
import { readsAny } from '../../plan/columns.ts';
import { isOperation } from '../../plan/conditions.ts';
import { argumentsOf, type Expression } from '../../plan/expression.ts';
import { rejectsNulls } from '../../plan/nulls.ts';
import type { ExpressionNode, JoinSource, Select } from '../../syntax/tree/query.ts';
import type { Fix } from '../../types/error.ts';
import { textAt, type Written } from '../context.ts';
import type { Note } from '../note.ts';
import { writtenTerms } from './conditions.ts';

/** Offered where the move is plain: the join is the last, and no parentheses are needed. */
function moveToOn(
  terms: readonly ExpressionNode[],
  join: JoinSource,
  { from, where, items }: Select,
  context: Written,
): Fix | undefined {
  const { on } = join;
  const isLoose = (node: ExpressionNode): boolean =>
    node.kind === 'call' && node.name.text === 'or' && !node.parenthesized;
  if (!on || join !== from || join.type === 'full' || isLoose(on) || terms.some(isLoose)) return undefined;
  // count(*) would then count a row with no match as 1.
  const countsRows = (part: ExpressionNode): boolean =>
    part.kind === 'call' &&
    part.name.text === 'count' &&
    part.args.every(({ kind }) => kind === 'star' || kind === 'number');
  if (items.some(({ expression }) => somePart(expression, countsRows))) return undefined;
  const rest =
    terms[0] === where
      ? []
      : (where as ExpressionNode & { kind: 'call' }).args.filter((each) => !terms.includes(each));
  const between = textAt({ start: on.span.end, end: where!.span.start }, context);
  const remaining =
    rest.length > 0 ? between + rest.map(({ span }) => textAt(span, context)).join(' AND ') : '';
  return {
    kind: 'edit',
    label: 'Move the condition to ON',
    span: { start: on.span.end, end: where!.span.end },
    text: terms.map(({ span }) => ` AND ${textAt(span, context)}`).join('') + remaining,
  };
}

function partsOf(node: ExpressionNode): readonly ExpressionNode[] {
  if (node.kind === 'cast') return [node.operand];
  if (node.kind === 'case') return node.branches.map(({ when }) => when);
  return node.kind === 'call' ? node.args : [];
}

function somePart(node: ExpressionNode, test: (part: ExpressionNode) => boolean): boolean {
  return test(node) || partsOf(node).some((part) => somePart(part, test));
}

/** Whether IS NULL tests a column of ON, which only a row with no match can pass. */
function isJoinKey(test: Expression, { on }: JoinSource, context: Written): boolean {
  const [value] = argumentsOf(test);
  if (value?.kind !== 'column' || !on) return false;
  return textAt(on.span, context).toLowerCase().split(/\W+/).includes(value.name);
}

/** Whether the select list is ready for rows with no match: it replaces their NULLs, or counts so that they give 0. */
function providesForUnmatched(
  { items, groupBy, having }: Select,
  table: string,
  columns: readonly ScopeColumn[],
): boolean {
  const isPadded = (part: ExpressionNode): boolean =>
    part.kind === 'field'
      ? part.target.kind === 'column' && part.target.name.text === table
      : part.kind === 'column' && columns.some(({ name }) => name === part.name.text);
  const readsPadded = (node: ExpressionNode): boolean => somePart(node, isPadded);
  const countsPerRow =
    groupBy &&
    !having &&
    items.some(({ expression }) => !readsPadded(expression)) &&
    !items.some(({ expression }) => isPadded(expression));
  const provides = (part: ExpressionNode): boolean =>
    part.kind === 'call' &&
    (/^(coalesce|nvl|isnull)$/.test(part.name.text) ||
      (part.name.text === 'count' && countsPerRow === true)) &&
    part.args.slice(0, 1).some(readsPadded);
  return items.some(({ expression }) => somePart(expression, provides));
}

/**
 * Notes a term of WHERE that drops the very rows that an outer join kept. Many right queries do that, with LEFT JOIN
 * for JOIN, so the query must also show that it wants those rows.
 */
export function undoneOuterJoinNote(
  node: Select,
  condition: Expression,
  scope: Scope,
  context: Written,
): Note[] {
  const { where } = node;
  if (!where || !scope.columns.some(({ paddedBy }) => paddedBy)) return [];
  const terms = writtenTerms(where, condition);
  return scope.tables.flatMap((table): Note | [] => {
    const columns = scope.star(table);
    const join = columns[0]?.paddedBy;
    if (!join) return [];
    const ids = new Set(columns.map(({ column }) => column.id));
    const about = terms.filter(([, term]) => readsAny(term, ids));
    if (about.some(([, term]) => isOperation(term, 'isnotnull'))) return [];
    const culprits = about.flatMap(([written, term]) => (rejectsNulls(term, ids) ? written : []));
    const [culprit] = culprits;
    const looksForUnmatched = about.some(
      ([, term]) => isOperation(term, 'isnull') && isJoinKey(term, join, context),
    );
    if (!culprit || !(looksForUnmatched || providesForUnmatched(node, table, columns))) return [];
    const kind = `${join.type.toUpperCase()} JOIN`;
    return {
      cause: 'where-undoes-outer-join',
      message: `${textAt(culprit.span, context)} in WHERE undoes the ${kind}: in a row with no match, the columns of ${table} are NULL, so the row is dropped again. To keep such rows, move the condition to ON.`,
      span: culprit.span,
      fix: moveToOn(culprits, join, node, context),
    };
  });
}
