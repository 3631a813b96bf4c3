import type { Checkpoint } from '../context.ts';
import { RangeSorter, SHORT_RANGE } from './range-sorter.ts';
import type { Word } from './sort-words.ts';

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

/** The words without those at the end that are already sorted, which a stable sort can skip. */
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

/** The fewest words that give the same order. */
export function decisiveWords(words: readonly Word[]): Word[] {
  return packWords(unsortedWords(words));
}

function allRows(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}

/** For the rows that still tie with a neighbour, fetches their next word as the key. */
function loadKeys({ keys, rows }: RangeSorter, { values }: Word, ties: Uint8Array): void {
  for (let at = 0; at < keys.length; at++)
    if ((ties[at]! | ties[at + 1]!) !== 0) keys[at] = values[rows[at]!]!;
}

/** Sorts short runs of ties from `start` on, up to a bounded number of rows. Returns where the next run starts. */
function sortShortRuns(sorter: RangeSorter, ties: Uint8Array, start: number): number {
  const limit = Math.min(sorter.rows.length, start + 2 * SHORT_RANGE);
  while (start < limit) {
    let end = start + 1;
    while (ties[end] === 1 && end - start <= SHORT_RANGE) end++;
    if (end - start > SHORT_RANGE) break;
    if (end - start > 1) sorter.sortShort(start, end);
    start = end;
  }
  return start;
}

/** Clears the tie marks of neighbours whose keys differ. Returns whether any ties are left. */
function breakTies(keys: Int32Array, ties: Uint8Array): boolean {
  let left = 0;
  for (let at = 1; at < keys.length; at++) left |= ties[at]! &= Number(keys[at] === keys[at - 1]);
  return left !== 0;
}

/** The rows in the order of the words, ties in their own order. Each word sorts only the rows that tie on those before it. */
export async function radixSort(
  words: readonly Word[],
  length: number,
  checkpoint: Checkpoint,
): Promise<Int32Array> {
  const sorter = new RangeSorter(allRows(length));
  /** 1 for a place whose row ties with the one before. A last 0 ends the last run. */
  const ties = new Uint8Array(length + 1).fill(1, 1, length);
  for (const [index, word] of decisiveWords(words).entries()) {
    await checkpoint();
    if (index === 0) sorter.keys.set(word.values);
    else if (breakTies(sorter.keys, ties)) loadKeys(sorter, word, ties);
    else break;
    for (let start = 0; start < length; await checkpoint()) {
      const stopped = sortShortRuns(sorter, ties, start);
      const end = stopped > start ? stopped : ties.indexOf(0, start + 1);
      if (stopped === start) await sorter.sortLong(start, end, checkpoint);
      start = end;
    }
  }
  return sorter.rows;
}
