import type { NumericVector } from '../columns/vector.ts';
import { countPieces, piecesAt } from '../functions/regex/byte-splitter.ts';
import type { Expression, Literal } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { simpleSplitOf } from '../plan/split.ts';
import { splitterFor } from '../types/java/regex.ts';
import { rewriteExpressions } from './rewrite-expressions.ts';

function fuse(expression: Expression): Expression {
  if (expression.kind !== 'call' || (expression.name !== 'index' && expression.name !== 'size'))
    return expression;
  const [whole, index] = expression.args;
  const found = simpleSplitOf(whole);
  if (!found) return expression;
  const { call, splitter } = found;
  const split = splitterFor((call.args[1] as Literal).value as string);
  if (!index) {
    return {
      ...expression,
      name: 'split_size',
      args: call.args,
      body: (text: string | null) => (text === null ? -1 : split(text).length),
      onVector: (texts) => countPieces(splitter, texts),
    };
  }
  return {
    ...expression,
    name: 'split_piece',
    args: [...call.args, index],
    body: (text: string, _: string, at: number) => split(text, at + 1)[at] ?? null,
    onVector: (texts, argument) => piecesAt(splitter, texts, argument(2) as NumericVector),
  };
}

/**
 * Takes one piece of a text, or counts its pieces, without making the array of all of them.
 *
 *     Project split(a, '/')[2], size(split(a, '/'))    =>  Project split_piece(a, '/', 2), split_size(a, '/')
 */
export function fuseSplits(plan: Plan): Plan {
  return rewriteExpressions(plan, fuse);
}
