import type { Batch } from '../../columns/batch.ts';
import { type Aggregate, columnsOf } from '../../plan/plan.ts';
import { BatchSizer, needsBatchSizer } from '../batch-sizer.ts';
import type { Batches, ExecutionContext } from '../context.ts';
import { GroupKeys } from './group-keys.ts';
import { GroupedCalls } from './grouped-calls.ts';
import type { KnownGroups, Partial } from './partial.ts';
import { type Pass, passMaker } from './passes.ts';

/** A worker's share of an aggregate. Its groups keep their numbers from morsel to morsel, so a key is sent about once. */
export class PartialAggregate {
  readonly #worker: number;
  readonly #keys?: GroupKeys;
  readonly #calls: GroupedCalls;
  readonly #passOver: (rows: Batch) => Pass;
  readonly #sizer?: BatchSizer;
  /** The first group whose key is still kept. */
  #firstKey = 0;

  constructor(plan: Aggregate, worker: number, context: Pick<ExecutionContext, 'clock' | 'checkpoint'>) {
    this.#worker = worker;
    if (plan.keys.length > 0) this.#keys = new GroupKeys(plan);
    this.#calls = new GroupedCalls(plan.aggregates, columnsOf(plan.input), this.#keys !== undefined);
    this.#passOver = passMaker(plan);
    if (needsBatchSizer(plan)) this.#sizer = new BatchSizer(context);
  }

  async add(batches: Batches): Promise<void> {
    for await (const rows of this.#sizer?.pieces(batches) ?? batches) {
      const { heads, spread } = this.#passOver(rows);
      const groups = this.#keys?.insert(this.#keys.of(heads));
      this.#calls.grow(this.#keys?.size ?? 1);
      this.#calls.add(rows, groups ? spread(groups) : null);
    }
  }

  /** Gives what has been added since the last time, with the keys that the engine's thread may lack. */
  drain(known: KnownGroups): { partial: Partial; keys: Batch[] } {
    const keys = this.#keys?.batches ?? [];
    while (keys.length > 0 && this.#firstKey + keys[0]!.length <= (known.get(this.#worker) ?? 0))
      this.#firstKey += keys.shift()!.length;
    return {
      partial: { worker: this.#worker, firstKey: this.#firstKey, values: this.#calls.drain() },
      keys: [...keys],
    };
  }

  release(): void {
    this.#keys?.release();
    this.#calls.release();
  }
}
