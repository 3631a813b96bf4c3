import { ABSENT, firstRows } from '../../columns/byte-index.ts';
import { integerBounds } from '../../columns/integers.ts';
import { Scratch, withRoom } from '../../columns/scratch.ts';
import { numericVector } from '../../columns/vector.ts';
import { INT } from '../../types/type.ts';
import { KeyIndex } from '../keys/key-index.ts';

/** A bitmap beats a hash table while it takes no more bits than this for each pair that it may hold. */
const BITS_PER_PAIR = 256;
const [FREE_BITS, MOST_BITS] = [2 ** 20, 2 ** 29];

/** Sets the bit of each row's pair, and lists the rows whose bit was clear. Returns how many. */
function markPairs(
  bits: Int32Array,
  shift: number,
  values: Int32Array,
  groups: Int32Array,
  rows: Int32Array,
): number {
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    const place = (values[row]! << shift) | groups[row]!;
    const word = bits[place >> 5]!;
    bits[place >> 5] = word | (1 << place);
    rows[count] = row;
    count = (count + (~(word >> place) & 1)) | 0;
  }
  return count;
}

/** The pairs of a value's id and a group that have been seen: in a bitmap while few groups allow it, then hashed. */
export class SeenPairs {
  #size = 0;
  /** Each value has 2^shift bits, one for each group. */
  #shift = 0;
  #bits = new Int32Array(0);
  #hashed?: KeyIndex;
  readonly #rows = new Scratch();

  get bytes(): number {
    return this.#hashed?.bytes ?? this.#bits.byteLength;
  }

  /** Adds the pairs, and gives the rows of those that are new. All values are below `valueCount`. */
  add(values: Int32Array, valueCount: number, groups: Int32Array): Int32Array {
    if (!this.#hashed) this.#makeRoom(valueCount, groups);
    if (this.#hashed) {
      const known = this.#hashed.size;
      const ids = this.#hashed.insert([numericVector(values), numericVector(groups)], groups.length);
      return firstRows(ids, known, this.#hashed.size);
    }
    const rows = this.#rows.integers(groups.length);
    const count = markPairs(this.#bits, this.#shift, values, groups, rows);
    this.#size += count;
    return rows.slice(0, count);
  }

  /** `ABSENT` for each row whose pair has not been added. A value may itself be `ABSENT`. */
  find(values: Int32Array, groups: Int32Array): Int32Array {
    if (this.#hashed) return this.#hashed.find([numericVector(values), numericVector(groups)], groups.length);
    const [bits, width] = [this.#bits, 2 ** this.#shift];
    return values.map((value, row) => {
      const place = value * width + groups[row]!;
      const isWithin = value !== ABSENT && groups[row]! < width && place < 32 * bits.length;
      return isWithin && (bits[place >> 5]! >> place) & 1 ? 0 : ABSENT;
    });
  }

  release(): void {
    this.#hashed?.release();
  }

  #makeRoom(valueCount: number, groups: Int32Array): void {
    const needed = 32 - Math.clz32(Math.max(0, integerBounds(groups, null)[1]));
    // Groups often appear a few at a time, and each new layout moves every pair.
    const shift = needed <= this.#shift ? this.#shift : Math.max(5, needed + 1);
    const bitCount = valueCount * 2 ** shift;
    const fits = bitCount <= Math.min(MOST_BITS, FREE_BITS + BITS_PER_PAIR * (this.#size + groups.length));
    if (fits && shift === this.#shift) {
      this.#bits = withRoom(this.#bits, Math.ceil(bitCount / 32));
      return;
    }
    const [knownValues, knownGroups] = this.#pairs();
    [this.#shift, this.#bits] = [shift, new Int32Array(fits ? Math.ceil(bitCount / 32) : 0)];
    if (fits) markPairs(this.#bits, shift, knownValues, knownGroups, new Int32Array(this.#size));
    else {
      this.#hashed = new KeyIndex([INT, INT]);
      this.#hashed.insert([numericVector(knownValues), numericVector(knownGroups)], this.#size);
    }
  }

  #pairs(): [values: Int32Array, groups: Int32Array] {
    const [values, groups] = [new Int32Array(this.#size), new Int32Array(this.#size)];
    const [bits, shift] = [this.#bits, this.#shift];
    for (let at = 0, pair = 0; pair < values.length; at++) {
      for (let word = bits[at]!; word !== 0; word &= word - 1, pair++) {
        const place = 32 * at + 31 - Math.clz32(word & -word);
        values[pair] = place >> shift;
        groups[pair] = place & ((1 << shift) - 1);
      }
    }
    return [values, groups];
  }
}
