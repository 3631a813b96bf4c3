import { gatherIntegers } from '../../columns/take.ts';
import type { Checkpoint } from '../context.ts';
import type { Word } from './sort-words.ts';

/** With more buckets than this, the places being written no longer fit in the processor's cache. */
const MAX_DIGIT_BITS = 13;

/** Rows with their keys, in the order reached so far. */
interface Arrangement {
  keys: Int32Array;
  rows: Int32Array;
}

function appendBits(high: Word, low: Word): Word {
  const values = new Int32Array(low.values.length);
  for (let row = 0; row < values.length; row++)
    values[row] = (high.values[row]! << low.bits) | low.values[row]!;
  return { values, bits: high.bits + low.bits };
}

function isSorted({ values }: Word): boolean {
  for (let row = 1; row < values.length; row++) if (values[row - 1]! >>> 0 > values[row]! >>> 0) return false;
  return true;
}

/** Ties keep their order, so last words that the rows already follow, such as their time, need no sorting. */
function unsortedWords(words: readonly Word[]): readonly Word[] {
  return words.slice(0, words.findLastIndex((word) => !isSorted(word)) + 1);
}

/** Joins neighbouring words that fit in one. */
function packWords(words: readonly Word[]): Word[] {
  const packed: Word[] = [];
  for (const word of words.filter(({ bits }) => bits > 0)) {
    const fits = packed.length > 0 && packed.at(-1)!.bits + word.bits <= 32;
    packed.push(fits ? appendBits(packed.pop()!, word) : word);
  }
  return packed;
}

/** Where the rows with each digit start; undefined if they all have the same. */
function bucketStarts(keys: Int32Array, shift: number, mask: number): Int32Array | undefined {
  const starts = new Int32Array(mask + 1);
  for (let at = 0; at < keys.length; at++) starts[(keys[at]! >>> shift) & mask]!++;
  for (let digit = 0, total = 0; digit <= mask; digit++) {
    const count = starts[digit]!;
    if (count === keys.length) return undefined;
    starts[digit] = total;
    total += count;
  }
  return starts;
}

function scatter(
  from: Arrangement,
  to: Arrangement,
  starts: Int32Array,
  shift: number,
  keysNeeded: boolean,
): void {
  const { keys, rows } = from;
  const { keys: newKeys, rows: newRows } = to;
  const mask = starts.length - 1;
  for (let at = 0; at < keys.length; at++) {
    const place = starts[(keys[at]! >>> shift) & mask]!++;
    newRows[place] = rows[at]!;
    if (keysNeeded) newKeys[place] = keys[at]!;
  }
}

function allRows(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}

/** The rows in the order of the words, ties in their own order: a radix sort from the least significant digit. */
export async function radixSort(
  words: readonly Word[],
  length: number,
  checkpoint: Checkpoint,
): Promise<Int32Array> {
  let current: Arrangement = { keys: new Int32Array(0), rows: allRows(length) };
  let spare: Arrangement = { keys: new Int32Array(length), rows: new Int32Array(length) };
  const widest = Math.max(4, Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(length)));
  const packed = packWords(unsortedWords(words)).reverse();
  const firstKeys = packed[0]?.values;
  for (const { values, bits } of packed) {
    await checkpoint();
    current.keys = values === firstKeys ? values : gatherIntegers(values, current.rows);
    const digitBits = Math.ceil(bits / Math.ceil(bits / widest));
    for (let shift = 0; shift < bits; shift += digitBits) {
      await checkpoint();
      const starts = bucketStarts(current.keys, shift, (1 << digitBits) - 1);
      if (!starts) continue;
      // The words belong to the caller, so they are never written over.
      if (spare.keys === firstKeys) spare.keys = new Int32Array(length);
      scatter(current, spare, starts, shift, shift + digitBits < bits);
      [current, spare] = [spare, current];
    }
  }
  return current.rows;
}
