import type { Scope } from '../../analyzer/scope.ts';
import { readsAny } from '../../plan/columns.ts';
import { isOperation } from '../../plan/conditions.ts';
import type { Expression } from '../../plan/expression.ts';
import { rejectsNulls } from '../../plan/nulls.ts';
import type { ExpressionNode, JoinSource, Select } from '../../syntax/tree/query.ts';
import type { Fix } from '../../types/error.ts';
import { textAt, type Written } from '../context.ts';
import type { Note } from '../note.ts';

/** Offered where the move is plain: the join is the last, and no parentheses are needed. */
function moveToOn(
  term: ExpressionNode,
  join: JoinSource,
  { from, where }: Select,
  context: Written,
): Fix | undefined {
  const { on } = join;
  const isLoose = (node: ExpressionNode): boolean =>
    node.kind === 'call' && node.name.text === 'or' && !node.parenthesized;
  if (!on || join !== from || join.type === 'full' || isLoose(on) || isLoose(term)) return undefined;
  const rest =
    term === where ? [] : (where as ExpressionNode & { kind: 'call' }).args.filter((each) => each !== term);
  const between = textAt({ start: on.span.end, end: where!.span.start }, context);
  const remaining =
    rest.length > 0 ? between + rest.map(({ span }) => textAt(span, context)).join(' AND ') : '';
  return {
    kind: 'edit',
    label: 'Move the condition to ON',
    span: { start: on.span.end, end: where!.span.end },
    text: ` AND ${textAt(term.span, context)}${remaining}`,
  };
}

/** Notes a term of WHERE that drops the very rows that an outer join kept. IS NOT NULL does so on purpose. */
export function undoneOuterJoinNote(
  node: Select,
  condition: Expression,
  scope: Scope,
  context: Written,
): Note[] {
  const { where } = node;
  if (!where || !scope.columns.some(({ paddedBy }) => paddedBy)) return [];
  const isSplit = where.kind === 'call' && where.name.text === 'and' && isOperation(condition, 'and');
  const terms = isSplit
    ? where.args.map((term, i) => [term, condition.args[i]!] as const)
    : [[where, condition] as const];
  return scope.tables.flatMap((table): Note | [] => {
    const columns = scope.star(table);
    const join = columns[0]?.paddedBy;
    if (!join) return [];
    const ids = new Set(columns.map(({ column }) => column.id));
    const about = terms.filter(([, term]) => readsAny(term, ids));
    if (about.some(([, term]) => isOperation(term, 'isnotnull'))) return [];
    const [culprit] = about.find(([, term]) => rejectsNulls(term, ids)) ?? [];
    if (!culprit) return [];
    const kind = `${join.type.toUpperCase()} JOIN`;
    return {
      cause: 'where-undoes-outer-join',
      message: `${textAt(culprit.span, context)} in WHERE undoes the ${kind}: in a row with no match, the columns of ${table} are NULL, so the row is dropped again. To keep such rows, move the condition to ON.`,
      span: culprit.span,
      fix: moveToOn(culprit, join, node, context),
    };
  });
}
