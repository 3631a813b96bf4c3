import type { Span } from '../../types/error.ts';
import { parseError } from '../parse-error.ts';
import type { CallNode, ExpressionNode } from '../tree/query.ts';

/** From the loosest to the tightest. Hive's `^` binds tighter than `*`, and `&` and `|` looser than `||`. */
const LEVELS = [
  ['or'],
  ['and'],
  ['not'],
  ['=', '<>', '<=>'],
  ['<', '<=', '>', '>=', 'like', 'rlike', 'likeany', 'likeall', 'in', 'between'],
  ['isnull', 'isnotnull', 'istrue', 'isnottrue', 'isfalse', 'isnotfalse'],
  ['|'],
  ['&'],
  ['concat'],
  ['+', '-'],
  ['*', '/', '%', 'div'],
  ['^'],
];
const PRECEDENCE = new Map(LEVELS.flatMap((names, level) => names.map((name) => [name, level] as const)));

/** A run of one of these is a single call, so that 2,000 ORs make a wide tree and not a deep one. */
const FLAT = new Set(['or', 'and', 'concat']);

/** So is a run of `+`, in an expression of more operators than this. */
const LONG_EXPRESSION = 100;

export interface Operator {
  readonly name: string;
  readonly negated?: boolean;
  readonly span: Span;
}

/** An operand, with the NOTs before it. */
export interface Operand {
  readonly nots: readonly Operator[];
  readonly value: ExpressionNode;
}

/** What follows the first operand: an operator with the next operand, or one that is complete, as `IN (...)` is. */
export type Step = { readonly operator: Operator } & (
  | { readonly right: Operand }
  | { readonly complete: (left: ExpressionNode) => ExpressionNode }
);

export function callOf({ name, span }: Operator, args: readonly ExpressionNode[], whole: Span): CallNode {
  return { kind: 'call', name: { text: name, written: name, span }, args, span: whole };
}

export function spanning(first: { span: Span }, last: { span: Span }): Span {
  return { start: first.span.start, end: last.span.end };
}

/** Builds the tree of a flat run of operands and operators by precedence climbing. */
export function climb(first: Operand, steps: readonly Step[], text: string): ExpressionNode {
  let next = 0;

  function operandAbove(level: number, { nots, value }: Operand): ExpressionNode {
    const negated = nots.reduceRight(
      (inner, not) => callOf(not, [inner], spanning(not, inner)),
      nots.length > 0 ? extend(value, Math.max(level, PRECEDENCE.get('not')!)) : value,
    );
    return extend(negated, level);
  }

  function extend(start: ExpressionNode, level: number): ExpressionNode {
    let left = start;
    while (next < steps.length && PRECEDENCE.get(steps[next]!.operator.name)! > level) {
      const step = steps[next++]!;
      const { operator } = step;
      left = 'complete' in step ? step.complete(left) : infix(left, operator, step.right);
      if (operator.negated) left = callOf({ name: 'not', span: operator.span }, [left], left.span);
    }
    return left;
  }

  function infix(left: ExpressionNode, operator: Operator, right: Operand): ExpressionNode {
    const level = PRECEDENCE.get(operator.name)!;
    const args = [left, operandAbove(level, right)];
    if (operator.name === 'between') args.push(operandAbove(level, take('and') ?? missingAnd(operator)));
    else if (FLAT.has(operator.name) || (operator.name === '+' && steps.length > LONG_EXPRESSION)) {
      for (let more = take(operator.name); more; more = take(operator.name))
        args.push(operandAbove(level, more));
    }
    return callOf(operator, args, spanning(left, args.at(-1)!));
  }

  function take(name: string): Operand | undefined {
    const step = steps[next];
    if (step?.operator.name !== name || !('right' in step)) return undefined;
    next++;
    return step.right;
  }

  function missingAnd({ span }: Operator): never {
    throw parseError(text, span, "missing KW_AND after 'between'", 'Write it as x BETWEEN low AND high.');
  }

  return operandAbove(-1, first);
}
