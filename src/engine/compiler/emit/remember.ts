import {
  argumentsOf,
  type Column,
  columnsIn,
  type Expression,
  isVolatile,
  type Operation,
} from '../../plan/expression.ts';
import { MICROS_PER_SECOND, SECONDS_PER_DAY } from '../../types/moment.ts';
import { type DecimalType, isDateOrTimestamp, isPrimitive, isText } from '../../types/type.ts';
import { quotientShift } from '../exact-arithmetic.ts';
import { Memo } from '../memo.ts';
import type { Source } from '../source.ts';
import { declareResult, type Operand, receive, SAFE_DIGITS, valueOrNull } from './operand.ts';

// Memoises slow expressions, whose inputs repeat: a table holds few distinct days, prices or pairs of labels.

const MOST_KEYS = 3;
const MICROS_PER_DAY = MICROS_PER_SECOND * SECONDS_PER_DAY;
/** Longer texts are not kept, which bounds what a memo holds. */
export const LONGEST_TEXT = 200;
const MIX = 0x9e3779b1 | 0;

/** Functions that are faster to call than to look up in a memo. */
const QUICK_FUNCTIONS = new Set([
  'abs',
  'negative',
  'sign',
  'sqrt',
  'div',
  'pmod',
  'floor',
  'ceil',
  '&',
  '|',
  '^',
  '~',
]);

/** Whether a division of decimals may need more digits than a double has. */
function isWideQuotient({ operator, args, type }: Operation): boolean {
  if (operator !== '/' || type.kind !== 'decimal') return false;
  const [left, right] = args.map((argument) => argument.type) as [DecimalType, DecimalType];
  return left.precision + quotientShift(left, right, type) > SAFE_DIGITS;
}

function isSlow(expression: Expression): boolean {
  if (expression.kind === 'call')
    return (
      !QUICK_FUNCTIONS.has(expression.name) &&
      !(expression.name === 'round' && expression.type.kind === 'decimal')
    );
  if (expression.kind === 'operation') return isWideQuotient(expression);
  if (expression.kind !== 'cast') return false;
  const types = [expression.args[0].type, expression.type];
  return !types.every(isText) && types.some((type) => isText(type) || isDateOrTimestamp(type));
}

/**
 * The key columns for a memo of an expression; undefined unless some slow part of it reads all of its columns. A
 * part that reads fewer gets a memo of its own, and one that `isKnown` costs nothing.
 */
export function keyColumnsOf(
  expression: Expression,
  isKnown: (part: Expression) => boolean,
): Column[] | undefined {
  if (!isPrimitive(expression.type) || expression.type.kind === 'binary') return undefined;
  const columns = columnsIn([expression]);
  const hasSlowPart = (part: Expression): boolean =>
    !isKnown(part) &&
    (isSlow(part) ? columnsIn([part]).size === columns.size : argumentsOf(part).some(hasSlowPart));
  return columns.size > 0 && columns.size <= MOST_KEYS && hasSlowPart(expression) && !isVolatile(expression)
    ? [...columns.values()]
    : undefined;
}

const MATHS = new Set(['round', 'ln', 'log', 'log2', 'log10', 'exp', 'pow', 'sin', 'cos', 'tan']);

/** Whether the only slow parts of an expression are functions of doubles. */
function isMaths(expression: Expression): boolean {
  const isOwn = expression.kind === 'call' && MATHS.has(expression.name);
  return (isOwn || !isSlow(expression)) && argumentsOf(expression).every(isMaths);
}

/** A memo key: code for a number that stands for a column's value in row `i`. */
export interface Key {
  readonly number: string;
  readonly isWhole: boolean;
  /** The dictionary that the number indexes, if it is a code. */
  readonly list?: string;
}

/** Emits an expression so that it is computed only for a row whose keys are not in the memo. */
export function emitRemembered(
  source: Source,
  expression: Expression,
  keys: readonly Key[],
  emit: () => Operand,
): Operand {
  const { type } = expression;
  const memo = source.constant(new Memo(keys.length, isMaths(expression)));
  const [known, answers, shift, isOn] = Array.from({ length: 4 }, () => source.freshName());
  const lists = keys.flatMap(({ list }) => list ?? []);
  source.prepare(
    `const { keys: ${known}, answers: ${answers}, shift: ${shift}, isOn: ${isOn} } = ${memo}.open(${['length', ...lists].join(', ')});`,
  );
  const numbers = keys.map(({ number }) => source.define(number));
  const hash = numbers.reduce(
    (mixed, number, at) =>
      `Math.imul(${mixed} ^ (${number}${keys[at]!.isWhole ? '' : ' * 1021.37'}), ${MIX})`,
    '0',
  );
  const slot = source.define(`${isOn} ? ${hash} >>> ${shift} | 0 : 0`);
  const cells = numbers.map((_, at) => `${known}[(Math.imul(${slot}, ${keys.length}) + ${at}) | 0]`);
  const result = declareResult(source, type);
  const isThere = [isOn, ...cells.map((cell, at) => `${cell} === ${numbers[at]}`)].join(' && ');
  source.line(`if (${isThere}) ${receive(result, `${answers}[${slot}]`)} else {`);
  const computed = emit();
  source.line(`${result.value} = ${computed.value}; ${result.isNull} = ${computed.isNull};`);
  source.line(`if (${isOn}) { ${memo}.misses++;`);
  if (isText(type)) source.line(`if (${result.isNull} || ${result.value}.length <= ${LONGEST_TEXT})`);
  const keep = cells.map((cell, at) => `${cell} = ${numbers[at]};`).join(' ');
  source.line(`{ ${keep} ${answers}[${slot}] = ${valueOrNull(result)}; } } }`);
  return result;
}

function involvesText(expression: Expression): boolean {
  return isText(expression.type) || argumentsOf(expression).some(involvesText);
}

/** Whether to cache only the last row's answer. Adjacent rows often share a timestamp that never comes again. */
export function comesInRuns(expression: Expression, [column, other]: readonly Column[]): boolean {
  return column!.type.kind === 'timestamp' && !other && !involvesText(expression);
}

/** Whether times of this resolution repeat enough for a memo to beat a few calendar sums. */
export function isCoarse(resolution: number): boolean {
  return resolution >= MICROS_PER_DAY;
}

/** How finely an expression tells a column's values apart: `to_date(t)` is the same all day. */
export function resolutionOf(expression: Expression, column: Column): number {
  if (expression.kind === 'column') return expression.id === column.id ? 1 : Infinity;
  const isDay =
    expression.kind === 'cast' && expression.type.kind === 'date' && column.type.kind === 'timestamp';
  const own = expression.kind === 'call' ? expression.resolution : isDay ? MICROS_PER_DAY : undefined;
  return argumentsOf(expression).reduce((finest, argument, at) => {
    const isCoarsened = own && at === 0 && argument.kind === 'column' && argument.id === column.id;
    return Math.min(finest, isCoarsened ? own : resolutionOf(argument, column));
  }, Infinity);
}

/** Emits an expression so that it is computed only for a row whose key differs from the last row's. */
export function emitOncePerRun(source: Source, { type }: Expression, key: Key, emit: () => Operand): Operand {
  const result = declareResult(source, type, undefined, 'kernel');
  const last = source.variable('NaN', 'kernel');
  const current = source.define(key.number);
  source.line(`if (${current} !== ${last}) { ${last} = ${current};`);
  const { value, isNull } = emit();
  source.line(`${result.value} = ${value}; ${result.isNull} = ${isNull}; }`);
  return result;
}
