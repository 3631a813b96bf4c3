import { asIntegers, integerBounds } from '../../columns/integers.ts';
import type { Vector } from '../../columns/vector.ts';
import { type Block, type Heap, powerOfTwoFrom, queryHeap } from '../../wasm/heap.ts';
import { Routine } from '../../wasm/routine.ts';
import { type I32, select } from '../../wasm/values.ts';

/** The widest range of values that a set may span: a bitmap of four megabytes. */
const MAX_RANGE = 1 << 25;
const CHUNK_ROWS = 4096;

/** Replaces a chunk's values by the numbers of the rows that are in a set, and returns how many are. */
const selectMembers = new Routine<
  [bits: number, min: number, range: number, chunk: number, from: number, to: number]
>('selectMembers', (body, bits, min, range, chunk, from, to) => {
  const [at, next] = [body.variable(chunk), body.variable(chunk)];
  body.each(from, to, (row) => {
    const offset = body.variable(at.load32().minus(min));
    // The bit just past the range stays clear, and stands for everything outside it.
    body.set(offset, select<I32>(offset.isAboveUnsigned(range), range, offset));
    body.store(next, row);
    body.set(next, next.item(bits.item(offset.shiftRight(5), 4).load32().shiftRight(offset).and(1), 4));
    body.set(at, at.plus(4));
  });
  return next.minus(chunk).shiftRight(2);
});

/** A bitmap of integers, small enough to stay in the CPU cache when a hash table of them is not. */
export class IntegerSet {
  readonly #heap: Heap = queryHeap();
  readonly #bits: Block;
  readonly #min: number;
  readonly #range: number;

  private constructor(values: Int32Array, nulls: Uint8Array | null, min: number, max: number) {
    this.#min = min;
    this.#range = max - min + 1;
    this.#bits = this.#heap.allocate(powerOfTwoFrom(4 * ((this.#range >> 5) + 1)), true);
    const bits = this.#heap.integers.subarray(this.#bits.address / 4);
    for (let row = 0; row < values.length; row++) {
      if (nulls === null || nulls[row] === 0) bits[(values[row]! - min) >> 5]! |= 1 << (values[row]! - min);
    }
  }

  /** The values of a vector other than NULL, if they are integers that lie close enough together. */
  static of(vector: Vector): IntegerSet | undefined {
    if (vector.kind !== 'numeric') return undefined;
    const values = asIntegers(vector.values, (length) => new Int32Array(length));
    if (!values) return undefined;
    const [min, max] = integerBounds(values, vector.nulls);
    return max - min < MAX_RANGE ? new IntegerSet(values, vector.nulls, min, max) : undefined;
  }

  /** Lists the rows whose value is in the set, and returns how many there are. */
  select(values: Int32Array, rows: Int32Array): number {
    const heap = this.#heap;
    const chunk = heap.scratch(4 * CHUNK_ROWS);
    let count = 0;
    for (let from = 0; from < values.length; from += CHUNK_ROWS) {
      const to = Math.min(values.length, from + CHUNK_ROWS);
      heap.write(chunk, values, from, to);
      const found = heap.run(selectMembers, this.#bits.address, this.#min, this.#range, chunk, from, to);
      heap.read(chunk, found, rows, count);
      count += found;
    }
    return count;
  }

  /** Lets others use its memory. It must not be used afterwards. */
  release(): void {
    this.#heap.free(this.#bits);
  }
}
