import { ABSENT } from '../../columns/byte-index.ts';
import { Scratch } from '../../columns/scratch.ts';

/** Rows are looked up this many at a time, so that their hash slots can be prefetched together. */
const STRIDE = 256;
const MAX_LOAD = 0.6;

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
}

function hashRows(columns: readonly Int32Array[], hashes: Int32Array): Int32Array {
  const [first, second] = [columns[0]!, columns[1]!];
  for (let row = 0; row < hashes.length; row++) hashes[row] = mix(mix(0, first[row]!), second[row]!);
  for (const words of columns.slice(2))
    for (let row = 0; row < hashes.length; row++) hashes[row] = mix(hashes[row]!, words[row]!);
  return hashes;
}

/** As `hashRows`, for tuples whose words lie side by side. */
function hashTuples(tuples: Int32Array, width: number): Int32Array {
  const hashes = new Int32Array(tuples.length / width);
  for (let id = 0, at = 0; id < hashes.length; id++) {
    let hash = 0;
    for (const end = at + width; at < end; at++) hash = mix(hash, tuples[at]!);
    hashes[id] = hash;
  }
  return hashes;
}

/** Loads the slots of these hashes into the CPU cache. The loads overlap, which a search's cannot. */
function prefetch(slots: Int32Array, shift: number, hashes: Int32Array, start: number, end: number): number {
  let seen = 0;
  for (let row = start; row < end; row++) seen |= slots[hashes[row]! >>> shift]!;
  return seen;
}

/** A hash table that numbers tuples of two or more 32-bit words in the order that it first sees them. */
export class TupleTable {
  size = 0;
  /** Written and never read, so that the JIT compiler cannot drop `prefetch` as dead code. */
  prefetched = 0;
  /** The high bits of a hash choose the slot. A slot holds id + 1 in as many low bits, and the hash's rest above. */
  #bits = 6;
  #slots = new Int32Array(1 << 6);
  /** The tuples by id, each one's words side by side. */
  #tuples = new Int32Array(0);
  readonly #width: number;
  readonly #hashes = new Scratch();

  constructor(width: number) {
    this.#width = width;
  }

  get bytes(): number {
    return this.#slots.byteLength + this.size * this.#width * Int32Array.BYTES_PER_ELEMENT;
  }

  /** Fills `ids` for the tuples that run across `columns`. A new one gets the next id if `adding`, else `ABSENT`. */
  encode(columns: readonly Int32Array[], ids: Int32Array, adding: boolean): void {
    const hashes = hashRows(columns, this.#hashes.integers(ids.length));
    for (let start = 0; start < ids.length; start += STRIDE) {
      const end = Math.min(ids.length, start + STRIDE);
      if (adding) this.#makeRoom(this.size + end - start);
      if (this.#bits > 14) this.prefetched = prefetch(this.#slots, 32 - this.#bits, hashes, start, end);
      this.#search(columns, hashes, ids, start, end, adding);
    }
  }

  #search(
    columns: readonly Int32Array[],
    hashes: Int32Array,
    ids: Int32Array,
    start: number,
    end: number,
    adding: boolean,
  ): void {
    const slots = this.#slots;
    const tuples = this.#tuples;
    // Most tuples are pairs. Holding their arrays in variables halves the time.
    const [first, second] = [columns[0]!, columns[1]!];
    const width = this.#width;
    const bits = this.#bits;
    const mask = slots.length - 1;
    let size = this.size;
    for (let row = start; row < end; row++) {
      const tag = hashes[row]! << bits;
      let slot = (hashes[row]! >>> (32 - bits)) | 0;
      let id = ABSENT;
      for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
        if ((slots[slot]! & ~mask) !== tag) continue;
        const candidate = (slots[slot]! & mask) - 1;
        const at = Math.imul(candidate, width);
        if (tuples[at] !== first[row] || tuples[at + 1] !== second[row]) continue;
        let word = 2;
        while (word < width && tuples[at + word] === columns[word]![row]) word++;
        if (word < width) continue;
        id = candidate;
        break;
      }
      if (id === ABSENT && adding) {
        id = size++;
        slots[slot] = tag | size;
        const at = Math.imul(id, width);
        tuples[at] = first[row]!;
        tuples[at + 1] = second[row]!;
        for (let word = 2; word < width; word++) tuples[at + word] = columns[word]![row]!;
      }
      ids[row] = id;
    }
    this.size = size;
  }

  #makeRoom(size: number): void {
    if (size * this.#width <= this.#tuples.length) return;
    while (size > MAX_LOAD * 2 ** this.#bits) this.#bits += this.#bits < 24 ? 2 : 1;
    this.#slots = new Int32Array(1 << this.#bits);
    const known = this.#tuples.subarray(0, this.size * this.#width);
    this.#tuples = new Int32Array(Math.floor(MAX_LOAD * this.#slots.length) * this.#width);
    this.#tuples.set(known);
    this.#reinsert(hashTuples(known, this.#width));
  }

  #reinsert(hashes: Int32Array): void {
    const slots = this.#slots;
    const bits = this.#bits;
    const mask = slots.length - 1;
    for (let id = 0; id < hashes.length; id++) {
      if (id % STRIDE === 0)
        this.prefetched = prefetch(slots, 32 - bits, hashes, id, Math.min(hashes.length, id + STRIDE));
      let slot = (hashes[id]! >>> (32 - bits)) | 0;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = (hashes[id]! << bits) | (id + 1);
    }
  }
}
