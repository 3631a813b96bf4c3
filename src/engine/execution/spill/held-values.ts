import { Batch } from '../../columns/batch.ts';
import { integerBounds } from '../../columns/integers.ts';
import { withRoom } from '../../columns/scratch.ts';
import { type NumericVector, valuesOf, type Vector, vectorOf } from '../../columns/vector.ts';
import type { BoundAggregate } from '../../functions/definition.ts';
import { DOUBLE } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Batches, Checkpoint } from '../context.ts';

/** A value and its group, and then the value's place among those of its group. */
const BYTES_PER_ROW = 20;

/** Results are made for about this many collected values at a time, so that Stop is heard. */
export const VALUES_AT_ONCE = 1 << 17;

/** The groups of rows that carry them as their last column. */
export function groupsOf(rows: Batch): Int32Array {
  return (rows.column(rows.width - 1) as NumericVector).values as Int32Array;
}

function asNumbers(vector: Vector): NumericVector {
  if (vector.kind === 'numeric') return vector;
  const doubles = valuesOf(vector).map((value) => (value === null ? null : Number(value)));
  return vectorOf(DOUBLE, doubles) as NumericVector;
}

function countValues({ nulls }: NumericVector, groups: Int32Array, counts: Int32Array): void {
  for (let row = 0; row < groups.length; row++) counts[groups[row]!]! += nulls === null ? 1 : 1 - nulls[row]!;
}

function scatter(
  { values, nulls }: NumericVector,
  groups: Int32Array,
  places: Int32Array,
  all: Float64Array,
): void {
  for (let row = 0; row < groups.length; row++)
    if (nulls === null || nulls[row] === 0) all[places[groups[row]!]!++] = values[row]!;
}

/** The values of a percentile, held in the batches that brought them until they are laid out group by group. */
export class HeldValues {
  bytes = 0;
  readonly #batches: Batch[] = [];
  #counts = new Int32Array(0);

  /** The most values that a group has. */
  get largest(): number {
    return integerBounds(this.#counts, null)[1];
  }

  /** The rows have the value first and the group last. */
  add(rows: Batch, groupCount: number): void {
    const held = rows.project([rows.column(0), rows.width - 1]);
    this.#counts = withRoom(this.#counts, groupCount);
    countValues(asNumbers(held.column(0)), groupsOf(held), this.#counts);
    this.#batches.push(held);
    this.bytes += rows.length * BYTES_PER_ROW;
  }

  /** Gives up the rows. */
  *drain(): Generator<Batch> {
    for (this.#batches.reverse(); this.#batches.length > 0; ) yield this.#batches.pop()!;
  }

  /** One column, with a row for each group. */
  async *results({ fold, returns }: BoundAggregate, groupCount: number, checkpoint: Checkpoint): Batches {
    // Each is its group's start, and its end once the values are laid out.
    const places = new Int32Array(groupCount + 1);
    for (let group = 0; group < groupCount; group++)
      places[group + 1] = places[group]! + (this.#counts[group] ?? 0);
    const all = new Float64Array(places[groupCount]!);
    for (const rows of this.drain()) {
      scatter(asNumbers(rows.column(0)), groupsOf(rows), places, all);
      await checkpoint();
    }
    for (let group = 0, start = 0; group < groupCount; ) {
      const results: Value[] = [];
      for (
        const pause = start + VALUES_AT_ONCE;
        group < groupCount && start + results.length < pause;
        group++
      )
        results.push(fold.sorted!.ofUnsorted(all.subarray(start, (start = places[group]!))));
      await checkpoint();
      yield new Batch(results.length, [vectorOf(returns, results)]);
    }
  }
}
