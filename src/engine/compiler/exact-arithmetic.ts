import type { ArithmeticOperator } from '../functions/definition.ts';
import {
  addExact,
  divideHalfUp,
  divideWide,
  exactOf,
  multiplyExact,
  remainderExact,
  rescale,
  subtractExact,
  withinPrecision,
  wrapToBigint,
} from '../types/exact.ts';
import type { DecimalType } from '../types/type.ts';
import type { Exact } from '../types/value.ts';

/** The general form of an operator, right for values of any size. The divisor is never zero. */
export type ExactOperator = (a: Exact, b: Exact) => Exact | null;

const OPERATIONS = {
  '+': addExact,
  '-': subtractExact,
  '*': multiplyExact,
  '/': divideHalfUp,
  '%': remainderExact,
};

export function bigintArithmetic(operator: ArithmeticOperator): ExactOperator {
  const operate = OPERATIONS[operator];
  return (a, b) => wrapToBigint(operate(a, b));
}

/** The scale at which a sum, difference, product or remainder is exact. */
export function naturalScale(operator: ArithmeticOperator, left: DecimalType, right: DecimalType): number {
  return operator === '*' ? left.scale + right.scale : Math.max(left.scale, right.scale);
}

/** The places by which a dividend moves to the left, so that a whole quotient has the result's scale. */
export function quotientShift(left: DecimalType, right: DecimalType, result: DecimalType): number {
  return result.scale + right.scale - left.scale;
}

export function decimalArithmetic(
  operator: ArithmeticOperator,
  left: DecimalType,
  right: DecimalType,
  result: DecimalType,
): ExactOperator {
  if (operator === '/') {
    const shift = quotientShift(left, right, result);
    const [up, down, bound] = [shift, -shift, result.precision].map(
      (places) => 10n ** BigInt(Math.max(places, 0)),
    ) as [bigint, bigint, bigint];
    const leastBound = -bound;
    // Kernels divide small values themselves, so this goes to `bigint`s at once.
    return (a, b) => {
      const quotient = divideWide(BigInt(a) * up, shift < 0 ? BigInt(b) * down : BigInt(b));
      return quotient < bound && quotient > leastBound ? exactOf(quotient) : null;
    };
  }
  const operate = OPERATIONS[operator];
  const scale = naturalScale(operator, left, right);
  const [leftShift, rightShift] = operator === '*' ? [0, 0] : [scale - left.scale, scale - right.scale];
  return (a, b) => {
    const exact = operate(rescale(a, 0, leftShift), rescale(b, 0, rightShift));
    return withinPrecision(rescale(exact, scale, result.scale), result.precision);
  };
}
