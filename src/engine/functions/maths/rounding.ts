import { doubleToBigint } from '../../types/cast.ts';
import {
  addExact,
  decimalToDouble,
  divideHalfEven,
  divideHalfUp,
  divideTruncating,
  powerOfTen,
  type Rounding,
  remainderExact,
  rescale,
  withinPrecision,
} from '../../types/exact.ts';
import { scaleDouble } from '../../types/parse-number.ts';
import {
  BIGINT,
  type DecimalType,
  DOUBLE,
  decimalType,
  INT,
  isIntegral,
  MAX_PRECISION,
} from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { type Implementation, type Manual, scalar } from '../define.ts';
import type { Argument, BoundCall, ScalarFunction } from '../definition.ts';
import { overflowOf } from '../operators/arithmetic.ts';
import { integer, optional, quantity, VAGUE_ON_COUNT } from '../parameters.ts';

/** Rounding further from the point than this changes nothing more, in any type. */
const FARTHEST_PLACE = 350;

function nearPlace(places: number): number {
  return Math.max(-FARTHEST_PLACE, Math.min(FARTHEST_PLACE, places));
}

export function roundDouble(value: number, places: number, round: Rounding = divideHalfUp): number {
  if (!Number.isFinite(value)) return value;
  const unscaled = scaleDouble(value, places, round);
  return places >= 0 ? decimalToDouble(unscaled, places) : Number(rescale(unscaled, places, 0));
}

function roundedType({ precision, scale }: DecimalType, places: number): DecimalType {
  const kept = Math.max(0, Math.min(places, MAX_PRECISION));
  return decimalType(Math.min(MAX_PRECISION, precision - scale + Number(places < scale) + kept), kept);
}

function bindRounding(
  [value, given]: readonly Argument[],
  round: Rounding,
  decimalResult?: DecimalType,
): Implementation<BoundCall> {
  const { type } = value!;
  const roundExact = (unscaled: Exact, from: number, places: number, to: number): Exact =>
    places >= from
      ? rescale(unscaled, from, to)
      : rescale(rescale(unscaled, from, places, round), places, to);
  if (type.kind === 'decimal') {
    const returns = decimalResult ?? roundedType(type, given ? Number(given.constant ?? type.scale) : 0);
    const body = (unscaled: Exact, places = 0): Exact | null =>
      withinPrecision(roundExact(unscaled, type.scale, nearPlace(places), returns.scale), returns.precision);
    return { returns, body };
  }
  if (isIntegral(type)) {
    const overflow = overflowOf(type);
    return {
      returns: type,
      body: (whole: Exact, places = 0) => overflow(roundExact(whole, 0, nearPlace(places), 0)),
    };
  }
  const body = (double: number, places = 0): number => roundDouble(double, nearPlace(places), round);
  return {
    returns: type,
    body: type.kind === 'float' ? (float: number, places?: number) => Math.fround(body(float, places)) : body,
  };
}

/** Unlike `round`, `trunc` takes NULL places as 0, and gives every DECIMAL 18 places. */
export function bindNumberTruncation(args: readonly Argument[]): BoundCall {
  const { returns, body } = bindRounding(args, divideTruncating, decimalType(MAX_PRECISION, 18));
  return {
    parameters: args.map(({ type }, position) => (position === 0 ? type : INT)),
    returns,
    takesNulls: true,
    body: (value, places?: number | null) => (value === null ? null : body(value, (places ?? 0) as never)),
  };
}

function toWhole(manual: Manual, direction: 1 | -1, round: (value: number) => number): ScalarFunction {
  return scalar({
    ...manual,
    takes: [quantity],
    refusals: VAGUE_ON_COUNT,
    bind([value]) {
      const { type } = value!;
      if (type.kind !== 'decimal')
        return {
          parameters: [DOUBLE],
          returns: BIGINT,
          body: (double: number) => doubleToBigint(round(double)),
        };
      const unit = powerOfTen(type.scale);
      const body = (unscaled: Exact): Exact =>
        addExact(
          divideTruncating(unscaled, unit),
          Number(remainderExact(unscaled, unit)) * direction > 0 ? direction : 0,
        );
      return { returns: decimalType(Math.min(MAX_PRECISION, type.precision - type.scale + 1), 0), body };
    },
  });
}

export const roundingFunctions = [
  scalar({
    usage: 'round(number[, places])',
    description:
      'Rounds to so many decimal places, a half away from zero. Negative places round to tens, hundreds and so on.',
    example: ['round(2.345, 2), round(1250, -2)', '2.35\t1300'],
    takes: [quantity, optional(integer)],
    bind: (args) => bindRounding(args, divideHalfUp),
  }),
  scalar({
    usage: 'bround(number[, places])',
    description: "As round, but a half goes to the even neighbour: bankers' rounding.",
    example: ['bround(2.5), bround(3.5)', '2\t4'],
    takes: [quantity, optional(integer)],
    bind: (args) => bindRounding(args, divideHalfEven),
  }),
  toWhole(
    {
      usage: 'floor(number)',
      description: 'The greatest whole number that is not above it.',
      example: ['floor(-1.5)', '-2'],
    },
    -1,
    Math.floor,
  ),
  toWhole(
    {
      usage: 'ceil(number)',
      aliases: ['ceiling'],
      description: 'The least whole number that is not below it.',
      example: ['ceil(1.2)', '2'],
    },
    1,
    Math.ceil,
  ),
];
