import type { Checkpoint } from '../context.ts';
import { RangeSorter } from './range-sorter.ts';
import type { Word } from './sort-words.ts';

function appendBits(high: Word, low: Word): Word {
  const values = new Int32Array(low.values.length);
  for (let row = 0; row < values.length; row++)
    values[row] = (high.values[row]! << low.bits) | low.values[row]!;
  const partitionBits =
    ((high.partitionBits ?? 0) << low.bits) | ((low.partitionBits ?? 0) & (2 ** low.bits - 1));
  return { values, bits: high.bits + low.bits, partitionBits };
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

/**
 * The rows in the order of the words, ties in their own order. Each word sorts only the rows that tie on those before
 * it. Any `changes` are marked as `Sorted` describes.
 */
export async function radixSort(
  words: readonly Word[],
  length: number,
  checkpoint: Checkpoint,
  changes?: Uint8Array,
): Promise<Int32Array> {
  const packed = packWords(changes ? words : unsortedWords(words));
  await checkpoint();
  const sorter = new RangeSorter(packed[0]?.values ?? new Int32Array(length));
  for (const [index, { values, partitionBits = 0 }] of packed.entries()) {
    if (index > 0 && !sorter.moveOnTo(values)) break;
    await sorter.sortLong(0, length, checkpoint);
    if (changes) sorter.markChanges(partitionBits, changes);
  }
  return sorter.finish();
}
