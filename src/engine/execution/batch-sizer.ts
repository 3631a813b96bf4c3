import type { Batch } from '../columns/batch.ts';
import { estimateBytes } from '../columns/size.ts';
import { callsFunction } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { expressionsOf } from '../plan/traverse.ts';
import type { Batches, ExecutionContext } from './context.ts';

const FIRST_ROWS = 8;
const MOST_GROWTH = 128;
const PIECE_MILLISECONDS = 25;
const PIECE_BYTES = 32 << 20;

/** Whether an operator calls functions, whose time and output for a row are unbounded. */
export function needsBatchSizer(plan: Plan): boolean {
  return plan.kind === 'generate' || (plan.kind !== 'values' && expressionsOf(plan).some(callsFunction));
}

/** What a batch holds beyond the rows that it only points to. */
function ownBytes(batch: Batch): number {
  let bytes = 0;
  for (let index = 0; index < batch.width; index++) {
    const slot = batch.peek(index);
    if (slot.kind === 'boxed' || slot.kind === 'utf8') bytes += estimateBytes(slot);
  }
  return bytes;
}

/**
 * Chooses how many rows to process at once, from the time and memory that the last ones took. Cheap work soon gets
 * whole batches; slow work gets small ones, so that Stop responds and huge values stream.
 */
export class BatchSizer {
  readonly #context: Pick<ExecutionContext, 'clock' | 'checkpoint'>;
  #rows = FIRST_ROWS;
  #piece?: { readonly rows: number; readonly started: number };

  constructor(context: Pick<ExecutionContext, 'clock' | 'checkpoint'>) {
    this.#context = context;
  }

  /** Cuts `length` rows into ranges, and times what is done with each. */
  async *ranges(length: number): AsyncGenerator<[start: number, end: number]> {
    for (let start = 0, end = 0; start < length; start = end) {
      end = Math.min(length, start + this.#rows);
      this.#piece = { rows: end - start, started: this.#context.clock() };
      yield [start, end];
      this.finish();
      await this.#context.checkpoint();
    }
  }

  async *pieces(batches: Batches): Batches {
    for await (const batch of batches) {
      for await (const [start, end] of this.ranges(batch.length)) yield batch.slice(start, end);
    }
  }

  /** Ends the timing of a piece early, when its `output` is handed on to others. */
  finish(output?: Batch): void {
    if (!this.#piece) return;
    const { rows, started } = this.#piece;
    this.#piece = undefined;
    const share = Math.max(
      (this.#context.clock() - started) / PIECE_MILLISECONDS,
      output ? ownBytes(output) / PIECE_BYTES : 0,
      Number.EPSILON,
    );
    this.#rows = Math.ceil(Math.min(rows / share, this.#rows * MOST_GROWTH, 2 ** 30));
  }
}
