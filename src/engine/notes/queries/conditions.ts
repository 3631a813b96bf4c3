import { isOperation } from '../../plan/conditions.ts';
import type { Expression } from '../../plan/expression.ts';
import type { CallNode, CaseNode, ExpressionNode } from '../../syntax/tree/query.ts';
import { textAt, type Written } from '../context.ts';
import type { Note } from '../note.ts';

/** The terms of a condition's AND, each as it is written and as it was analysed. */
export function writtenTerms(
  node: ExpressionNode,
  condition: Expression,
): (readonly [ExpressionNode, Expression])[] {
  const isSplit = node.kind === 'call' && node.name.text === 'and' && isOperation(condition, 'and');
  return isSplit ? node.args.map((term, i) => [term, condition.args[i]!]) : [[node, condition]];
}

function isBareAnd(node: ExpressionNode): node is CallNode {
  return node.kind === 'call' && node.name.text === 'and' && !node.parenthesized;
}

/** `a AND b OR c AND d` lists alternatives and is left alone; `a OR b AND c` was probably meant as it reads. */
function andBeforeOrNote({ args, span }: CallNode, context: Written): Note | undefined {
  const conjunctions = args.filter(isBareAnd);
  const [and] = conjunctions;
  if (!and || conjunctions.length > 1) return undefined;
  const hasOwnParentheses = (node: ExpressionNode): boolean =>
    node.kind === 'call' && node.name.text === 'and';
  if (args.some((node) => node !== and && hasOwnParentheses(node))) return undefined;
  const isLast = and === args.at(-1);
  const meant = {
    start: isLast ? args[0]!.span.start : and.args.at(-1)!.span.start,
    end: isLast ? and.args[0]!.span.end : args.at(-1)!.span.end,
  };
  const written = textAt(and.span, context).replace(/\s+/g, ' ');
  const other = textAt(args.find((node) => node !== and)!.span, context).replace(/\s+/g, ' ');
  const text = `(${textAt(meant, context)})`;
  return {
    cause: 'and-before-or',
    message: `AND binds tighter than OR, so (${written}) is one alternative, and ${other} alone is enough for a row. If the AND should hold for every row, put the OR in parentheses.`,
    span,
    fix:
      isLast || and === args[0]
        ? { kind: 'edit', label: 'Put the OR in parentheses', span: meant, text }
        : undefined,
  };
}

function equalsNullNote({ name, args, span }: CallNode, context: Written): Note | undefined {
  const value = args.find(({ kind }) => kind !== 'null');
  if (!value || !args.some(({ kind }) => kind === 'null')) return undefined;
  const test = name.text === '=' ? 'IS NULL' : 'IS NOT NULL';
  const written = { start: args[0]!.span.start, end: args[1]!.span.end };
  return {
    cause: 'equals-null',
    message: `${textAt(written, context)} is never true: a comparison with NULL gives NULL, whatever the other side is. Write ${test}.`,
    span,
    fix: {
      kind: 'edit',
      label: `Use ${test}`,
      span: written,
      text: `${textAt(value.span, context)} ${test}`,
    },
  };
}

function nullInListNote({ args: [negated] }: CallNode): Note | undefined {
  if (negated?.kind !== 'call' || negated.name.text !== 'in') return undefined;
  const at = negated.args.findIndex(({ kind }, i) => i > 0 && kind === 'null');
  if (at < 0) return undefined;
  const { span } = negated.args[at]!;
  const next = negated.args[at + 1];
  const removed =
    at > 1
      ? { start: negated.args[at - 1]!.span.end, end: span.end }
      : next && { start: span.start, end: next.span.start };
  return {
    cause: 'not-in-null',
    message:
      'NOT IN is never true when its list holds a NULL, since any value might equal an unknown one. Take the NULL out: NOT IN already leaves out the rows where the value is NULL.',
    span,
    fix: removed && { kind: 'edit', label: 'Take NULL out of the list', span: removed, text: '' },
  };
}

function unquotedDateNote({ span }: CallNode, context: Written): Note | undefined {
  if (span.end - span.start > 10) return undefined;
  const written = textAt(span, context);
  if (!/^(?:(?:19|20)\d\d([-/])\d\d\1\d\d|\d\d([-/])\d\d\2(?:19|20)\d\d)$/.test(written)) return undefined;
  const isHivesOwn = /^\d{4}-/.test(written);
  return {
    cause: 'unquoted-date',
    message: `Without quotes, ${written} is arithmetic. A date is written as '${isHivesOwn ? written : 'yyyy-MM-dd'}'.`,
    span,
    fix: isHivesOwn ? { kind: 'edit', label: 'Put it in quotes', span, text: `'${written}'` } : undefined,
  };
}

export function reversedRangeNote({ args: [, low, high] }: CallNode, context: Written): Note | undefined {
  const span = { start: low!.span.start, end: high!.span.end };
  const text = `${textAt(high!.span, context)} AND ${textAt(low!.span, context)}`;
  return {
    cause: 'reversed-range',
    message: `Nothing lies BETWEEN ${textAt(span, context)}: the lower end must come first.`,
    span,
    fix: { kind: 'edit', label: 'Swap the ends', span, text },
  };
}

/** Notes the conditions that do not mean what they seem to. */
export function surprisingConditionNote(node: CallNode, context: Written): Note | undefined {
  const { text } = node.name;
  if (text === 'or') return andBeforeOrNote(node, context);
  if (text === '=' || text === '<>') return equalsNullNote(node, context);
  if (text === 'not') return nullInListNote(node);
  return text === '-' || text === '/' ? unquotedDateNote(node, context) : undefined;
}

export function whenNullNote({ operand, branches }: CaseNode, context: Written): Note | undefined {
  const when = branches.find((branch) => branch.when.kind === 'null')?.when;
  if (!operand || !when) return undefined;
  return {
    cause: 'equals-null',
    message: `WHEN NULL is never taken: CASE compares with =, and nothing equals NULL. Write CASE WHEN ${textAt(operand.span, context)} IS NULL THEN ...`,
    span: when.span,
  };
}
