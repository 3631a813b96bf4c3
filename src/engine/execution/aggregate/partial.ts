// Partial aggregates: a worker adds up a morsel, and the engine's thread merges the morsels in their order.
import type { Batch } from '../../columns/batch.ts';
import { withRoom } from '../../columns/scratch.ts';
import type { Aggregate } from '../../plan/plan.ts';
import { isRounded, type RunningValues } from './accumulator.ts';
import type { Mergeable } from './mergeable.ts';

/** What a worker has added up of one morsel, by its own numbers for the groups. */
export interface Partial {
  /** Tells the workers of a pipeline apart. */
  readonly worker: number;
  /** The first group whose key comes with it. All later ones' do too. */
  readonly firstKey: number;
  readonly values: readonly RunningValues[];
}

/** By worker, how many of its groups the engine's thread knows. */
export type KnownGroups = ReadonlyMap<number, number>;

/** Where a morsel lies in its table. */
export interface Stretch {
  readonly rowsBefore: number;
  readonly rows: number;
}

/** Those whose state is small, and whose merging loses nothing but the order of rounding. */
const MERGEABLE = /^(count|sum|avg|min|max|(var|stddev|covar|regr)_\w+|corr)$/;

/** So many first rows of a table are added one after another, which gives the very digits that Hive's one mapper does. */
const SEQUENTIAL_ROWS = 1_000_000;
/** Merging costs a little for each group. Where one worker must do it too, that has to be next to nothing. */
const ROWS_PER_ROUNDED_GROUP = 6;
const FEW_GROUPS = 1024;

export function isMergeable({ aggregates }: Aggregate): boolean {
  return aggregates.every(({ name, distinct }) => !distinct && MERGEABLE.test(name));
}

/** Whether the last digits of a result depend on how the rows are bracketed. */
export function isOrderSensitive({ aggregates }: Aggregate): boolean {
  return aggregates.some(isRounded);
}

/** Decides which morsels are added up on their own, by rules that know nothing of workers, and merges them. */
export class PartialMerger {
  readonly #groups: Mergeable;
  readonly #isOrderSensitive: boolean;
  /** By worker, the group that each of its groups is. */
  readonly #numberings = new Map<number, { groups: Int32Array; size: number }>();

  constructor(plan: Aggregate, groups: Mergeable) {
    this.#groups = groups;
    this.#isOrderSensitive = isOrderSensitive(plan);
  }

  accepts({ rowsBefore, rows }: Stretch): boolean {
    const size = this.#groups.keys?.size ?? 1;
    if (!this.#groups.calls.inMemory) return false;
    if (!this.#isOrderSensitive) return size <= Math.max(FEW_GROUPS, rows);
    return rowsBefore >= SEQUENTIAL_ROWS && size <= Math.max(FEW_GROUPS, rows / ROWS_PER_ROUNDED_GROUP);
  }

  /**
   * Before the engine's thread adds a morsel's rows. It gives the function to call after them, and the sums are then
   * those that merging a worker's partial would have given.
   */
  setAside(morsel: Stretch): (() => void) | undefined {
    return this.#isOrderSensitive && this.accepts(morsel)
      ? this.#groups.calls.inMemory!.setAside()
      : undefined;
  }

  known(): KnownGroups {
    return new Map(Array.from(this.#numberings, ([worker, { size }]) => [worker, size]));
  }

  /** A worker gets its morsels in their order, so the groups that are new here come in the order first seen. */
  merge({ worker, firstKey, values }: Partial, keys: readonly Batch[]): void {
    const numbering = this.#numberings.get(worker) ?? { groups: new Int32Array(1), size: 0 };
    this.#numberings.set(worker, numbering);
    let end = firstKey;
    for (const batch of keys) {
      end += batch.length;
      if (end <= numbering.size) continue;
      const unknown = batch.slice(batch.length - (end - numbering.size), batch.length);
      numbering.groups = withRoom(numbering.groups, end);
      numbering.groups.set(this.#groups.keys!.insert(unknown), numbering.size);
      numbering.size = end;
    }
    this.#groups.calls.grow(this.#groups.keys?.size ?? 1);
    this.#groups.calls.inMemory!.merge(values, numbering.groups);
  }
}
