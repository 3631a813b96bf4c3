// What the hash tables share: open addressing with linear probing, in slots that lie in a heap.
import type { Block, Heap } from './heap.ts';
import type { Body, Routine, Variable } from './routine.ts';
import type { I32, I64 } from './values.ts';

/** A table's header, through which it and its routines tell each other its state. These are the offsets. */
export const HEADER = {
  slots: 0,
  end: 4,
  shift: 8,
  size: 12,
  limit: 16,
  touched: 20,
  next: 24,
  pageEnd: 28,
  screen: 32,
  candidates: 64,
};
/** The most rows that the header lists as candidates. */
export const MOST_CANDIDATES = 512;
const HEADER_BYTES = HEADER.candidates + 4 * MOST_CANDIDATES;

/** A screen pays while this share of the keys that are sought is absent. */
const LEAST_MISSES = 0.3;
/** It is made once so many keys have been sought for each slot. */
const LEAST_SOUGHT = 1 / 32;
const SAMPLED_ROWS = 32;

const FIRST_BITS = 6;
/** Until a table has this many bits it grows fourfold, which saves moving the keys; then memory matters more. */
const ROOMY_BITS = 20;
/** A table that fits the processor's cache is kept emptier, since each collision is a mispredicted branch. */
const CACHED_BITS = 14;

export const mixed = (hash: I64, word: I64): I64 => hash.xor(word).times(0x9e3779b97f4a7c15n).rotateLeft(29n);

/** The 32 bits of a hash, of which the highest choose the slot. */
export const finished = (hash: I64): I32 => hash.times(0xd6e8feb86659fd93n).shiftRight(32n).lowHalf();

/** A table's slots, as a routine sees them. */
export interface Slots {
  /** Where the search for a hash starts. */
  readonly of: (hash: I32) => I32;
  readonly advance: (slot: Variable<I32>) => void;
}

export function readSlots(body: Body, header: I32, slotBytes: number): Slots {
  const [first, end, shift] = [HEADER.slots, HEADER.end, HEADER.shift].map((at) =>
    body.variable(header.load32(at)),
  );
  return {
    of: (hash) => first!.item(hash.shiftRight(shift!), slotBytes),
    advance(slot) {
      body.set(slot, slot.plus(slotBytes));
      body.when(slot.equals(end!), () => body.set(slot, first!));
    },
  };
}

/** Puts the keys of the old slots into the table's new ones. */
export type Rehash = Routine<[header: number, oldSlots: number, oldEnd: number]>;

/** Sets the bit of each key in the table's screen. */
export type FillScreen = Routine<[header: number]>;

export interface SlotKind {
  readonly slotBytes: number;
  readonly rehash: Rehash;
  readonly fillScreen: FillScreen;
}

/**
 * `add` gives a new key the next id. `screen` is `find` for keys of which many are absent: it first tests a bit for
 * the key's hash, which takes a twelfth of the memory and no branch.
 */
export type Seeking = 'add' | 'find' | 'screen';

/** The memory of one hash table. */
export class SlotTable {
  readonly heap: Heap;
  /** All that it has taken of the heap. What it has outgrown stays in memory too. */
  bytes = 0;
  readonly #kind: SlotKind;
  readonly #blocks: Block[] = [];
  readonly header: number;
  #slots: Block;
  #bits = FIRST_BITS;
  /** The keys that have been sought since the last was added. */
  #sought = 0;
  #missShare = 0;
  #screen?: Block;

  constructor(heap: Heap, kind: SlotKind) {
    this.heap = heap;
    this.#kind = kind;
    this.header = this.allocate(HEADER_BYTES, true).address;
    this.#slots = this.#newSlots();
  }

  get(field: keyof typeof HEADER): number {
    return this.heap.integers[(this.header + HEADER[field]) / 4]!;
  }

  set(field: keyof typeof HEADER, value: number): void {
    this.heap.integers[(this.header + HEADER[field]) / 4] = value;
  }

  /** A block that is freed with the table. */
  allocate(size: number, cleared = false): Block {
    this.#blocks.push(this.heap.allocate(size, cleared));
    this.bytes += size;
    return this.#blocks.at(-1)!;
  }

  /** How to look up the next rows. */
  seeking(adding: boolean): Seeking {
    if (adding) {
      this.#dropScreen();
      return 'add';
    }
    const slots = 2 ** this.#bits;
    if (this.#missShare < LEAST_MISSES || this.#sought < slots * LEAST_SOUGHT) return 'find';
    if (!this.#screen) {
      this.#screen = this.heap.allocate(slots, true);
      this.set('screen', this.#screen.address);
      this.heap.run(this.#kind.fillScreen, this.header);
    }
    return 'screen';
  }

  /** Learns from the ids that a search has given the rows `from` to `to`. */
  noteFound(ids: Int32Array, from: number, to: number): void {
    const step = Math.ceil((to - from) / SAMPLED_ROWS);
    let misses = 0;
    for (let row = from; row < to; row += step) misses += ids[row]! >>> 31;
    this.#missShare = (this.#missShare + (misses * step) / (to - from)) / 2;
    this.#sought += to - from;
  }

  /** Grows if it holds as many keys as it may. False if it did not. */
  growIfFull(): boolean {
    if (this.get('size') < this.get('limit')) return false;
    const old = this.#slots;
    this.#bits += this.#bits < ROOMY_BITS ? 2 : 1;
    this.#slots = this.#newSlots();
    this.heap.run(this.#kind.rehash, this.header, old.address, old.address + old.size);
    this.heap.free(old);
    return true;
  }

  /** The table must not be used afterwards. */
  release(): void {
    this.#dropScreen();
    for (const block of [this.#slots, ...this.#blocks]) this.heap.free(block);
  }

  #dropScreen(): void {
    if (this.#screen) this.heap.free(this.#screen);
    this.#screen = undefined;
    this.#sought = 0;
  }

  #newSlots(): Block {
    const count = 2 ** this.#bits;
    const slots = this.heap.allocate(count * this.#kind.slotBytes, true);
    this.bytes += slots.size;
    this.set('slots', slots.address);
    this.set('end', slots.address + slots.size);
    this.set('shift', 32 - this.#bits);
    this.set('limit', count * (this.#bits <= CACHED_BITS ? 0.25 : 0.625));
    return slots;
  }
}
