// Checks for BIGINTs past 2^53. Kernels work on those in 64-bit registers and raise no sign, so the sign is the size of
// the numbers in a batch.
import type { Batch } from '../../columns/batch.ts';
import type { Int64Vector, NumericVector, Vector } from '../../columns/vector.ts';
import { WORD_RANGE } from '../../columns/words.ts';
import { picksAsDouble } from '../../functions/operators/exact-comparison.ts';
import { argumentsOf, type Column, columnsIn, type Expression } from '../../plan/expression.ts';
import { INTEGER_LIMITS } from '../../types/parse-number.ts';
import { type IntegralKind, isIntegral } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import type { Note } from '../note.ts';
import { type Check, holds } from './check.ts';
import { howMany, named } from './hit-wording.ts';

const COMPARING = new Set(['=', '<>', '<=>', '<', '<=', '>', '>=', 'in', 'between', 'case']);

/** Cached columns are read by many queries, and are measured once. */
const largestValues = new WeakMap<Vector, number>();

function measure(vector: Int64Vector | NumericVector): number {
  let largest = 0;
  if (vector.kind === 'numeric') {
    const { values } = vector;
    for (let row = 0; row < values.length; row++) largest = Math.max(largest, Math.abs(values[row]!));
    return largest;
  }
  const { words } = vector;
  for (let at = 1; at < words.length; at += 2) {
    const high = words[at]! ^ (words[at]! >> 31);
    if (high > largest) largest = high;
  }
  return (largest + 1) * WORD_RANGE;
}

/** The vector that a column of the batch is, or is picked from. Nothing is copied. */
function sourceOf(batch: Batch, at: number): Vector {
  const slot = batch.peek(at);
  return slot.kind === 'selection' ? slot.source : slot;
}

/** No value of a whole-number expression is farther from 0 than this. */
function boundOf(expression: Expression, vectorFor: (column: Column) => Vector): number {
  if (expression.kind === 'literal') return Math.abs(Number(expression.value));
  if (expression.kind === 'column') {
    const vector = vectorFor(expression);
    if (vector.kind === 'int64' || vector.kind === 'numeric') {
      if (!largestValues.has(vector)) largestValues.set(vector, measure(vector));
      return largestValues.get(vector)!;
    }
  }
  const parts = argumentsOf(expression);
  if (parts.every(({ type }) => isIntegral(type))) {
    const bounds = parts.map((part) => boundOf(part, vectorFor));
    const operator = expression.kind === 'operation' ? expression.operator : expression.kind;
    if (operator === '+' || operator === '-') return bounds.reduce((a, b) => a + b);
    if (operator === '*') return bounds.reduce((a, b) => a * b);
    if (operator === '%' || operator === 'cast') return Math.min(...bounds);
  }
  return Number(INTEGER_LIMITS[expression.type.kind as IntegralKind]);
}

function readsWideColumn(expression: Expression, batch: Batch, columns: readonly Column[]): boolean {
  const read = columnsIn([expression]);
  return columns.some(({ id }, at) => read.has(id) && sourceOf(batch, at).kind === 'int64');
}

/** Whether BIGINT arithmetic on a 64-bit column has operands large enough to overflow. */
export function mayOverflowIn(arithmetic: Expression): Check['wideSign'] {
  if (arithmetic.type.kind !== 'bigint') return undefined;
  return (batch, columns) => {
    const vectorFor = ({ id }: Column): Vector =>
      sourceOf(
        batch,
        columns.findIndex((column) => column.id === id),
      );
    // The margin is for the rounding of the bounds themselves.
    return readsWideColumn(arithmetic, batch, columns) && boundOf(arithmetic, vectorFor) > 2 ** 63 - 2 ** 20;
  };
}

export function losesDigitsAsDouble(value: Exact): boolean {
  return typeof value === 'bigint' && BigInt(Number(value)) !== value;
}

export function comparedAsDoubleNote(opening: string, value: Exact): Note {
  return {
    cause: 'bigint-as-double',
    message: `${opening}: Hive compares a BIGINT with a DOUBLE as two DOUBLEs, so ${value} counts as ${BigInt(Number(value))}, and equals its neighbours. Keep such numbers in BIGINT, DECIMAL or STRING on both sides.`,
  };
}

/** Whether a BIGINT, or text that spells a whole number, changes on becoming a DOUBLE. */
export function isRoundedWhole(value: Value): boolean {
  if (typeof value !== 'string') return losesDigitsAsDouble(value as Exact);
  return /^ *[+-]?\d{16,38} *$/.test(value) && losesDigitsAsDouble(BigInt(value));
}

export function extremeAsDoubleNote(opening: string, name: string, value: Value): Note {
  const whole = BigInt(value as string | bigint);
  return {
    cause: 'bigint-as-double',
    message: `${opening}: ${name} turns its arguments into DOUBLEs if it mixes numbers with text or with a DOUBLE, so ${whole} counts as ${BigInt(Number(whole))}. Cast each argument to BIGINT.`,
  };
}

/** Only a 64-bit column, or something computed, can be past 2^53. */
function mayBeWide(given: Expression): Check['sign'] {
  return (batch, columns) => given.kind !== 'column' || readsWideColumn(given, batch, columns);
}

/** For an argument of `greatest` or `least`. */
function pickedAsDouble(name: string, operand: Expression): Check[] {
  const given = operand.kind === 'cast' && operand.args[0];
  if (!given || !picksAsDouble(name, given.type, operand.type)) return [];
  return [
    {
      condition: holds('loses digits', [given], isRoundedWhole),
      sign: isIntegral(given.type) ? mayBeWide(given) : undefined,
      shown: [given],
      note: (hits) =>
        extremeAsDoubleNote(
          `${named(given)} loses digits in ${howMany(hits, 'row')}`,
          name,
          hits.examples[0]![0]!,
        ),
    },
  ];
}

/** For one side of a comparison or of a join's key. */
export function comparedAsDouble(operand: Expression): Check[] {
  const [given] = argumentsOf(operand);
  if (operand.kind !== 'cast' || operand.type.kind !== 'double' || given!.type.kind !== 'bigint') return [];
  return [
    {
      condition: holds('loses digits', [given!], losesDigitsAsDouble),
      sign: mayBeWide(given!),
      shown: [given!],
      note: (hits) =>
        comparedAsDoubleNote(
          `${named(given!)} loses digits in ${howMany(hits, 'row')}`,
          hits.examples[0]![0] as Exact,
        ),
    },
  ];
}

export function comparisonChecks(expression: Expression): Check[] {
  const name =
    expression.kind === 'call' ? expression.name : expression.kind === 'operation' && expression.operator;
  if (!name) return [];
  // The operation CASE compares nothing, unlike the call that has an operand.
  const compares = COMPARING.has(name) && (name !== 'case' || expression.kind === 'call');
  return argumentsOf(expression).flatMap((operand) =>
    compares ? comparedAsDouble(operand) : pickedAsDouble(name, operand),
  );
}
