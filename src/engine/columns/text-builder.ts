import { type ByteRanges, decodeTexts, takeRanges, viewOf } from './byte-ranges.ts';
import { allocateCodes, boxedVector, dictionaryVector, distinctDictionaries, type Vector } from './vector.ts';

/** A column whose first this many values hardly repeat is taken never to. */
const TRIAL_VALUES = 0x8000;
const TRIAL_DISTINCT_SHARE = 0.95;
/** A dictionary lives as long as its file is read, so it must not grow with the file. */
const MAX_ENTRIES = 1 << 20;
const MAX_KEY_WORDS = 1 << 22;
const VALUES_BETWEEN_CHECKS = 0x2000;

const MIX = 0x9e3779b1 | 0;

/** A value's last word: its last four bytes, which may overlap the word before, or all of a shorter value. */
function lastWord(view: DataView, start: number, end: number): number {
  if (end - start >= 4) return view.getInt32(end - 4, true);
  let word = 0;
  for (let at = start; at < end; at++) word = (word << 8) | view.getUint8(at);
  return word;
}

/** Numbers distinct byte strings from 1, in the order first seen. */
class ByteIndex {
  /** Pairs of a hash and the place of its key; 0 marks a free slot. */
  #slots = new Int32Array(32);
  /** Each key is its code, its length in bytes, its last word and then the words before that. */
  #keys = new Int32Array(64);
  #keysEnd = 1;
  size = 0;

  get isFull(): boolean {
    return this.size > MAX_ENTRIES || this.#keysEnd > MAX_KEY_WORDS;
  }

  /** Writes the codes of values `from` to `to`, and lists in `firstRows` those that were new. */
  encode(ranges: ByteRanges, from: number, to: number, codes: Int32Array, firstRows: number[]): void {
    const { starts, ends } = ranges;
    const view = viewOf(ranges.bytes);
    for (let row = from; row < to; row++) {
      const start = starts[row]!;
      const end = ends[row]!;
      if (end < start) continue;
      const last = lastWord(view, start, end);
      let hash = Math.imul(last ^ (end - start), MIX);
      for (let at = start; at < end - 4; at += 4) {
        hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), MIX);
      }
      hash = Math.imul(hash ^ (hash >>> 15), MIX);
      hash ^= hash >>> 16;
      let code = this.#find(view, start, end, last, hash);
      if (code === 0) {
        code = this.#add(view, start, end, last, hash);
        firstRows.push(row);
      }
      codes[row] = code;
    }
  }

  #find(view: DataView, start: number, end: number, last: number, hash: number): number {
    const slots = this.#slots;
    const keys = this.#keys;
    const mask = slots.length - 2;
    for (let slot = hash & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const key = slots[slot + 1]!;
      if (slots[slot] !== hash || keys[key + 1] !== end - start || keys[key + 2] !== last) continue;
      let at = start;
      for (let word = key + 3; at < end - 4 && keys[word] === view.getInt32(at, true); word++) at += 4;
      if (at >= end - 4) return keys[key]!;
    }
    return 0;
  }

  #add(view: DataView, start: number, end: number, last: number, hash: number): number {
    const key = this.#keysEnd;
    const needed = key + 3 + ((end - start) >> 2);
    if (needed > this.#keys.length) {
      const grown = new Int32Array(2 * needed);
      grown.set(this.#keys);
      this.#keys = grown;
    }
    const keys = this.#keys;
    keys[key] = ++this.size;
    keys[key + 1] = end - start;
    keys[key + 2] = last;
    let word = key + 3;
    for (let at = start; at < end - 4; at += 4) keys[word++] = view.getInt32(at, true);
    this.#keysEnd = word;
    if (4 * this.size > this.#slots.length) this.#growSlots();
    this.#place(hash, key);
    return this.size;
  }

  #place(hash: number, key: number): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = hash;
    slots[slot + 1] = key;
  }

  #growSlots(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * (old.length < 0x10000 ? 4 : 2));
    for (let slot = 0; slot < old.length; slot += 2) {
      if (old[slot + 1] !== 0) this.#place(old[slot]!, old[slot + 1]!);
    }
  }
}

/**
 * Makes the string vectors of one column of one file straight from UTF-8. They share one growing dictionary, and
 * only a value not seen before becomes a string. Once the values prove not to repeat, the vectors are boxed.
 */
export class TextBuilder {
  readonly #dictionary: (string | null)[] = [null];
  #index: ByteIndex | undefined = new ByteIndex();
  #valuesSeen = 0;

  constructor() {
    distinctDictionaries.add(this.#dictionary);
  }

  build(ranges: ByteRanges): Vector {
    const { length } = ranges;
    const codes = new Int32Array(this.#index ? length : 0);
    const firstRows: number[] = [];
    for (let from = 0; from < length && this.#index; from += VALUES_BETWEEN_CHECKS) {
      const to = Math.min(length, from + VALUES_BETWEEN_CHECKS);
      this.#index.encode(ranges, from, to, codes, firstRows);
      this.#valuesSeen += to - from;
      if (!this.#paysOff(this.#index)) this.#index = undefined;
    }
    if (!this.#index) return boxedVector(decodeTexts(ranges));
    for (const text of decodeTexts(takeRanges(ranges, firstRows))) {
      // Different bytes that are not UTF-8 may give the same text.
      if (text!.includes('\ufffd')) distinctDictionaries.delete(this.#dictionary);
      this.#dictionary.push(text);
    }
    const narrow = allocateCodes(this.#dictionary.length, length);
    narrow.set(codes);
    return dictionaryVector(narrow, this.#dictionary);
  }

  #paysOff(index: ByteIndex): boolean {
    const seen = this.#valuesSeen;
    return !index.isFull && (seen < TRIAL_VALUES || index.size < seen * TRIAL_DISTINCT_SHARE);
  }
}
