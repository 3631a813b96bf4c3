import type { Bytes } from '../wasm/bytes.ts';
import { type Heap, READ_AHEAD } from '../wasm/heap.ts';
import type { Body } from '../wasm/routine.ts';
import { type I32, select } from '../wasm/values.ts';
import { type ByteRanges, copyBytes, NULL_END, viewOf } from './byte-ranges.ts';

/** So few rows stay in the processor's cache between the copy and the routine. */
const CHUNK_ROWS = 1024;
const CHUNK_BYTES = 1 << 18;
/** One copy of all that lies between the values beats a copy of each, while the gaps are no longer than this. */
const LONGEST_GAP = 160;

/** Where the parts of a chunk lie. The routine writes an integer for each row to `results`. */
export const CHUNK = {
  results: 0,
  starts: 4 * CHUNK_ROWS,
  ends: 8 * CHUNK_ROWS,
  numbers: 12 * CHUNK_ROWS,
  bytes: 16 * CHUNK_ROWS,
};

/** Some rows of a vector of text, copied into a heap. */
export interface StagedTexts {
  readonly chunk: number;
  readonly count: number;
  /** Their bytes together. */
  readonly used: number;
  /** Added to a row's start or end, it gives an address. */
  readonly shift: number;
}

/** Copies the rows from `from` on, but not all up to `to` if they are many or long. */
export function stageTexts(heap: Heap, ranges: ByteRanges, from: number, to: number): StagedTexts {
  const { bytes, starts, ends } = ranges;
  const most = Math.min(to, from + CHUNK_ROWS);
  let [first, last, used, row] = [bytes.length, 0, 0, from];
  for (; row < most && used < CHUNK_BYTES; row++) {
    const start = starts[row]!;
    const end = ends[row]!;
    used = (used + Math.max(0, end - start)) | 0;
    // The start of a NULL may be anywhere, and its end is negative.
    first = Math.min(first, start | ((end >> 31) >>> 1));
    last = Math.max(last, end);
  }
  const count = row - from;
  // V8 copies shared memory a byte at a time, unless both sides are aligned to words.
  first = Math.max(0, first - ((bytes.byteOffset + first) & 7));
  const isDense = last - first <= used + LONGEST_GAP * count;
  const chunk = heap.scratch(CHUNK.bytes + (isDense ? Math.max(0, last - first) : used) + READ_AHEAD);
  if (!isDense) return stageEach(heap, ranges, from, { chunk, count, used, shift: 0 });
  heap.write(chunk + CHUNK.starts, starts, from, row);
  heap.write(chunk + CHUNK.ends, ends, from, row);
  if (first < last) heap.write(chunk + CHUNK.bytes, bytes, first, last);
  return { chunk, count, used, shift: chunk + CHUNK.bytes - first };
}

function stageEach(
  heap: Heap,
  { bytes, starts, ends }: ByteRanges,
  from: number,
  staged: StagedTexts,
): StagedTexts {
  const [source, target] = [viewOf(bytes), viewOf(heap.bytes)];
  const { integers } = heap;
  const { chunk, count } = staged;
  const [newStarts, newEnds] = [(chunk + CHUNK.starts) >> 2, (chunk + CHUNK.ends) >> 2];
  for (let row = 0, at = chunk + CHUNK.bytes; row < count; row++) {
    const start = starts[from + row]!;
    const end = ends[from + row]!;
    copyBytes(source, start, end, target, at);
    integers[newStarts + row] = at;
    integers[newEnds + row] = end < start ? NULL_END : (at += end - start);
  }
  return staged;
}

/** A staged row, as a routine sees it. The length of NULL is -1. */
export interface StagedText extends Bytes {
  /** The address of the row's result. */
  readonly result: I32;
}

export function readStagedText(body: Body, chunk: I32, shift: I32, row: I32): StagedText {
  const result = body.variable(chunk.item(row, 4));
  const start = body.variable(result.load32(CHUNK.starts));
  const length = body.variable(result.load32(CHUNK.ends).minus(start));
  return {
    // A row without bytes may start outside what was copied.
    address: body.variable(select<I32>(length.isAbove(0), start.plus(shift), chunk)),
    length: body.variable(length.max(-1)),
    result,
  };
}
