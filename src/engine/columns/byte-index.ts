import { type ByteRanges, viewOf } from './byte-ranges.ts';
import { Scratch, withRoom } from './scratch.ts';

/** The id of a key that is not in a table. */
export const ABSENT = -1;

const MIX = 0x9e3779b1 | 0;

/** Rows are looked up this many at a time, so that their slots can be fetched from memory together. */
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

/** Numbers distinct byte strings, NULL among them, from 0 in the order first seen. It keeps a copy of each. */
export class ByteIndex {
  size = 0;
  /** Keeps the optimising compiler from dropping the prefetch. */
  prefetched = 0;
  /** The high bits of a hash choose the slot. */
  #bits = 4;
  /** Pairs of a hash and the place of its key; 0 marks a free slot. */
  #slots = new Int32Array(2 << 4);
  /** Each key is its id, its length in bytes (-1 for NULL), its last word and then the words before that. */
  #keys = new Int32Array(64);
  #keysEnd = 1;
  readonly #hashes = new Scratch();

  get bytes(): number {
    return this.#slots.byteLength + this.#keysEnd * Int32Array.BYTES_PER_ELEMENT;
  }

  /** Fills `ids` for the rows `from` to `to`. A new value gets the next id if `adding`, else `ABSENT`. */
  encode(ranges: ByteRanges, ids: Int32Array, adding: boolean, from = 0, to: number = ranges.length): void {
    const view = viewOf(ranges.bytes);
    const hashes = this.#hashes.integers(2 * Math.min(STRIDE, to - from));
    for (let start = from; start < to; start += STRIDE) {
      const end = Math.min(to, start + STRIDE);
      hashRows(ranges, view, start, end, hashes);
      if (adding) this.#makeRoom(this.size + end - start);
      if (this.#bits > CACHED_SLOT_BITS) this.#prefetch(hashes, end - start);
      this.#search(ranges, view, start, end, hashes, ids, adding);
    }
  }

  /** Reads that do not wait for each other, unlike those of the search, which then finds them cached. */
  #prefetch(hashes: Int32Array, count: number): void {
    const slots = this.#slots;
    const keys = this.#keys;
    const shift = 32 - this.#bits;
    let seen = 0;
    for (let at = 0; at < 2 * count; at += 2) seen |= slots[2 * (hashes[at]! >>> shift)]!;
    for (let at = 0; at < 2 * count; at += 2) {
      const slot = 2 * (hashes[at]! >>> shift);
      seen |= keys[slots[slot + 1]! & -Number(slots[slot] === hashes[at])]!;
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
    let keys = this.#keys;
    for (let row = from, place = 0; row < to; row++, place += 2) {
      const start = starts[row]!;
      const end = ends[row]!;
      const length = Math.max(-1, end - start);
      const hash = hashes[place]!;
      const last = hashes[place + 1]!;
      let slot = (hash >>> shift) << 1;
      let id = ABSENT;
      for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
        const key = slots[slot + 1]!;
        if (slots[slot] !== hash || keys[key + 1] !== length || keys[key + 2] !== last) continue;
        let at = start;
        for (let word = key + 3; at < end - 4 && keys[word] === view.getInt32(at, true); word++) at += 4;
        if (at < end - 4) continue;
        id = keys[key]!;
        break;
      }
      if (id === ABSENT && adding) {
        let word = this.#keysEnd;
        if (word + 4 + (length >> 2) > keys.length)
          keys = this.#keys = withRoom(keys, word + 4 + (length >> 2));
        slots[slot] = hash;
        slots[slot + 1] = word;
        keys[word++] = id = this.size++;
        keys[word++] = length;
        keys[word++] = last;
        for (let at = start; at < end - 4; at += 4) keys[word++] = view.getInt32(at, true);
        this.#keysEnd = word;
      }
      ids[row] = id;
    }
  }

  /** At most half of the slots are taken. */
  #makeRoom(size: number): void {
    const old = this.#slots;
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
