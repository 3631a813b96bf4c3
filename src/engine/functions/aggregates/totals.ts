import { comparatorFor } from '../../types/compare.ts';
import { addExact, divideHalfUp, rescale, withinPrecision, wrapToBigint } from '../../types/exact.ts';
import { parseDouble } from '../../types/parse-number.ts';
import { signs } from '../../types/signs.ts';
import {
  BIGINT,
  type HiveType,
  DOUBLE,
  decimalType,
  isIntegral,
  isText,
  MAX_PRECISION,
} from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { aggregate, type Implementation } from '../define.ts';
import type { BoundAggregate, Fold } from '../definition.ts';
import { anything, asDouble, either, matching, repeated } from '../parameters.ts';

/** A fold whose state is one value of the input's kind, NULL until the first row. */
function reducing<T extends Value>(
  combine: (a: T, b: T) => T,
  finish: (total: T) => Value = (total) => total,
): Fold<T | null> {
  return {
    start: () => null,
    add: (total, value: T) => (total === null ? value : combine(total, value)),
    merge: (total, later) => (total === null || later === null ? (total ?? later) : combine(total, later)),
    result: (total) => (total === null ? null : finish(total)),
  };
}

function averaging<T extends Exact>(
  add: (a: T, b: T) => T,
  divide: (sum: T, count: number) => Value,
): Fold<{ sum: T; count: number }> {
  return {
    start: () => ({ sum: 0 as T, count: 0 }),
    add(state, value: T) {
      state.sum = add(state.sum, value);
      state.count++;
      return state;
    },
    merge: (state, later) => ({ sum: add(state.sum, later.sum), count: state.count + later.count }),
    result: ({ sum, count }) => (count === 0 ? null : divide(sum, count)),
  };
}

const addDoubles = (a: number, b: number): number => a + b;

export const counting: Fold<number> = {
  start: () => 0,
  add: (count) => count + 1,
  merge: addDoubles,
  result: (count) => count,
};

export function bindAverage(type: HiveType): Implementation<BoundAggregate> {
  if (type.kind !== 'decimal')
    return { returns: DOUBLE, fold: averaging(addDoubles, (sum, count) => sum / count) };
  const { precision, scale } = type;
  const extra = Math.min(4, MAX_PRECISION - precision);
  const returns = decimalType(precision + extra, scale + extra);
  const divide = (sum: Exact, count: number): Value =>
    divideHalfUp(rescale(sum, scale, returns.scale), count);
  return { returns, fold: averaging(addExact, divide) };
}

const summand = either(
  matching('a number', (type) => isIntegral(type) || type.kind === 'decimal' || isText(type)),
  asDouble,
);

function noNumber(): number {
  signs.noValue++;
  return 0;
}

/** To `sum`, text that is no number is 0. Hive 3 divides that sum by the count for `avg`. */
function convertingText(type: HiveType): Pick<BoundAggregate, 'parameters' | 'conversion'> {
  if (!isText(type)) return { parameters: [type.kind === 'decimal' ? type : DOUBLE] };
  return {
    parameters: [DOUBLE],
    conversion: { name: 'number_or_zero', body: (text: string) => parseDouble(text) ?? noNumber() },
  };
}

export function bindTotal(type: HiveType): Implementation<BoundAggregate> {
  if (isIntegral(type)) return { returns: BIGINT, fold: reducing(addExact, wrapToBigint) };
  if (type.kind !== 'decimal')
    return { ...convertingText(type), returns: DOUBLE, fold: reducing(addDoubles) };
  const returns = decimalType(Math.min(MAX_PRECISION, type.precision + 10), type.scale);
  return { returns, fold: reducing(addExact, (sum) => withinPrecision(sum, returns.precision)) };
}

export const totals = [
  aggregate({
    usage: 'count(* | [DISTINCT] value, ...)',
    description: 'The number of rows, or of rows in which no value is NULL.',
    example: ['count(*), count(DISTINCT x)', '4\t3'],
    takes: [repeated(anything)],
    returns: BIGINT,
    fold: counting,
  }),
  aggregate({
    usage: 'sum([DISTINCT] number)',
    description:
      'The total of the values that are not NULL; NULL if there are none. Text that is no number counts as 0.',
    example: ['sum(x)', '10'],
    takes: [summand],
    bind: ([value]) => bindTotal(value!.type),
  }),
  aggregate({
    usage: 'avg([DISTINCT] number)',
    description: 'The mean of the values that are not NULL. Text that is no number counts as 0.',
    example: ['avg(x)', '2.5'],
    takes: [summand],
    bind: ([value]) => ({ ...convertingText(value!.type), ...bindAverage(value!.type) }),
  }),
  ...(['min', 'max'] as const).map((name) =>
    aggregate({
      usage: `${name}(value)`,
      description: `The ${name === 'min' ? 'least' : 'greatest'} value that is not NULL.`,
      example: [`${name}(x)`, name === 'min' ? '1' : '5'],
      takes: [matching('a value that can be ordered', ({ kind }) => kind !== 'map')],
      bind([value]) {
        const compare = comparatorFor(value!.type, name === 'min' ? 'last' : 'first');
        const sign = name === 'max' ? 1 : -1;
        return {
          returns: value!.type,
          fold: reducing<Value>((best, next) => (sign * compare(next, best) > 0 ? next : best)),
        };
      },
    }),
  ),
];
