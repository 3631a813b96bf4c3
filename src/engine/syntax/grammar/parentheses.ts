import type { Span } from '../../types/error.ts';
import { spanOf, tokenFor } from '../lexer.ts';
import type { Parser } from '../parser.ts';
import {
  after,
  balanced,
  list,
  many,
  parenthesized,
  type Production,
  rule,
  sequence,
  token,
} from '../production.ts';
import type { ExpressionNode } from '../tree/query.ts';
import { nestedAccessors, nestedExpression, nestedPrimary, nestedSteps } from './nested.ts';
import { climb } from './precedence.ts';

/** One expression is itself. Several are a row, which Hive makes a struct. */
function enclosed(items: readonly ExpressionNode[], span: Span): ExpressionNode {
  if (items.length > 1)
    return { kind: 'call', name: { text: 'struct', written: '(', span }, args: items, span };
  const inner = items[0]!;
  return inner.kind === 'call' ? { ...inner, parenthesized: true, span } : { ...inner, span };
}

export const inParentheses: Production<ExpressionNode> = rule('parenthesized expression', () =>
  sequence({ items: parenthesized(list(nestedExpression)) }).map(({ items, span }) => enclosed(items, span)),
);

/** The innermost parentheses of a run may belong to a subquery or an interval, so these are read one by one. */
const INNERMOST = 8;

export function opensLongRun(parser: Parser): boolean {
  const open = tokenFor('(');
  for (let distance = 1; distance <= INNERMOST; distance++) if (!parser.sees(distance, open)) return false;
  return true;
}

/** `(a OR b) OR c` as one call of three operands, so that the tree stays shallow. Likewise AND. */
function flattened(node: ExpressionNode): ExpressionNode {
  if (node.kind !== 'call' || !/^(and|or)$/.test(node.name.text)) return node;
  const [first, ...others] = node.args;
  if (first?.kind !== 'call' || first.name.text !== node.name.text) return node;
  // Nothing else holds the list, and a copy at each level would take quadratic time.
  const args = first.args as ExpressionNode[];
  for (const other of others) args.push(other);
  return { ...node, args };
}

/** Programs write a long condition as `((((a OR b) OR c) OR d) OR e)`, hundreds of parentheses deep. */
export const longRun: Production<ExpressionNode> = rule('run of parentheses', () => {
  const rest = sequence(
    { access: nestedAccessors, steps: nestedSteps, others: many(after(',', nestedExpression)) },
    ')',
  );
  return balanced(token(tokenFor('(')).when(opensLongRun), nestedPrimary, rest).map(
    ({ opens, inner, closes }, { text }) =>
      closes.reduce((left, { access, steps, others, span }, level) => {
        const first = flattened(climb({ nots: [], value: access(left) }, steps, text));
        return enclosed([first, ...others], { start: spanOf(opens.at(-1 - level)!).start, end: span.end });
      }, inner),
  );
});
