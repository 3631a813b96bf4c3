// 64-bit integers as pairs of 32-bit words, the low one first. Loops over words need no `bigint`.

export const WORD_RANGE = 2 ** 32;

/** Stores a safe integer. */
export function setWords(words: Int32Array, row: number, value: number): void {
  words[2 * row] = value;
  words[2 * row + 1] = Math.floor(value / WORD_RANGE);
}

/** The nearest double, which is exact up to 2^53. */
export function numberAt(words: Int32Array, row: number): number {
  return words[2 * row + 1]! * WORD_RANGE + (words[2 * row]! >>> 0);
}

export function wordsOfNumbers(numbers: ArrayLike<number>): Int32Array {
  const words = new Int32Array(2 * numbers.length);
  for (let row = 0; row < numbers.length; row++) setWords(words, row, numbers[row]!);
  return words;
}

/** The values as doubles; undefined if one is not a safe integer. */
export function numbersOfWords(words: Int32Array): Float64Array | undefined {
  const numbers = new Float64Array(words.length / 2);
  for (let row = 0; row < numbers.length; row++) {
    numbers[row] = numberAt(words, row);
    if (Math.abs(numbers[row]!) > Number.MAX_SAFE_INTEGER) return undefined;
  }
  return numbers;
}
