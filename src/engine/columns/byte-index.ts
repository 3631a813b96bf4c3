import { type ByteRanges, copyBytes, isSparse, viewOf } from './byte-ranges.ts';
import { Scratch, withRoom } from './scratch.ts';

/** The id of a key that is not in a table. */
export const ABSENT = -1;

const MIX = 0x9e3779b1 | 0;

/** Rows are looked up this many at a time, so that their hash slots can be prefetched together. */
const STRIDE = 256;
const CACHED_SLOT_BITS = 13;

/** A value's last word: its last four bytes, which may overlap the word before, or all of a shorter value. */
function lastWord(view: DataView, start: number, end: number): number {
  if (end - start >= 4) return view.getInt32(end - 4, true);
  let word = 0;
  for (let at = start; at < end; at++) word = (word << 8) | view.getUint8(at);
  return word;
}

/** Writes a hash and a last word for each of the rows `from` to `to`. */
function hashRows(
  { starts, ends }: ByteRanges,
  view: DataView,
  from: number,
  to: number,
  out: Int32Array,
): void {
  for (let row = from, place = 0; row < to; row++, place += 2) {
    const start = starts[row]!;
    const end = ends[row]!;
    const last = lastWord(view, start, end);
    let hash = Math.imul(last ^ Math.max(-1, end - start), MIX);
    for (let at = start; at < end - 4; at += 4)
      hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ view.getInt32(at, true), MIX);
    out[place] = Math.imul(hash ^ (hash >>> 15), MIX);
    out[place + 1] = last;
  }
}

/** The integers stored for each key: its length in bytes (-1 for NULL), its last word, and its chunk and offset. */
const KEY_WORDS = 4;

/** A hash table that gives each distinct byte string, and NULL, an id from 0 in the order first seen. */
export class ByteIndex {
  size = 0;
  /** Written and never read, so that the JIT compiler cannot drop the prefetch as dead code. */
  prefetched = 0;
  /** The high bits of a hash choose the slot. */
  #bits = 4;
  /** Pairs of a hash and an id + 1; 0 marks a free slot. */
  #slots = new Int32Array(2 << 4);
  #keys = new Int32Array(16 * KEY_WORDS);
  readonly #chunks: DataView[] = [];
  #chunkBytes = 0;
  readonly #hashes = new Scratch();
  readonly #copiesKeys: boolean;

  /** Without `copiesKeys` the index points into the caller's bytes, which must then never change. */
  constructor(copiesKeys = false) {
    this.#copiesKeys = copiesKeys;
  }

  get bytes(): number {
    return this.#slots.byteLength + this.size * KEY_WORDS * Int32Array.BYTES_PER_ELEMENT + this.#chunkBytes;
  }

