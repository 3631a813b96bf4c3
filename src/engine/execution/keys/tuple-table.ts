import { ABSENT } from '../../columns/byte-index.ts';
import { Scratch } from '../../columns/scratch.ts';

/** Rows are looked up this many at a time, so that their slots can be fetched from memory together. */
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

/** Reads that do not wait for each other, unlike those of the search that follows, which then finds them cached. */
function prefetch(slots: Int32Array, shift: number, hashes: Int32Array, start: number, end: number): number {
  let seen = 0;
  for (let row = start; row < end; row++) seen |= slots[hashes[row]! >>> shift]!;
  return seen;
}

/** A hash table that numbers tuples of two or more 32-bit words in the order that it first sees them. */
export class TupleTable {
  size = 0;
  /** Keeps the optimising compiler from dropping `prefetch`. */
  prefetched = 0;
  /** The high bits of a hash choose the slot. A slot holds id + 1 in as many low bits, and the hash's rest above. */
  #bits = 6;
  #slots = new Int32Array(1 << 6);
  /** For each word of the tuples, its value by id. */
  #columns: Int32Array[];
  readonly #hashes = new Scratch();

  constructor(width: number) {
    this.#columns = Array.from({ length: width }, () => new Int32Array(0));
  }

  get bytes(): number {
    return this.#slots.byteLength + this.size * this.#columns.length * Int32Array.BYTES_PER_ELEMENT;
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
    const stored = this.#columns;
    // Most tuples are pairs. Holding their arrays in variables halves the time.
    const [first, second] = [columns[0]!, columns[1]!];
    const [firstStored, secondStored] = [stored[0]!, stored[1]!];
    const width = stored.length;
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
        if (firstStored[candidate] !== first[row] || secondStored[candidate] !== second[row]) continue;
        let word = 2;
        while (word < width && stored[word]![candidate] === columns[word]![row]) word++;
        if (word < width) continue;
        id = candidate;
        break;
      }
      if (id === ABSENT && adding) {
        id = size++;
        slots[slot] = tag | size;
        firstStored[id] = first[row]!;
        secondStored[id] = second[row]!;
        for (let word = 2; word < width; word++) stored[word]![id] = columns[word]![row]!;
      }
      ids[row] = id;
    }
    this.size = size;
  }

  #makeRoom(size: number): void {
    if (size <= this.#columns[0]!.length) return;
    while (size > MAX_LOAD * 2 ** this.#bits) this.#bits += this.#bits < 24 ? 2 : 1;
    this.#slots = new Int32Array(1 << this.#bits);
    const capacity = Math.floor(MAX_LOAD * this.#slots.length);
    this.#columns = this.#columns.map((column) => resized(column, capacity));
    this.#reinsert(hashRows(this.#columns, new Int32Array(this.size)));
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

function resized(column: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(column);
  return larger;
}
