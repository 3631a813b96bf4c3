import type { CallNode, CaseNode, ExpressionNode } from '../../syntax/tree/expression.ts';
import type { Analysis } from '../analysis.ts';

function isBareAnd(node: ExpressionNode): node is CallNode {
  return node.kind === 'call' && node.name.text === 'and' && !node.parenthesized;
}

/** `a AND b OR c AND d` lists alternatives and is left alone; `a OR b AND c` was probably meant as it reads. */
function noteAndBeforeOr({ args, span }: CallNode, analysis: Analysis): void {
  const conjunctions = args.filter(isBareAnd);
  const [and] = conjunctions;
  if (!and || conjunctions.length > 1) return;
  const hasOwnParentheses = (node: ExpressionNode): boolean =>
    node.kind === 'call' && node.name.text === 'and';
  if (args.some((node) => node !== and && hasOwnParentheses(node))) return;
  const isLast = and === args.at(-1);
  const meant = {
    start: isLast ? args[0]!.span.start : and.args.at(-1)!.span.start,
    end: isLast ? and.args[0]!.span.end : args.at(-1)!.span.end,
  };
  const written = analysis.textOf(and.span).replace(/\s+/g, ' ');
  const other = analysis.textOf(args.find((node) => node !== and)!.span).replace(/\s+/g, ' ');
  const text = `(${analysis.textOf(meant)})`;
  analysis.note({
    cause: 'and-before-or',
    message: `AND binds tighter than OR, so (${written}) is one alternative, and ${other} alone is enough for a row. If the AND should hold for every row, put the OR in parentheses.`,
    span,
    fix:
      isLast || and === args[0]
        ? { kind: 'edit', label: 'Put the OR in parentheses', span: meant, text }
        : undefined,
  });
}

function noteEqualsNull({ name, args, span }: CallNode, analysis: Analysis): void {
  const value = args.find(({ kind }) => kind !== 'null');
  if (!value || !args.some(({ kind }) => kind === 'null')) return;
  const test = name.text === '=' ? 'IS NULL' : 'IS NOT NULL';
  const written = { start: args[0]!.span.start, end: args[1]!.span.end };
  analysis.note({
    cause: 'equals-null',
    message: `${analysis.textOf(written)} is never true: a comparison with NULL gives NULL, whatever the other side is. Write ${test}.`,
    span,
    fix: {
      kind: 'edit',
      label: `Use ${test}`,
      span: written,
      text: `${analysis.textOf(value.span)} ${test}`,
    },
  });
}

function noteNullInList({ args: [negated] }: CallNode, analysis: Analysis): void {
  if (negated?.kind !== 'call' || negated.name.text !== 'in') return;
  const at = negated.args.findIndex(({ kind }, i) => i > 0 && kind === 'null');
  if (at < 0) return;
  const { span } = negated.args[at]!;
  const next = negated.args[at + 1];
  const removed =
    at > 1
      ? { start: negated.args[at - 1]!.span.end, end: span.end }
      : next && { start: span.start, end: next.span.start };
  analysis.note({
    cause: 'not-in-null',
    message:
      'NOT IN is never true when its list holds a NULL, since any value might equal an unknown one. Take the NULL out: NOT IN already leaves out the rows where the value is NULL.',
    span,
    fix: removed && { kind: 'edit', label: 'Take NULL out of the list', span: removed, text: '' },
  });
}

function noteUnquotedDate({ span }: CallNode, analysis: Analysis): void {
  if (span.end - span.start > 10) return;
  const written = analysis.textOf(span);
  if (!/^(?:(?:19|20)\d\d([-/])\d\d\1\d\d|\d\d([-/])\d\d\2(?:19|20)\d\d)$/.test(written)) return;
  const isHivesOwn = /^\d{4}-/.test(written);
  analysis.note({
    cause: 'unquoted-date',
    message: `Without quotes, ${written} is arithmetic. A date is written as '${isHivesOwn ? written : 'yyyy-MM-dd'}'.`,
    span,
    fix: isHivesOwn ? { kind: 'edit', label: 'Put it in quotes', span, text: `'${written}'` } : undefined,
  });
}

export function noteReversedRange({ args: [, low, high] }: CallNode, analysis: Analysis): void {
  const span = { start: low!.span.start, end: high!.span.end };
  const text = `${analysis.textOf(high!.span)} AND ${analysis.textOf(low!.span)}`;
  analysis.note({
    cause: 'reversed-range',
    message: `Nothing lies BETWEEN ${analysis.textOf(span)}: the lower end must come first.`,
    span,
    fix: { kind: 'edit', label: 'Swap the ends', span, text },
  });
}

/** Notes the conditions that do not mean what they seem to. */
export function noteSurprisingCondition(node: CallNode, analysis: Analysis): void {
  const { text } = node.name;
  if (text === 'or') noteAndBeforeOr(node, analysis);
  else if (text === '=' || text === '<>') noteEqualsNull(node, analysis);
  else if (text === 'not') noteNullInList(node, analysis);
  else if (text === '-' || text === '/') noteUnquotedDate(node, analysis);
}

export function noteWhenNull({ operand, branches }: CaseNode, analysis: Analysis): void {
  const when = branches.find((branch) => branch.when.kind === 'null')?.when;
  if (!operand || !when) return;
  analysis.note({
    cause: 'equals-null',
    message: `WHEN NULL is never taken: CASE compares with =, and nothing equals NULL. Write CASE WHEN ${analysis.textOf(operand.span)} IS NULL THEN ...`,
    span: when.span,
  });
}
