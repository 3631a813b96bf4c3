import { casterFor } from '../../types/cast.ts';
import { commonType, comparisonType } from '../../types/coercion.ts';
import { comparatorFor } from '../../types/compare.ts';
import { executionError } from '../../types/error.ts';
import { BOOLEAN, VOID } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar, typesOf, unify } from '../define.ts';
import { type Argument, ArgumentError, type BoundOperator } from '../definition.ts';
import {
  anything,
  condition,
  primitive,
  repeated,
  VAGUE_ON_TYPE,
  WRONG_ARGUMENTS,
  WRONG_TYPE,
} from '../parameters.ts';
import { comparable } from './comparison.ts';
import { exactReaders } from './exact-comparison.ts';

function bindCoalesce(args: readonly Argument[]): BoundOperator {
  const returns = unify(args, commonType, WRONG_TYPE);
  return { operator: 'coalesce', parameters: args.map(() => returns), returns };
}

function bindWhen(args: readonly Argument[]): BoundOperator {
  const isResult = (position: number): boolean => position % 2 === 1 || position === args.length - 1;
  const wrong = args.findIndex(({ type }, position) => !isResult(position) && !condition.accept(type));
  if (wrong >= 0) throw new ArgumentError(WRONG_TYPE, 'WHEN must be followed by a condition', wrong);
  const returns = unify(args, commonType, WRONG_TYPE, isResult);
  return {
    operator: 'case',
    parameters: args.map((_, position) => (isResult(position) ? returns : BOOLEAN)),
    returns,
  };
}

const EXTREME_OF_INT64 = {
  greatest: (a: bigint, b: bigint): bigint => BigInt.asIntN(64, a > b ? a : b),
  least: (a: bigint, b: bigint): bigint => BigInt.asIntN(64, a < b ? a : b),
};

export const conditionalFunctions = [
  scalar({
    name: 'when',
    usage: 'CASE WHEN condition THEN result ... [ELSE result] END',
    description: 'The result after the first condition that is true; NULL if there is none and no ELSE.',
    example: ["CASE WHEN 3 > 5 THEN 'big' WHEN 3 > 1 THEN 'middle' ELSE 'small' END", 'middle'],
    takes: [anything, anything, repeated(anything)],
    bind: bindWhen,
  }),
  scalar({
    name: 'case',
    usage: 'CASE a WHEN value THEN result ... [ELSE result] END',
    description: 'The result after the first value that equals a. NULL equals nothing.',
    example: ["CASE 2 WHEN 1 THEN 'one' WHEN 2 THEN 'two' END", 'two'],
    takes: [anything, anything, anything, repeated(anything)],
    bind(args) {
      const isResult = (position: number): boolean =>
        position > 0 && (position % 2 === 0 || position === args.length - 1);
      const compared = unify(args, comparisonType, WRONG_TYPE, (position) => !isResult(position));
      const returns = unify(args, commonType, WRONG_TYPE, isResult);
      const compare = comparatorFor(compared);
      const body = (operand: Value, ...branches: Value[]): Value => {
        for (let i = 0; operand !== null && i + 1 < branches.length; i += 2) {
          if (compare(operand, branches[i]!) === 0) return branches[i + 1]!;
        }
        return branches.length % 2 === 1 ? branches.at(-1)! : null;
      };
      return {
        parameters: args.map((_, i) => (isResult(i) ? returns : compared)),
        returns,
        takesNulls: true,
        body,
      };
    },
  }),
  scalar({
    usage: 'if(condition, then, otherwise)',
    description: 'The second argument if the condition is true; the third if it is false or NULL.',
    example: ["if(2 > 1, 'yes', 'no')", 'yes'],
    takes: [condition, anything, anything],
    bind: bindWhen,
  }),
  scalar({
    usage: 'coalesce(value, ...)',
    description: 'The first value that is not NULL.',
    example: ['coalesce(NULL, 4, 5)', '4'],
    takes: [anything, repeated(anything)],
    bind: bindCoalesce,
  }),
  scalar({
    usage: 'nvl(value, default)',
    description: 'The value, or the default if it is NULL.',
    example: ["nvl(NULL, 'none')", 'none'],
    takes: [anything, anything],
    bind: bindCoalesce,
  }),
  scalar({
    usage: 'nullif(a, b)',
    description: 'NULL if a equals b, else a.',
    example: ['nullif(0, 0)', 'NULL'],
    takes: [primitive, primitive],
    bind(args) {
      const readers = exactReaders(typesOf(args));
      const given = args.map((argument, i) => readers[i] ?? argument);
      const types = comparable(given);
      const [first, second] = given.map(({ type }, i) => {
        const [read, cast] = [readers[i]?.read, casterFor(type, types[i]!)];
        return (value: Value): Value => {
          const exact = read ? read(value) : value;
          return exact === null ? null : cast(exact);
        };
      });
      const compare = comparatorFor(types[0]!);
      const body = (a: Value, b: Value): Value =>
        a !== null && b !== null && compare(first!(a), second!(b)) === 0 ? null : a;
      return { returns: args[0]!.type, takesNulls: true, body };
    },
  }),
  ...(['greatest', 'least'] as const).map((name) =>
    scalar({
      usage: `${name}(a, b, ...)`,
      description: `The ${name} of the values; NULL if any of them is NULL.`,
      example: [`${name}(3, 9, 5)`, name === 'greatest' ? '9' : '3'],
      takes: [primitive, primitive, repeated(primitive)],
      refusals: VAGUE_ON_TYPE,
      bind(args) {
        const returns = unify(args, comparisonType, WRONG_ARGUMENTS);
        const compare = comparatorFor(returns);
        const sign = name === 'greatest' ? 1 : -1;
        const better = (best: Value, value: Value): Value => (sign * compare(value, best) > 0 ? value : best);
        const body = args.length === 2 ? better : (...values: Value[]) => values.reduce(better);
        const onInt64 = args.length === 2 ? EXTREME_OF_INT64[name] : undefined;
        return { parameters: args.map(() => returns), returns, body, onInt64 };
      },
    }),
  ),
  scalar({
    usage: 'assert_true(condition)',
    description: 'Fails the statement unless the condition is true.',
    example: ['assert_true(1 < 2)', 'NULL'],
    takes: [condition],
    returns: VOID,
    takesNulls: true,
    volatile: true,
    body(holds: boolean | null) {
      if (holds) return null;
      throw executionError('ASSERT_TRUE(): assertion failed.');
    },
  }),
];
