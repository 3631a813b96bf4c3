import { Batch } from '../../columns/batch.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { GroupedCalls } from '../aggregate/grouped-calls.ts';
import type { Batches } from '../context.ts';
import type { Reservation } from '../memory.ts';
import type { Run } from '../run.ts';
import { type Deduplicate, GrowingCall, grows } from './growing-call.ts';
import { sideBySide } from './row-reader.ts';

/** A hash table doubles in one step, so a share of its size is kept free for that. */
const ROOM_TO_GROW = 0.5;

/** Hash tables lie in a WebAssembly memory of 2 GB, whatever the budget, and must be able to double once more. */
const MOST_TABLE_BYTES = 800 << 20;

/** A list of aggregates over numbered groups, within the memory budget. Those whose states grow can spill. */
export class SpillingCalls {
  /** The bytes that the caller holds for the same groups, which count with those of the aggregates. */
  groupBytes = 0;
  readonly #steady: GroupedCalls;
  readonly #growing: readonly GrowingCall[];
  /** For each call, its place among the steady ones followed by the growing ones. */
  readonly #positions: readonly number[];
  readonly #memory: Reservation;
  readonly #batchSize: number;
  #groupCount = 0;
  #isFull = false;

  constructor(calls: readonly AggregateCall[], columns: readonly Column[], grouped: boolean, run: Run) {
    const [steady, growing] = [calls.filter((call) => !grows(call)), calls.filter(grows)];
    this.#steady = run.own(new GroupedCalls(steady, columns, grouped));
    this.#growing = growing.map((call) => run.own(new GrowingCall(call, columns, grouped, run)));
    const places = new Map([...steady, ...growing].map((call, place) => [call, place]));
    this.#positions = calls.map((call) => places.get(call)!);
    this.#memory = run.holdings.reserve();
    this.#batchSize = run.context.batchSize;
  }

  /** From now on the caller should make no more groups. */
  get isFull(): boolean {
    return this.#isFull;
  }

  /** All the calls, for as long as none can spill and more groups may be made. */
  get inMemory(): GroupedCalls | undefined {
    return this.#isFull || this.#growing.length > 0 ? undefined : this.#steady;
  }

  grow(groupCount: number): void {
    this.#groupCount = groupCount;
    for (const calls of [this.#steady, ...this.#growing]) calls.grow(groupCount);
  }

  async add(batch: Batch, groups: Int32Array | null): Promise<void> {
    this.#steady.add(batch, groups);
    for (const call of this.#growing) await call.add(batch, groups);
    this.#count();
    if (!this.#memory.isOver && this.#tableBytes <= MOST_TABLE_BYTES) return;
    this.#isFull = true;
    for (const call of this.#growing) call.defer();
  }

  /** A row for each group, with a column for each call. */
  async *results(deduplicate: Deduplicate): Batches {
    for (const call of this.#growing) call.release();
    this.#count();
    const streams = [this.#steadyResults(), ...this.#growing.map((call) => call.results(deduplicate))];
    for await (const batch of sideBySide(streams)) yield batch.project(this.#positions);
  }

  async *#steadyResults(): Batches {
    for (let start = 0; start < this.#groupCount; start += this.#batchSize) {
      const end = Math.min(this.#groupCount, start + this.#batchSize);
      yield new Batch(end - start, this.#steady.results(start, end));
    }
  }

  get #tableBytes(): number {
    return this.#growing.reduce((sum, { filterBytes }) => sum + filterBytes, this.groupBytes);
  }

  #count(): void {
    const states = this.#growing.reduce((sum, { bytes }) => sum + bytes, this.#steady.bytes);
    this.#memory.resize(states + Math.ceil(this.#tableBytes * (this.#isFull ? 1 : 1 + ROOM_TO_GROW)));
  }
}
