import type { ArithmeticOperator } from '../functions/definition.ts';
import {
  addExact,
  divideHalfUp,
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

export function decimalArithmetic(
  operator: ArithmeticOperator,
  left: DecimalType,
  right: DecimalType,
  result: DecimalType,
): ExactOperator {
  if (operator === '/') {
    const shift = result.scale + right.scale - left.scale;
    const [up, down] = [Math.max(shift, 0), Math.max(-shift, 0)];
    return (a, b) => withinPrecision(divideHalfUp(rescale(a, 0, up), rescale(b, 0, down)), result.precision);
  }
  const operate = OPERATIONS[operator];
  const scale = naturalScale(operator, left, right);
  const [leftShift, rightShift] = operator === '*' ? [0, 0] : [scale - left.scale, scale - right.scale];
  return (a, b) => {
    const exact = operate(rescale(a, 0, leftShift), rescale(b, 0, rightShift));
    return withinPrecision(rescale(exact, scale, result.scale), result.precision);
  };
}