  /** Fills `ids` for the rows `from` to `to`. A new value gets the next id if `adding`, else `ABSENT`. */
  encode(ranges: ByteRanges, ids: Int32Array, adding: boolean, from = 0, to: number = ranges.length): void {
    const view = viewOf(ranges.bytes);
    const hashes = this.#hashes.integers(2 * Math.min(STRIDE, to - from));
    const known = this.size;
    this.#chunks.push(view);
    for (let start = from; start < to; start += STRIDE) {
      const end = Math.min(to, start + STRIDE);
      hashRows(ranges, view, start, end, hashes);
      if (adding) this.#makeRoom(this.size + end - start);
      if (this.#bits > CACHED_SLOT_BITS) this.#prefetch(hashes, end - start);
      this.#search(ranges, view, start, end, hashes, ids, adding);
    }
    if (this.size === known) this.#chunks.pop();
    else this.#settleKeys(known, ranges.bytes);
  }

  /** Copies the new keys, from `first` on, out of the caller's `bytes` if asked to, or if they use little of them. */
  #settleKeys(first: number, bytes: Uint8Array): void {
    const keys = this.#keys.subarray(first * KEY_WORDS, this.size * KEY_WORDS);
    let used = 0;
    for (let at = 0; at < keys.length; at += KEY_WORDS) used += Math.max(0, keys[at]!);
    this.#chunkBytes += used;
    if (!this.#copiesKeys && !isSparse(used, bytes)) return;
    const [source, target] = [this.#chunks.pop()!, new DataView(new ArrayBuffer(used))];
    for (let at = 0, place = 0; at < keys.length; at += KEY_WORDS) {
      copyBytes(source, keys[at + 3]!, keys[at + 3]! + keys[at]!, target, place);
      keys[at + 3] = place;
      place += Math.max(0, keys[at]!);
    }
    this.#chunks.push(target);
  }

  /** Loads the slots and keys of these hashes into the CPU cache. The loads overlap, which a search's cannot. */
  #prefetch(hashes: Int32Array, count: number): void {
    const slots = this.#slots;
    const keys = this.#keys;
    const shift = 32 - this.#bits;
    let seen = 0;
    for (let at = 0; at < 2 * count; at += 2) seen |= slots[2 * (hashes[at]! >>> shift)]!;
    for (let at = 0; at < 2 * count; at += 2) {
      const slot = 2 * (hashes[at]! >>> shift);
      seen |= keys[(Math.max(0, slots[slot + 1]! - 1) & -Number(slots[slot] === hashes[at])) * KEY_WORDS]!;
    }
    this.prefetched = seen;
  }

  #search(
    { starts, ends }: ByteRanges,
    view: DataView,
    from: number,
    to: number,
    hashes: Int32Array,
    ids: Int32Array,
    adding: boolean,
  ): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    const shift = 32 - this.#bits;
    const keys = this.#keys;
    const chunks = this.#chunks;
    for (let row = from, place = 0; row < to; row++, place += 2) {
      const start = starts[row]!;
      const end = ends[row]!;
      const length = Math.max(-1, end - start);
      const hash = hashes[place]!;
      const last = hashes[place + 1]!;
      let slot = (hash >>> shift) << 1;
      let id = ABSENT;
      for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
        const key = (slots[slot + 1]! - 1) * KEY_WORDS;
        if (slots[slot] !== hash || keys[key] !== length || keys[key + 1] !== last) continue;
        const chunk = chunks[keys[key + 2]!]!;
        const offset = keys[key + 3]! - start;
        let at = start;
        while (at < end - 4 && chunk.getInt32(at + offset, true) === view.getInt32(at, true)) at += 4;
        if (at < end - 4) continue;
        id = slots[slot + 1]! - 1;
        break;
      }
      if (id === ABSENT && adding) {
        id = this.size++;
        slots[slot] = hash;
        slots[slot + 1] = id + 1;
        keys[id * KEY_WORDS] = length;
        keys[id * KEY_WORDS + 1] = last;
        keys[id * KEY_WORDS + 2] = chunks.length - 1;
        keys[id * KEY_WORDS + 3] = start;
      }
      ids[row] = id;
    }
  }

  /** Grows the table so that `size` keys fill at most half of its slots. */
  #makeRoom(size: number): void {
    const old = this.#slots;
    this.#keys = withRoom(this.#keys, size * KEY_WORDS);
    if (4 * size <= old.length) return;
    while (2 * size > 2 ** this.#bits) this.#bits += this.#bits < 22 ? 2 : 1;
    const slots = (this.#slots = new Int32Array(2 << this.#bits));
    const mask = slots.length - 2;
    const shift = 32 - this.#bits;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from]! >>> shift) << 1;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
  }
}

/** The rows at which the ids `from` to `to` first occur, given that ids were handed out in order. */
export function firstRows(ids: Int32Array, from: number, to: number): Int32Array {
  const rows = new Int32Array(to - from);
  if (rows.length * 32 < ids.length) {
    for (let at = 0, row = 0; at < rows.length; at++) rows[at] = row = ids.indexOf(from + at, row);
    return rows;
  }
  for (let row = 0, at = 0; at < rows.length; row++) {
    rows[at] = row;
    at += Number(ids[row] === from + at);
  }
  return rows;
}
