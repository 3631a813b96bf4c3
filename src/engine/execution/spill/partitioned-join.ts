import type { Batch } from '../../columns/batch.ts';
import { positionOf } from '../../plan/columns.ts';
import { columnsOf, type Join } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import { BYTES_PER_HELD_ROW, MOST_HELD_ROWS, sidesOf } from '../join/join.ts';
import type { Run } from '../run.ts';
import { ChunkedJoin } from './chunked-join.ts';
import type { HashParts } from './hash-parts.ts';
import { JOIN_PURPOSE, JoinSide } from './join-side.ts';
import { inOriginalOrder } from './parts.ts';
import type { SpillFile } from './spill-file.ts';

/**
 * A join whose held side does not fit. Both sides are dealt to parts by their keys, and each pair of parts is joined
 * on its own. The rows carry their numbers, by which the answer gets the order that it has in memory.
 */
export class PartitionedJoin {
  readonly #original: Join;
  /** The same join, on the columns that are spilled. */
  readonly #plan: Join;
  readonly #run: Run;
  readonly #held: JoinSide;
  readonly #streamed: JoinSide;
  readonly #heldParts: HashParts;

  constructor(plan: Join, run: Run) {
    const [held, streamed] = sidesOf(plan);
    const sides = { left: new JoinSide(plan, 'left'), right: new JoinSide(plan, 'right') };
    const { left, right } = sides;
    const keys = plan.keys.map((key, at) => ({ ...key, left: left.keys[at]!, right: right.keys[at]! }));
    this.#original = plan;
    this.#plan = { ...plan, left: left.plan, right: right.plan, keys };
    this.#run = run;
    [this.#held, this.#streamed] = [sides[held], sides[streamed]];
    this.#heldParts = this.#held.newParts(0, run.holdings);
  }

  addHeld(batch: Batch): Promise<void> {
    return this.#heldParts.add(this.#held.prepare(batch));
  }

  async *join(stream: Batches): Batches {
    const held = await this.#heldParts.finish();
    const streamedParts = this.#streamed.newParts(0, this.#run.holdings);
    for await (const batch of stream) await streamedParts.add(this.#streamed.prepare(batch));
    const chunked = new ChunkedJoin(this.#plan, this.#held, this.#streamed, this.#run);
    const runs = this.#joinParts(held, await streamedParts.finish(), 1, chunked);
    const columns = columnsOf(this.#plan);
    const numbers = [this.#streamed, this.#held]
      .map((side) => side.numbers.column)
      .filter((column) => columns.includes(column));
    const positions = columnsOf(this.#original).map((column) => positionOf(column, columns));
    for await (const batch of inOriginalOrder(runs, columns, numbers, this.#run, JOIN_PURPOSE))
      yield batch.project(positions);
  }

  /** A part that is still too large is dealt again, unless it has most of the rows: then a few keys fill it. */
  async *#joinParts(
    heldParts: readonly SpillFile[],
    streamedParts: readonly SpillFile[],
    depth: number,
    chunked: ChunkedJoin,
  ): AsyncGenerator<Batches> {
    const { holdings } = this.#run;
    const allRows = heldParts.reduce((sum, { rowCount }) => sum + rowCount, 0);
    for (const [index, held] of heldParts.entries()) {
      const streamed = streamedParts[index]!;
      // A join copies the rows that it holds, so a chunk takes half of the room.
      const chunks = (2 * (held.bytes + held.rowCount * BYTES_PER_HELD_ROW)) / holdings.reserve().room;
      const chunkBlocks = Math.ceil(
        held.blockCount / Math.ceil(Math.max(1, chunks, held.rowCount / MOST_HELD_ROWS)),
      );
      if (held.blockCount <= 2 * chunkBlocks || 2 * held.rowCount > allRows || streamed.rowCount === 0)
        yield* chunked.runs(held, streamed, chunkBlocks);
      else {
        const smallerHeld = await this.#held.newParts(depth, holdings).fill(held.drain());
        const smallerStreamed = await this.#streamed.newParts(depth, holdings).fill(streamed.drain());
        yield* this.#joinParts(smallerHeld, smallerStreamed, depth + 1, chunked);
      }
      held.release();
      streamed.release();
    }
  }
}
