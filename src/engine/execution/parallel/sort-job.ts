// A worker's side of sorting. The engine's is in `sort/shared-sort.ts`.
import { Batch } from '../../columns/batch.ts';
import { gatherIntegers } from '../../columns/take.ts';
import { type NumericVector, numericVector } from '../../columns/vector.ts';
import { radixSort } from '../sort/radix-sort.ts';
import type { JobOpener } from './protocol.ts';

/** Sorts a range, whose columns are its rows' numbers and then their words. Gives the numbers in their new order. */
export async function sortRange(
  range: Batch,
  bits: readonly number[],
  checkpoint: () => Promise<void>,
): Promise<Int32Array> {
  const [rows, ...words] = range.columns().map((vector) => (vector as NumericVector).values as Int32Array);
  const order = await radixSort(
    words.map((values, at) => ({ values, bits: bits[at]! })),
    range.length,
    checkpoint,
  );
  return gatherIntegers(rows!, order);
}

export const openSortJob: JobOpener<readonly number[], undefined> = async (
  { data: bits },
  { checkpoint },
) => {
  // One range at a time, so that the first is not held up by the second.
  let last: Promise<unknown> = Promise.resolve();
  return async ({ batches }) => {
    const sorting = last.then(() => sortRange(batches[0]!, bits, checkpoint));
    last = sorting;
    const rows = await sorting;
    return { data: undefined, batches: [new Batch(rows.length, [numericVector(rows)])] };
  };
};
