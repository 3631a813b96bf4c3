// The engine's side of sorting in workers: rows are parted into ranges of keys, each of which is a morsel.
import { Batch } from '../../columns/batch.ts';
import { type NumericVector, numericVector } from '../../columns/vector.ts';
import { dealMorsels } from '../parallel/deal-morsels.ts';
import type { Job } from '../parallel/job.ts';
import type { Workers } from '../parallel/pool.ts';
import { sortRange } from '../parallel/sort-job.ts';
import { decisiveWords, radixSort } from './radix-sort.ts';
import type { Word } from './sort-words.ts';

const RANGE_ROWS = 1 << 17;
const FORCED_RANGE_ROWS = 4;
const LEAST_RANGES = 4;
/** With more, the places being written no longer fit in the processor's cache. */
const MOST_RANGES = 128;
/** Ranges are made of the first word's highest bits. */
const DIGIT_BITS = 16;
const ROWS_BETWEEN_CHECKPOINTS = 1 << 20;
/** A low guess. */
const MILLISECONDS_PER_ROW = 1e-5;

interface Ranges {
  /** For each digit. */
  readonly rangeOf: Uint8Array;
  /** Where each range starts, and where the last ends. */
  readonly starts: readonly number[];
}

function countDigits(keys: Int32Array, shift: number, counts: Int32Array): void {
  for (let row = 0; row < keys.length; row++) counts[keys[row]! >>> shift]!++;
}

/** Neighbouring digits make a range until it has `size` rows. */
function rangesOf(counts: Int32Array, size: number): Ranges {
  const rangeOf = new Uint8Array(counts.length);
  const starts = [0];
  let end = 0;
  for (let digit = 0; digit < counts.length; digit++) {
    if (counts[digit]! > 0 && end - starts.at(-1)! >= size) starts.push(end);
    rangeOf[digit] = starts.length - 1;
    end += counts[digit]!;
  }
  return { rangeOf, starts: [...starts, end] };
}

/** Gives each row its place, after those of its range that came before it. */
function placeRows(
  keys: Int32Array,
  shift: number,
  rangeOf: Uint8Array,
  next: Int32Array,
  places: Int32Array,
): void {
  for (let row = 0; row < keys.length; row++) places[row] = next[rangeOf[keys[row]! >>> shift]!]!++;
}

function scatterNumbers(first: number, places: Int32Array, into: Int32Array): void {
  for (let row = 0; row < places.length; row++) into[places[row]!] = first + row;
}

function scatter(values: Int32Array, places: Int32Array, into: Int32Array): void {
  for (let row = 0; row < places.length; row++) into[places[row]!] = values[row]!;
}

/** The rows' numbers and then their words, range by range. Undefined if most rows would be in one range. */
async function partRows(
  words: readonly Word[],
  size: number,
  checkpoint: Workers['checkpoint'],
): Promise<{ columns: Int32Array[]; starts: readonly number[] } | undefined> {
  const { values: keys, bits } = words[0]!;
  const { length } = keys;
  const shift = Math.max(0, bits - DIGIT_BITS);
  const inPieces = async (work: (from: number, to: number) => void): Promise<void> => {
    for (let from = 0; from < length; from += ROWS_BETWEEN_CHECKPOINTS) {
      work(from, Math.min(length, from + ROWS_BETWEEN_CHECKPOINTS));
      await checkpoint();
    }
  };
  const counts = new Int32Array(2 ** (bits - shift));
  await inPieces((from, to) => countDigits(keys.subarray(from, to), shift, counts));
  const { rangeOf, starts } = rangesOf(counts, Math.max(size, length / MOST_RANGES));
  if (starts.some((start, at) => at > 0 && start - starts[at - 1]! > length / 2)) return undefined;
  const columns = Array.from({ length: 1 + words.length }, () => new Int32Array(length));
  const [next, room] = [Int32Array.from(starts), new Int32Array(Math.min(length, ROWS_BETWEEN_CHECKPOINTS))];
  await inPieces((from, to) => {
    const places = room.subarray(0, to - from);
    placeRows(keys.subarray(from, to), shift, rangeOf, next, places);
    scatterNumbers(from, places, columns[0]!);
    for (const [at, { values }] of words.entries())
      scatter(values.subarray(from, to), places, columns[at + 1]!);
  });
  return { columns, starts };
}

/** As `radixSort`. A stable sort has one outcome, so it does not matter where the ranges end. */
export async function sortWithWorkers(
  given: readonly Word[],
  length: number,
  workers: Workers,
): Promise<Int32Array> {
  const { checkpoint, isForced } = workers;
  const size = isForced ? FORCED_RANGE_ROWS : RANGE_ROWS;
  if (length < LEAST_RANGES * size) return radixSort(given, length, checkpoint);
  const words = decisiveWords(given);
  const parted = words.length > 0 ? await partRows(words, size, checkpoint) : undefined;
  if (!parted) return radixSort(words, length, checkpoint);

  const { columns, starts } = parted;
  const all = new Batch(
    length,
    columns.map((column) => numericVector(column)),
  );
  async function* ranges(): AsyncGenerator<Batch> {
    for (let at = 1; at < starts.length; at++) yield all.slice(starts[at - 1]!, starts[at]!);
  }
  const bits = words.map((word) => word.bits);
  const job: Job<Batch> = {
    name: 'sort',
    setup: () => ({ data: bits }),
    weightOf: (range) => range.length,
    remainingWeight: (done) => length - done,
    millisecondsPerWeight: MILLISECONDS_PER_ROW,
    bytesOf: (range) => range.length * range.width * Int32Array.BYTES_PER_ELEMENT,
    pack: (range) => ({ data: undefined, batches: [range] }),
  };
  const order = columns[0]!;
  let start = 0;
  for await (const { morsel, outcome } of dealMorsels(ranges(), job, workers)) {
    const sorted = outcome && (outcome.batches[0]!.column(0) as NumericVector).values;
    order.set(sorted ?? (await sortRange(morsel, bits, checkpoint)), start);
    start += morsel.length;
    await checkpoint();
  }
  return order;
}
