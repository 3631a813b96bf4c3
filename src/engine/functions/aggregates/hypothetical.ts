import { valueBytes } from '../../columns/size.ts';
import { casterFor } from '../../types/cast.ts';
import { comparisonType } from '../../types/coercion.ts';
import { comparatorFor } from '../../types/compare.ts';
import { BIGINT, DOUBLE, type HiveType, structType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { identityFor } from '../collections/arrays.ts';
import { aggregate, unify } from '../define.ts';
import {
  type AggregateFunction,
  type Argument,
  ArgumentError,
  type CallContext,
  type Fold,
} from '../definition.ts';
import { anything, repeated, WRONG_TYPE } from '../parameters.ts';

// `rank(5) WITHIN GROUP (ORDER BY x)`: the rank that one more row would have, if its x were 5.

/** The parser gives each key as the hypothetical value, the row's value, DESC and NULLS FIRST. */
const ARGUMENTS_PER_KEY = 4;

interface Key {
  readonly type: HiveType;
  /** Negative if a row with this value comes before the hypothetical one. */
  readonly order: (value: Value) => number;
}

interface Counts {
  rows: number;
  before: number;
  tied: number;
  /** Only for `dense_rank`. */
  readonly keysBefore: Set<Value>;
}

function keyAt(args: readonly Argument[], at: number, { setting }: CallContext): Key {
  const [given, column, descending, nullsFirst] = args.slice(at) as [Argument, Argument, Argument, Argument];
  if (given.constant === undefined) throw new ArgumentError(WRONG_TYPE, 'The value must be a constant', at);
  const type = unify([given, column], comparisonType, WRONG_TYPE);
  const hypothetical = given.constant === null ? null : casterFor(given.type, type)(given.constant);
  const isDescending = descending.constant === true;
  const isNullLargest =
    nullsFirst.constant === null
      ? setting('hive.default.nulls.last')?.toLowerCase() === 'true'
      : nullsFirst.constant === isDescending;
  const compare = comparatorFor(type, isNullLargest ? 'last' : 'first');
  return { type, order: (value) => compare(value, hypothetical) * (isDescending ? -1 : 1) };
}

function counting(keys: readonly Key[], isDense: boolean, result: (counts: Counts) => number): Fold<Counts> {
  const identity = identityFor(structType(keys.map(({ type }) => ({ name: '', type }))));
  let bytes = 0;
  return {
    bytes: () => bytes,
    start: () => ({ rows: 0, before: 0, tied: 0, keysBefore: new Set() }),
    add(counts, ...args: Value[]) {
      const values = keys.map((_, at) => args[at * ARGUMENTS_PER_KEY + 1]!);
      const order = keys.reduce((found, key, at) => found || key.order(values[at]!), 0);
      counts.rows++;
      if (order === 0) counts.tied++;
      if (order < 0) counts.before++;
      if (order < 0 && isDense) {
        const [key, { size }] = [identity(values), counts.keysBefore];
        if (counts.keysBefore.add(key).size > size) bytes += valueBytes(key);
      }
      return counts;
    },
    merge(counts, later) {
      counts.rows += later.rows;
      counts.before += later.before;
      counts.tied += later.tied;
      for (const key of later.keysBefore) counts.keysBefore.add(key);
      return counts;
    },
    result,
  };
}

function hypothetical(
  name: string,
  returns: HiveType,
  sample: string,
  result: (counts: Counts) => number,
): AggregateFunction {
  return aggregate({
    name: `${name} within group`,
    usage: `${name}(value, ...) WITHIN GROUP (ORDER BY key, ...)`,
    description: `The ${name} that a further row would have, with these values for its keys. From Hive 4.`,
    example: [`${name}(3) WITHIN GROUP (ORDER BY x)`, sample],
    takes: [repeated(anything)],
    bind(args, context) {
      const keys = Array.from({ length: args.length / ARGUMENTS_PER_KEY }, (_, at) =>
        keyAt(args, at * ARGUMENTS_PER_KEY, context),
      );
      return {
        parameters: args.map(({ type }, at) =>
          at % ARGUMENTS_PER_KEY === 1 ? keys[(at - 1) / ARGUMENTS_PER_KEY]!.type : type,
        ),
        returns,
        takesNulls: true,
        fold: counting(keys, name === 'dense_rank', result),
      };
    },
  });
}

export const hypotheticalRanks = [
  hypothetical('rank', BIGINT, '4', ({ before }) => before + 1),
  hypothetical('dense_rank', BIGINT, '3', ({ keysBefore }) => keysBefore.size + 1),
  hypothetical('percent_rank', DOUBLE, '0.75', ({ before, rows }) => before / Math.max(1, rows)),
  hypothetical('cume_dist', DOUBLE, '0.8', ({ before, tied, rows }) => (before + tied + 1) / (rows + 1)),
];
