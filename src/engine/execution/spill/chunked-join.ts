import type { Batch } from '../../columns/batch.ts';
import { type Numbers, type NumericVector, valueAt } from '../../columns/vector.ts';
import { positionOf } from '../../plan/columns.ts';
import { columnsOf, type Join } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import { answerByMarks, isTest, join, keepsUnmatched, secondMatchError, sidesOf } from '../join/join.ts';
import { rowsMarked } from '../join/pairs.ts';
import type { Run } from '../run.ts';
import type { JoinSide } from './join-side.ts';
import { runOnPart } from './parts.ts';
import type { Rows } from './row-reader.ts';
import type { SpillFile } from './spill-file.ts';

/**
 * Joins one pair of parts. A held part that does not fit, as when one key has most of the rows, is taken a chunk at a
 * time, and the streamed part passes by each chunk. Whether a streamed row has a match is then known only at the end.
 */
export class ChunkedJoin {
  readonly #plan: Join;
  readonly #held: JoinSide;
  readonly #streamed: JoinSide;
  readonly #run: Run;
  /** A bit for each streamed row that some chunk has matched. */
  #matched?: Uint8Array;

  constructor(plan: Join, held: JoinSide, streamed: JoinSide, run: Run) {
    this.#plan = plan;
    this.#held = held;
    this.#streamed = streamed;
    this.#run = run;
  }

  /** Streams of joined rows, each in the join's order. One must be read to its end before the next is asked for. */
  async *runs(held: SpillFile, streamed: SpillFile, chunkBlocks: number): AsyncGenerator<Batches> {
    const plan = this.#plan;
    const [heldSide, streamedSide] = sidesOf(plan);
    if (streamed.rowCount === 0 && !keepsUnmatched(plan, heldSide)) return;
    if (held.blockCount <= chunkBlocks) return yield this.#join(plan, held.read(), streamed.read());
    const isAboutStreamed = isTest(plan) ? streamedSide === 'left' : keepsUnmatched(plan, streamedSide);
    for (let start = 0; start < held.blockCount; start += chunkBlocks) {
      const chunk = held.read(start, start + chunkBlocks);
      if (!isAboutStreamed) yield this.#join(plan, chunk, streamed.read());
      else if (!isTest(plan)) yield this.#withoutPadding(this.#join(plan, chunk, streamed.read()));
      else {
        const semi: Join = { ...plan, type: 'semi', mark: undefined };
        for await (const batch of this.#join(semi, chunk, this.#unmatched(streamed)))
          for (const number of numbersOf(batch)) this.#mark(number);
      }
    }
    if (isAboutStreamed)
      yield isTest(plan) ? this.#answers(streamed) : this.#join(plan, [], this.#unmatched(streamed));
  }

  #join(plan: Join, held: Rows, streamed: Rows): Batches {
    return runOnPart(
      (part, run) => join(part, { ...run, reserve: () => run.holdings.reserve() }, []),
      plan,
      this.#run,
      (input) => (input === this.#held.plan ? held : streamed),
    );
  }

  /** Marks the streamed rows that have found a match, and drops those that one chunk has padded with NULLs. */
  async *#withoutPadding(joined: Batches): Batches {
    const columns = columnsOf(this.#plan);
    for await (const batch of joined) {
      const [held, streamed] = [this.#held, this.#streamed].map(({ numbers }) =>
        batch.column(positionOf(numbers.column, columns)),
      );
      const isKept = new Uint8Array(batch.length);
      for (let row = 0; row < batch.length; row++) {
        if (valueAt(held!, row) === null) continue;
        isKept[row] = 1;
        const number = valueAt(streamed!, row) as number | null;
        if (number === null) continue;
        if (this.#plan.type === 'single' && this.#isMarked(number)) throw secondMatchError();
        this.#mark(number);
      }
      if (isKept.includes(1)) yield batch.take(rowsMarked(isKept, 1));
    }
  }

  async *#unmatched(streamed: SpillFile): Batches {
    for await (const batch of streamed.read()) yield batch.take(rowsMarked(this.#marksOf(batch), 0));
  }

  async *#answers(streamed: SpillFile): Batches {
    for await (const batch of streamed.read()) yield answerByMarks(this.#plan, batch, this.#marksOf(batch));
  }

  #marksOf(batch: Batch): Uint8Array {
    return Uint8Array.from(numbersOf(batch), (number) => Number(this.#isMarked(number)));
  }

  #isMarked(number: number): boolean {
    return ((this.#matched?.[Math.floor(number / 8)] ?? 0) & (1 << (number % 8))) !== 0;
  }

  #mark(number: number): void {
    this.#matched ??= new Uint8Array(Math.ceil(this.#streamed.numbers.count / 8));
    this.#matched[Math.floor(number / 8)]! |= 1 << (number % 8);
  }
}

/** The numbers of streamed rows, which are their last column. */
function numbersOf(batch: Batch): Numbers {
  return (batch.column(batch.width - 1) as NumericVector).values;
}
