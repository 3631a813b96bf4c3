import type { NumericVector } from '../../columns/vector.ts';
import { ascending } from '../../plan/build.ts';
import { positionOf } from '../../plan/columns.ts';
import { type Call, type Expression, literal } from '../../plan/expression.ts';
import { columnsOf, type Shuffle } from '../../plan/plan.ts';
import { bucketOf, combineHashes, hasherFor } from '../../types/hash.ts';
import { INT } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { SpillingSort } from '../spill/spilling-sort.ts';
import { Sorter } from './sorter.ts';

/** A fixed seed, so that a query deals its rows the same way each time. */
const DEAL_SEED = 12345;

function dealer(reducers: number): () => number {
  let state = DEAL_SEED;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * reducers);
  };
}

/** Which of `count` reducers or buckets a row goes to, by the hash of its keys. */
export function hashedPlace(keys: readonly Expression[], count: number, hasherOf = hasherFor): Call {
  const hashers = keys.map(({ type }) => hasherOf(type));
  const body = (...values: Value[]): number => {
    let hash = 0;
    for (let at = 0; at < values.length; at++)
      hash = combineHashes(hash, values[at] === null ? 0 : hashers[at]!(values[at]!));
    return bucketOf(hash, count);
  };
  return { kind: 'call', name: `${hasherOf.name} % ${count}`, args: keys, type: INT, takesNulls: true, body };
}

/** The reducer that a row goes to: by Hive's hash of the keys, or at random if there are none. */
export function reducerOf(keys: readonly Expression[], reducers: number): Expression {
  if (reducers === 1) return literal(0, INT);
  if (keys.length > 0) return hashedPlace(keys, reducers);
  return { kind: 'call', name: 'reducer', args: [], type: INT, body: dealer(reducers), volatile: true };
}

/** One sort, by reducer and then by the keys, gives every reducer's rows in turn. */
export async function* shuffle({ input, distributeBy, sortBy }: Shuffle, run: Run): Batches {
  const { reducers } = run.context;
  const sorter = new Sorter([ascending(reducerOf(distributeBy, reducers)), ...sortBy], columnsOf(input));
  const rows = await new SpillingSort(sorter, run.holdings, 'sort its rows').addAll(run.open(input));
  const position = positionOf(sorter.keys[0]!.expression, sorter.columns);
  let started = 0;
  const startReducersBelow = (count: number): void => {
    for (; started < count; started++) if (run.shapesResult) run.context.startReducer(started);
  };
  for await (const batch of rows.sorted()) {
    const { values } = batch.column(position) as NumericVector;
    for (let start = 0, end = 0; start < batch.length; start = end) {
      while (end < batch.length && values[end] === values[start]) end++;
      startReducersBelow(values[start]! + 1);
      yield sorter.dropKeys(batch).slice(start, end);
    }
  }
  startReducersBelow(reducers);
}
