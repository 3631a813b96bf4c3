import { asIntegers, integerBounds } from '../../columns/integers.ts';
import type { Vector } from '../../columns/vector.ts';

/** The widest range of values that a set may span: a bitmap of four megabytes. */
const MAX_RANGE = 1 << 25;

/** A bitmap of integers, small enough to stay in the CPU cache when a hash table of them is not. */
export class IntegerSet {
  readonly #bits: Int32Array;
  readonly #min: number;

  private constructor(values: Int32Array, nulls: Uint8Array | null, min: number, max: number) {
    // The last word stays clear, and stands for everything outside the range.
    const bits = new Int32Array(((max - min) >> 5) + 2);
    for (let row = 0; row < values.length; row++) {
      if (nulls === null || nulls[row] === 0) bits[(values[row]! - min) >> 5]! |= 1 << (values[row]! - min);
    }
    this.#bits = bits;
    this.#min = min;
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
    const bits = this.#bits;
    const min = this.#min;
    const outside = bits.length - 1;
    let count = 0;
    for (let row = 0; row < values.length; row++) {
      const offset = (values[row]! - min) | 0;
      rows[count] = row;
      count = (count + ((bits[Math.min(offset >>> 5, outside)]! >> offset) & 1)) | 0;
    }
    return count;
  }
}
