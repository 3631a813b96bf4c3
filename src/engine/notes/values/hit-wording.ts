import type { Expression } from '../../plan/expression.ts';
import { printExpression } from '../../plan/print-expression.ts';
import { counted } from '../../types/wording.ts';
import type { Value } from '../../types/value.ts';
import type { Hits } from './check.ts';

const LONGEST_EXAMPLE = 60;

export function shortened(text: string): string {
  return text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE)}...` : text;
}

export function howMany({ count, complete }: Hits, noun: string): string {
  return `${complete ? '' : 'at least '}${counted(count, noun)}`;
}

/** An expression without the parentheses around the whole of it. */
export function named(expression: Expression): string {
  const text = printExpression(expression);
  return shortened(expression.kind === 'operation' ? text.replace(/^\((.*)\)$/s, '$1') : text);
}

export function shownValue(value: Value, { type }: Expression): string {
  return shortened(printExpression({ kind: 'literal', value, type }));
}
