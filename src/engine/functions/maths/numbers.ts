import { comparisonType } from '../../types/coercion.ts';
import {
  addExact,
  divideTruncating,
  multiplyExact,
  negateExact,
  remainderExact,
  subtractExact,
  withinPrecision,
} from '../../types/exact.ts';
import {
  BIGINT,
  type DecimalType,
  DOUBLE,
  decimalType,
  INT,
  isFloating,
  MAX_PRECISION,
} from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { scalar, unify } from '../define.ts';
import type { Body, BoundCall } from '../definition.ts';
import { overflowOf } from '../operators/arithmetic.ts';
import { comparable } from '../operators/comparison.ts';
import {
  implicit,
  integer,
  number,
  optional,
  quantity,
  VAGUE,
  VAGUE_ON_TYPE,
  WRONG_TYPE,
} from '../parameters.ts';
import { JavaRandom } from '../../types/java/random.ts';

const FACTORIALS: Exact[] = [1];
for (let n = 1; n <= 20; n++) FACTORIALS.push(multiplyExact(FACTORIALS[n - 1]!, n));

type Share = (part: Exact, buckets: number, whole: Exact) => number;

function widthBucket(share: Share, subtract: (a: Exact, b: Exact) => Exact): Body {
  return (value: Exact, from: Exact, to: Exact, buckets: number) => {
    if (buckets <= 0 || from === to) return null;
    if (from < to ? value < from : value > from) return 0;
    if (from < to ? value >= to : value <= to) return buckets + 1;
    return share(subtract(value, from), buckets, subtract(to, from)) + 1;
  };
}

function bindDecimalModulo(parameters: readonly DecimalType[]): BoundCall {
  const [a, b] = parameters as [DecimalType, DecimalType];
  const returns = decimalType(Math.min(MAX_PRECISION, Math.max(a.precision, b.precision)), a.scale);
  const body = (x: Exact, y: Exact): Exact | null =>
    y === 0 ? null : withinPrecision(remainderExact(addExact(remainderExact(x, y), y), y), returns.precision);
  return { parameters, returns, body };
}

export const numberFunctions = [
  scalar({
    usage: 'abs(number)',
    description: 'The number without its sign.',
    example: ['abs(-3)', '3'],
    takes: [quantity],
    refusals: VAGUE_ON_TYPE,
    bind([value]) {
      if (isFloating(value!.type)) return { parameters: [DOUBLE], returns: DOUBLE, body: Math.abs };
      const returns = value!.type.kind === 'decimal' || value!.type.kind === 'bigint' ? value!.type : INT;
      const overflow = overflowOf(returns);
      return {
        returns,
        body: (exact: Exact) => (exact < 0 ? overflow(negateExact(exact)) : exact),
        onInt64: (a) => BigInt.asIntN(64, a < 0n ? -a : a),
      };
    },
  }),
  scalar({
    usage: 'sign(number)',
    description:
      '1 for a positive number, -1 for a negative one, else 0. An INT for a DECIMAL, otherwise a DOUBLE.',
    example: ['sign(-7)', '-1.0'],
    takes: [{ ...quantity, legacy: true }],
    bind: ([value]) => ({
      returns: value!.type.kind === 'decimal' ? INT : DOUBLE,
      body: (x: Exact) => Number(x > 0) - Number(x < 0),
    }),
  }),
  scalar({
    usage: 'pmod(a, b)',
    description: 'The remainder of a divided by b, with the sign of b.',
    example: ['pmod(-7, 3)', '2'],
    takes: [quantity, quantity],
    refusals: VAGUE,
    bind(args) {
      const returns = unify(args, comparisonType, WRONG_TYPE);
      if (returns.kind === 'decimal') return bindDecimalModulo(comparable(args) as DecimalType[]);
      // Java adds in at least 32 bits.
      const overflow = overflowOf(returns.kind === 'tinyint' || returns.kind === 'smallint' ? INT : returns);
      const narrow = returns.kind === 'float' ? Math.fround : Number;
      const body = isFloating(returns)
        ? (a: number, b: number) => (b === 0 ? null : narrow((a % b) + b) % b)
        : (a: Exact, b: Exact) =>
            b === 0 ? null : remainderExact(overflow(addExact(remainderExact(a, b), b)), b);
      return {
        parameters: [returns, returns],
        returns,
        body,
        onInt64: (a, b) => BigInt.asIntN(64, BigInt.asIntN(64, BigInt.asIntN(64, a % b) + b) % b),
        divides: true,
      };
    },
  }),
  scalar({
    usage: 'factorial(n)',
    description: 'The product of 1 to n; NULL unless n is from 0 to 20.',
    example: ['factorial(5)', '120'],
    takes: [integer],
    returns: BIGINT,
    body: (n: number) => FACTORIALS[n] ?? null,
  }),
  scalar({
    usage: 'width_bucket(value, from, to, buckets)',
    description:
      'Which of so many equal buckets, from 1, holds the value; 0 before the first, and one more after the last.',
    example: ['width_bucket(35, 0, 100, 10)', '4'],
    takes: [number, number, number, integer],
    bind(args) {
      const type = unify(args.slice(0, 3), comparisonType, WRONG_TYPE);
      const body = isFloating(type)
        ? widthBucket(
            (part, buckets, whole) => Math.floor((buckets * Number(part)) / Number(whole)),
            (a, b) => Number(a) - Number(b),
          )
        : widthBucket(
            (part, buckets, whole) => Number(divideTruncating(multiplyExact(part, buckets), whole)),
            subtractExact,
          );
      return { parameters: [type, type, type, INT], returns: INT, body };
    },
  }),
  scalar({
    usage: 'rand([seed])',
    description: "A random number from 0 up to 1. A seed gives Java's sequence for that seed.",
    example: ['rand(3)', '0.731057369148862'],
    takes: [optional(implicit(BIGINT))],
    bind(args, context) {
      let random: JavaRandom | undefined;
      const seeded = (seed: Exact | null): number => (random ??= new JavaRandom(seed ?? 0)).nextDouble();
      return {
        returns: DOUBLE,
        volatile: true,
        takesNulls: true,
        body: args.length > 0 ? seeded : context.random,
      };
    },
  }),
];
