import { asDecimalType, comparisonType } from '../../types/coercion.ts';
import { comparatorFor } from '../../types/compare.ts';
import { BOOLEAN, decimalType, type HiveType, isNumeric, isText, STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar, typesOf, unify } from '../define.ts';
import type { Argument, ComparisonOperator, ScalarFunction } from '../definition.ts';
import { anything, repeated, WRONG_ARGUMENTS } from '../parameters.ts';

/** The types in which operands are compared, with no cast where none is needed. */
export function comparable(args: readonly Argument[]): HiveType[] {
  const common = unify(args, comparisonType, WRONG_ARGUMENTS);
  const types = typesOf(args);
  if (common.kind !== 'decimal') return types.map((type) => (isText(common) && isText(type) ? type : common));
  // Each keeps all its digits, even if that takes more than 38.
  const decimals = types.map(asDecimalType);
  const scale = decimals.reduce((most, type) => Math.max(most, type.scale), 0);
  return decimals.map((type) => decimalType(type.precision - type.scale + scale, scale));
}

function comparison(
  operator: ComparisonOperator,
  description: string,
  example: [string, string],
  aliases?: string[],
): ScalarFunction {
  return scalar({
    name: operator,
    aliases,
    usage: `a ${operator} b`,
    description,
    example,
    takes: [anything, anything],
    bind: (args) => ({ operator, parameters: comparable(args), returns: BOOLEAN }),
  });
}

export const comparisonOperators = [
  comparison(
    '=',
    'Whether a equals b; NULL if either is NULL. Text beside a number is read as a number.',
    ["'1.0' = 1", 'true'],
    ['=='],
  ),
  comparison('<>', 'Whether a differs from b; NULL if either is NULL.', ['1 <> NULL', 'NULL'], ['!=']),
  comparison('<=>', 'Whether a equals b, where NULL equals NULL and nothing else.', [
    'NULL <=> NULL',
    'true',
  ]),
  comparison('<', 'Whether a is less than b. Two texts are compared letter by letter.', [
    "'10' < '9'",
    'true',
  ]),
  comparison('<=', 'Whether a is at most b.', ['2 <= 2', 'true']),
  comparison('>', 'Whether a is greater than b.', ['2 > 3', 'false']),
  comparison('>=', 'Whether a is at least b.', ['3 >= 2', 'true']),
  scalar({
    name: 'in',
    usage: 'a IN (value, ...)',
    description:
      'Whether a equals one of the values; NULL if it does not and one of them is NULL. Unlike =, it compares numbers with text as text.',
    example: ['2 IN (1, 2, 3)', 'true'],
    takes: [anything, anything, repeated(anything)],
    bind(args) {
      const types = typesOf(args);
      const parameters =
        types.some(isText) && types.some(isNumeric) ? types.map(() => STRING) : comparable(args);
      return { operator: 'in', parameters, returns: BOOLEAN };
    },
  }),
  scalar({
    name: 'between',
    usage: 'a BETWEEN low AND high',
    description: 'Whether a lies from low to high, both included.',
    example: ['5 BETWEEN 1 AND 5', 'true'],
    takes: [anything, anything, anything],
    bind(args) {
      const parameters = comparable(args);
      const compare = comparatorFor(parameters[0]!);
      const body = (value: Value, low: Value, high: Value): Value => {
        if (value === null) return null;
        if (compare(value, low) < 0 || (high !== null && compare(value, high) > 0)) return false;
        return low === null || high === null ? null : true;
      };
      return { parameters, returns: BOOLEAN, takesNulls: true, body };
    },
  }),
];
