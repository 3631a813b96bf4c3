// An aggregate over the moving frames of a partition that is in a file.
import type { Batch } from '../../columns/batch.ts';
import type { BoundAggregate } from '../../functions/definition.ts';
import type { Value } from '../../types/value.ts';
import type { Reservation } from '../memory.ts';
import { batchBytes } from '../run.ts';
import { SlidingFold } from '../window/sliding-fold.ts';
import { rowAdder } from '../window/window-aggregate.ts';
import type { SpillFile } from './spill-file.ts';

/** What a state of a fold is taken to fill. A moving frame keeps one for each of its rows. */
const BYTES_PER_STATE = 48;

type Adder = (state: unknown, row: number) => unknown;

export interface FrameSource {
  readonly file: SpillFile;
  readonly bound: BoundAggregate;
  readonly argumentsOf: (rows: Batch) => Batch;
}

export interface StreamedFrames {
  /** Whether `over` can answer for a frame. Neither bound ever moves back. */
  covers(start: number, end: number): boolean;
  /** Reads on towards a frame that is not covered. */
  advance(start: number): Promise<void>;
  over(start: number, end: number): Value;
}

/** Frames whose end moves. It holds the blocks that a frame spans or, if frames never lose a row, only the last. */
export class SlidingFrames implements StreamedFrames {
  readonly #source: FrameSource;
  readonly #memory: Reservation;
  readonly #isGrowing: boolean;
  readonly #sliding: SlidingFold;
  #blocks: { readonly start: number; readonly end: number; readonly add: Adder; readonly bytes: number }[] =
    [];
  /** The block that the last row was in. */
  #current = 0;
  #nextBlock = 0;
  #end = 0;

  constructor(source: FrameSource, isGrowing: boolean, memory: Reservation) {
    this.#source = source;
    this.#memory = memory;
    this.#isGrowing = isGrowing;
    this.#sliding = new SlidingFold(source.bound.fold, (state, row) => {
      while (row < this.#blocks[this.#current]!.start) this.#current--;
      while (row >= this.#blocks[this.#current]!.end) this.#current++;
      const { add, start } = this.#blocks[this.#current]!;
      return add(state, row - start);
    });
  }

  covers(_: number, end: number): boolean {
    return end <= this.#end;
  }

  async advance(start: number): Promise<void> {
    const { file, bound, argumentsOf } = this.#source;
    if (this.#isGrowing) this.#sliding.over(0, this.#end);
    this.#blocks = this.#isGrowing ? [] : this.#blocks.filter(({ end }) => end > start);
    this.#current = 0;
    this.#memory.resize(this.#blocks.reduce((sum, { bytes }) => sum + bytes, 0));
    const args = argumentsOf(await file.readBlock(this.#nextBlock++));
    const bytes = batchBytes(args) + args.length * BYTES_PER_STATE;
    this.#blocks.push({
      start: this.#end,
      end: (this.#end += args.length),
      add: rowAdder(bound, args.columns()),
      bytes,
    });
  }

  over(start: number, end: number): Value {
    return this.#sliding.over(start, end);
  }
}

/**
 * Frames from a moving start to the partition's end. One pass from the back keeps the state of the rows after each
 * block, from which the states within a block are made when it is reached. Rows are added in the same order as in
 * `SlidingFold`, so that sums of fractions agree to the last digit: the first frame forwards, and the others backwards.
 */
export class TrailingFrames implements StreamedFrames {
  readonly #source: FrameSource;
  /** For each block, the state of all rows after it. */
  readonly #afterBlock: { state: unknown }[] = [];
  #first?: { readonly start: number; readonly result: Value };
  /** The states from each row of the block at hand to the end. */
  #suffixes: unknown[] = [];
  #nextBlock = 0;
  #blockStart = 0;

  constructor(source: FrameSource) {
    this.#source = source;
  }

  covers(start: number, end: number): boolean {
    if (!this.#first) return false;
    return start === this.#first.start || start >= end || start < this.#blockStart + this.#suffixes.length;
  }

  async advance(start: number): Promise<void> {
    if (this.#first) {
      this.#blockStart += this.#suffixes.length;
      this.#suffixes = await this.#suffixesOf(this.#nextBlock++);
      return;
    }
    this.#first = { start, result: await this.#foldFrom(start) };
    for (let block = this.#source.file.blockCount - 1; block > 0; block--)
      this.#afterBlock[block - 1] = { state: (await this.#suffixesOf(block))[0] };
  }

  over(start: number, end: number): Value {
    const { fold } = this.#source.bound;
    if (start === this.#first!.start) return this.#first!.result;
    if (start >= end) return fold.result(fold.start());
    return fold.result(
      fold.merge(fold.merge(fold.start(), this.#suffixes[start - this.#blockStart]), fold.start()),
    );
  }

  async #foldFrom(start: number): Promise<Value> {
    const { file, bound, argumentsOf } = this.#source;
    let state = bound.fold.start();
    for await (const rows of file.read()) {
      const add = rowAdder(bound, argumentsOf(rows).columns());
      for (let row = Math.max(0, start); row < rows.length; row++) state = add(state, row);
      start -= rows.length;
    }
    return bound.fold.result(state);
  }

  async #suffixesOf(block: number): Promise<unknown[]> {
    const { file, bound, argumentsOf } = this.#source;
    const rows = await file.readBlock(block);
    const add = rowAdder(bound, argumentsOf(rows).columns());
    const suffixes = new Array<unknown>(rows.length);
    const after = this.#afterBlock[block];
    for (let row = rows.length - 1; row >= 0; row--) {
      const own = add(bound.fold.start(), row);
      if (row < rows.length - 1) suffixes[row] = bound.fold.merge(own, suffixes[row + 1]);
      else suffixes[row] = after ? bound.fold.merge(own, after.state) : own;
    }
    return suffixes;
  }
}
