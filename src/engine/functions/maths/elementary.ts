import { DOUBLE } from '../../types/type.ts';
import { scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { asDouble, implicit, optional, VAGUE_ON_COUNT } from '../parameters.ts';

function ofDouble(
  usage: string,
  description: string,
  example: [string, string],
  body: (x: number) => number | null,
): ScalarFunction {
  return scalar({ usage, description, example, takes: [implicit(DOUBLE)], returns: DOUBLE, body });
}

function logarithm(base: number, x: number): number | null {
  return base <= 1 || x <= 0 ? null : Math.log(x) / Math.log(base);
}

const naturalLogarithm = (x: number): number | null => (x <= 0 ? null : Math.log(x));

export const elementaryFunctions = [
  ofDouble('sqrt(x)', 'The square root; NULL if x is negative.', ['sqrt(16)', '4.0'], (x) =>
    x < 0 ? null : Math.sqrt(x),
  ),
  ofDouble('cbrt(x)', 'The cube root.', ['cbrt(27)', '3.0'], Math.cbrt),
  ofDouble('exp(x)', 'e to the power x.', ['exp(0)', '1.0'], Math.exp),
  ofDouble('ln(x)', 'The natural logarithm; NULL unless x is positive.', ['ln(1)', '0.0'], naturalLogarithm),
  ofDouble('log2(x)', 'The logarithm to base 2; NULL unless x is positive.', ['log2(8)', '3.0'], (x) =>
    logarithm(2, x),
  ),
  ofDouble('log10(x)', 'The logarithm to base 10; NULL unless x is positive.', ['log10(1000)', '3.0'], (x) =>
    x <= 0 ? null : Math.log10(x),
  ),
  scalar({
    usage: 'log([base, ]x)',
    description: 'The logarithm to a base above 1, by default e.',
    example: ['log(4, 16)', '2.0'],
    takes: [implicit(DOUBLE), optional(implicit(DOUBLE))],
    bind: (args) => ({ returns: DOUBLE, body: args.length === 1 ? naturalLogarithm : logarithm }),
  }),
  scalar({
    usage: 'pow(x, y)',
    aliases: ['power'],
    description: 'x to the power y.',
    example: ['pow(2, 10)', '1024.0'],
    takes: [asDouble, asDouble],
    refusals: VAGUE_ON_COUNT,
    returns: DOUBLE,
    body: Math.pow,
  }),
  ofDouble('sin(radians)', 'The sine.', ['sin(0)', '0.0'], Math.sin),
  ofDouble('cos(radians)', 'The cosine.', ['cos(0)', '1.0'], Math.cos),
  ofDouble('tan(radians)', 'The tangent.', ['tan(0)', '0.0'], Math.tan),
  ofDouble('sinh(x)', 'The hyperbolic sine. From Hive 4.', ['round(sinh(1), 3)', '1.175'], Math.sinh),
  ofDouble('cosh(x)', 'The hyperbolic cosine. From Hive 4.', ['round(cosh(1), 3)', '1.543'], Math.cosh),
  ofDouble('tanh(x)', 'The hyperbolic tangent. From Hive 4.', ['round(tanh(1), 3)', '0.762'], Math.tanh),
  ofDouble('asin(x)', 'The angle, in radians, whose sine is x.', ['asin(1)', '1.5707963267948966'], (x) =>
    Math.abs(x) <= 1 ? Math.asin(x) : null,
  ),
  ofDouble('acos(x)', 'The angle, in radians, whose cosine is x.', ['acos(1)', '0.0'], (x) =>
    Math.abs(x) <= 1 ? Math.acos(x) : null,
  ),
  ofDouble(
    'atan(x)',
    'The angle, in radians, whose tangent is x.',
    ['atan(1)', '0.7853981633974483'],
    Math.atan,
  ),
  ofDouble(
    'degrees(radians)',
    'The angle in degrees.',
    ['degrees(pi())', '180.0'],
    (x) => (x * 180) / Math.PI,
  ),
  ofDouble(
    'radians(degrees)',
    'The angle in radians.',
    ['radians(90)', '1.5707963267948966'],
    (x) => (x / 180) * Math.PI,
  ),
  scalar({
    usage: 'pi()',
    description: 'The number π.',
    example: ['pi()', '3.141592653589793'],
    takes: [],
    returns: DOUBLE,
    body: () => Math.PI,
  }),
  scalar({
    usage: 'e()',
    description: 'The base of natural logarithms.',
    example: ['e()', '2.718281828459045'],
    takes: [],
    returns: DOUBLE,
    body: () => Math.E,
  }),
];
