import { exactOf } from '../../types/exact.ts';
import { BIGINT, INT, SMALLINT, TINYINT } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { type Manual, scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { implicit } from '../parameters.ts';
import { bindArithmetic } from './arithmetic.ts';

const whole = implicit(TINYINT, SMALLINT, INT, BIGINT);
const WORD = 2 ** 32;

/** Applies a 32-bit operation to each half of two BIGINTs. */
function byHalves(operate: (a: number, b: number) => number): (a: Exact, b: Exact) => Exact {
  const high = (value: Exact): number =>
    typeof value === 'number' ? Math.floor(value / WORD) : Number(value >> 32n);
  const low = (value: Exact): number =>
    typeof value === 'number' ? value : Number(BigInt.asIntN(32, value));
  return (a, b) => {
    const upper = operate(high(a), high(b));
    const lower = operate(low(a), low(b)) >>> 0;
    const value = upper * WORD + lower;
    return Number.isSafeInteger(value) ? value : (BigInt(upper) << 32n) + BigInt(lower);
  };
}

function bitwise(
  name: string,
  meaning: string,
  result: string,
  operate: (a: number, b: number) => number,
  onInt64: (a: bigint, b: bigint) => bigint,
): ScalarFunction {
  return scalar({
    name,
    usage: `a ${name} b`,
    description: `The bits that are set in ${meaning}.`,
    example: [`12 ${name} 10`, result],
    takes: [whole, whole],
    bind(args) {
      const { parameters, returns } = bindArithmetic('+', args);
      return {
        parameters,
        returns,
        body: returns.kind === 'bigint' ? byHalves(operate) : operate,
        onInt64,
      };
    },
  });
}

function shift(
  manual: Manual,
  narrow: (a: number, bits: number) => number,
  wide: (a: bigint, bits: bigint) => bigint,
): ScalarFunction {
  const shiftBigint = (a: Exact, bits: number): Exact =>
    exactOf(BigInt.asIntN(64, wide(BigInt(a), BigInt(bits & 63))));
  return scalar({
    ...manual,
    takes: [implicit(INT, BIGINT), implicit(INT)],
    bind: ([a]) => ({ returns: a!.type, body: a!.type.kind === 'bigint' ? shiftBigint : narrow }),
  });
}

const invertBigint = byHalves((a) => ~a);

export const bitOperators = [
  bitwise(
    '&',
    'both a and b',
    '8',
    (a, b) => a & b,
    (a, b) => BigInt.asIntN(64, a & b),
  ),
  bitwise(
    '|',
    'a, b or both',
    '14',
    (a, b) => a | b,
    (a, b) => BigInt.asIntN(64, a | b),
  ),
  bitwise(
    '^',
    'exactly one of a and b',
    '6',
    (a, b) => a ^ b,
    (a, b) => BigInt.asIntN(64, a ^ b),
  ),
  scalar({
    name: '~',
    usage: '~a',
    description: 'Flips every bit.',
    example: ['~5', '-6'],
    takes: [whole],
    bind: ([a]) => ({ returns: a!.type, body: (value: Exact) => invertBigint(value, 0) }),
  }),
  shift(
    {
      usage: 'shiftleft(a, bits)',
      description: 'Moves the bits to the left.',
      example: ['shiftleft(3, 2)', '12'],
    },
    (a, bits) => a << bits,
    (a, bits) => a << bits,
  ),
  shift(
    {
      usage: 'shiftright(a, bits)',
      description: 'Moves the bits to the right, keeping the sign.',
      example: ['shiftright(-12, 2)', '-3'],
    },
    (a, bits) => a >> bits,
    (a, bits) => a >> bits,
  ),
  shift(
    {
      usage: 'shiftrightunsigned(a, bits)',
      description: 'Moves the bits to the right, filling with zeros.',
      example: ['shiftrightunsigned(-1, 28)', '15'],
    },
    (a, bits) => (a >>> bits) | 0,
    (a, bits) => BigInt.asUintN(64, a) >> bits,
  ),
];
