import { withRoom } from '../../columns/scratch.ts';

/** The id of a key that is not in a table. */
export const ABSENT = -1;

/** A hash table that numbers tuples of 32-bit words in the order that it first sees them. */
export class TupleTable {
  size = 0;
  readonly #width: number;
  /** Pairs of hash and id + 1. With the hash at hand, a miss and a resize never touch the tuples. */
  #slots = new Int32Array(2 * 256);
  #tuples = new Int32Array(256);

  constructor(width: number) {
    this.#width = width;
  }

  get bytes(): number {
    return this.#slots.byteLength + this.#tuples.byteLength;
  }

  /** The id of a tuple. A new one gets the next id if `adding`, else `ABSENT`. */
  idOf(tuple: Int32Array, adding: boolean): number {
    const width = this.#width;
    const slots = this.#slots;
    const tuples = this.#tuples;
    const mask = slots.length - 1;
    let hash = 0;
    for (let word = 0; word < width; word++) {
      hash = Math.imul(hash ^ tuple[word]!, 0x9e3779b1);
      hash ^= hash >>> 16;
    }
    hash = Math.imul(hash, 0x85ebca6b);
    hash ^= hash >>> 15;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const id = slots[slot + 1]! - 1;
      if (id < 0) return adding ? this.#add(tuple, hash, slot) : ABSENT;
      if (slots[slot] !== hash) continue;
      let word = 0;
      while (word < width && tuples[id * width + word] === tuple[word]) word++;
      if (word === width) return id;
    }
  }

  #add(tuple: Int32Array, hash: number, slot: number): number {
    const width = this.#width;
    const id = this.size++;
    if (this.size * width > this.#tuples.length) this.#tuples = withRoom(this.#tuples, this.size * width);
    for (let word = 0; word < width; word++) this.#tuples[id * width + word] = tuple[word]!;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = id + 1;
    if (this.size * 4 > this.#slots.length) this.#grow();
    return id;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * (old.length < 1 << 21 ? 4 : 2));
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from]! << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.#slots = slots;
  }
}
