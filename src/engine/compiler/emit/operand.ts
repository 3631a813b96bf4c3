import { storageFor } from '../../columns/vector.ts';
import type { Expression } from '../../plan/expression.ts';
import { type Sign, signs } from '../../types/signs.ts';
import { type HiveType, TYPE_TRAITS } from '../../types/type.ts';
import type { Lifetime, Source } from '../source.ts';

/** The code for one row's value. Each part is cheap enough to be written more than once. */
export interface Operand {
  /** Code for the value. For NULL it gives 0, false or null: safe for an operator, but not to pass to a function. */
  readonly value: string;
  readonly isNull: string;
  /** Whether the value may be a `bigint`. */
  readonly wide: boolean;
  /** Whether `value` is always `false` for NULL, as in a stored column, so that a filter needs no NULL test. */
  readonly isFalseIfNull?: boolean;
}

export const NEVER = 'false';

/** Writes the statements that compute an expression for row `i`. */
export interface Emitter {
  readonly source: Source;
  emit(expression: Expression): Operand;
  /** Code that tells whether the expression is NULL. It makes no value where it need not. */
  nullTest(expression: Expression): string;
  /** Whether the expression's text lies in bytes, so that `emitBytes` costs less than `emit`. */
  isBytes(expression: Expression): boolean;
  /** For text: an operand whose value is a `Utf8Text`. */
  emitBytes(expression: Expression): Operand;
  /** Whether the expression's values lie in 64 bits, so that `emitInt64` costs less than `emit`. */
  isInt64(expression: Expression): boolean;
  /** For a BIGINT or DECIMAL: an operand whose value is always a `bigint`, which engines keep in a register. */
  emitInt64(expression: Expression): Operand;
}

export function anyNull(operands: readonly Operand[]): string {
  const tests = operands.map(({ isNull }) => isNull).filter((test) => test !== NEVER);
  return tests.length > 1 ? `(${tests.join(' || ')})` : (tests[0] ?? NEVER);
}

/** Code for the test that WHERE and WHEN make: true, and not NULL. */
export function isTrue({ value, isNull, isFalseIfNull }: Operand): string {
  return isNull === NEVER || isFalseIfNull ? value : `(!${isNull} && ${value})`;
}

/** Code for the value as a function's argument, with `null` for NULL. */
export function valueOrNull({ value, isNull }: Operand): string {
  return isNull === NEVER ? value : `(${isNull} ? null : ${value})`;
}

/** Tests that no operand is a `bigint`. */
export function narrowTests(operands: readonly Operand[]): string[] {
  return operands.filter(({ wide }) => wide).map(({ value }) => `typeof ${value} === 'number'`);
}

/** Any number of up to 15 digits is below 2^53. */
export const SAFE_DIGITS = 15;

export function mayBeWide(type: HiveType): boolean {
  if (type.kind === 'decimal') return type.precision > SAFE_DIGITS;
  return TYPE_TRAITS[type.kind].wide !== undefined;
}

/** A value and its NULL flag in separate variables, so that a number is never boxed. */
export function declareResult(
  source: Source,
  type: HiveType,
  isNull: string = NEVER,
  lifetime?: Lifetime,
): Operand {
  const blank = type.kind === 'boolean' ? 'false' : storageFor(type) ? '0' : 'null';
  return {
    value: source.variable(blank, lifetime),
    isNull: source.variable(isNull, lifetime),
    wide: mayBeWide(type),
  };
}

/** A statement that stores what a function returns, which may be NULL, in a declared result. */
export function receive(result: Operand, call: string, ifNull = ''): string {
  return `{ const returned = ${call}; if (returned === null) { ${result.isNull} = true; ${ifNull} } else ${result.value} = returned; }`;
}

/** A statement for a rare path, which moves a counter of `signs`. */
export function raise(source: Source, sign: Sign): string {
  return `${source.rareCallee(signs)}.${sign}++;`;
}

/** Calls a function unless `isNull` holds. */
export function emitGuardedCall(source: Source, type: HiveType, isNull: string, call: string): Operand {
  const result = declareResult(source, type, isNull);
  source.line(`if (!${result.isNull}) ${receive(result, call, raise(source, 'noValue'))}`);
  return result;
}
