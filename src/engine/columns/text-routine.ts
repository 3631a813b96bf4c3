// Functions of a whole vector of text, as WebAssembly. A definition writes the code for one row.
import { encodeUtf8 } from '../types/bytes.ts';
import type { Bytes } from '../wasm/bytes.ts';
import { type Heap, queryHeap, READ_AHEAD } from '../wasm/heap.ts';
import { type Body, Routine } from '../wasm/routine.ts';
import { type I32, i32 } from '../wasm/values.ts';
import { allocateRanges, NULL_END } from './byte-ranges.ts';
import { CHUNK, readStagedText, type StagedTexts, stageTexts } from './staged-texts.ts';
import { type NumericVector, numericVector, type Utf8Vector, utf8Vector } from './vector.ts';

/** What a routine is handed besides the rows. These reach it as data, never as code. */
export type Constants = readonly (string | Uint8Array)[];

/** A row that is not NULL. */
export interface TextRow extends Bytes {
  readonly end: I32;
  /** The row's own number, if the routine is given some. */
  readonly number: I32;
}

/** Writes what comes before the loop, and gives the writer of the code for a row. */
type Definition<Result> = (body: Body, constant: (index: number) => Bytes) => (row: TextRow) => Result;

export type RowsRoutine = Routine<[chunk: number, shift: number, count: number, constants: number]>;

/** The constants lie behind a table of their offsets and lengths. */
export function readConstant(body: Body, constants: I32, index: number): Bytes {
  return {
    address: body.variable(constants.plus(constants.load32(8 * index))),
    length: body.variable(constants.load32(8 * index + 4)),
  };
}

/** Stages all rows, a chunk at a time, with the constants at the address that `visit` is given. */
export function eachChunk(
  texts: Utf8Vector,
  constants: Constants,
  visit: (heap: Heap, staged: StagedTexts, from: number, constants: number) => void,
): void {
  const heap = queryHeap();
  const parts = constants.map((each) => (typeof each === 'string' ? encodeUtf8(each) : each));
  const block = heap.allocate(parts.reduce((size, { length }) => size + 8 + length, READ_AHEAD));
  let offset = 8 * parts.length;
  for (const [index, part] of parts.entries()) {
    heap.integers.set([offset, part.length], block.address / 4 + 2 * index);
    heap.bytes.set(part, block.address + offset);
    offset += part.length;
  }
  for (let from = 0; from < texts.length; ) {
    const staged = stageTexts(heap, texts, from, texts.length);
    visit(heap, staged, from, block.address);
    from += staged.count;
  }
  heap.free(block);
}

function rowsRoutine<Result>(
  name: string,
  define: Definition<Result>,
  store: (body: Body, place: I32, row: TextRow, result: Result) => void,
  storeNull: (body: Body, place: I32) => void,
): RowsRoutine {
  return new Routine(name, (body, chunk, shift, count, constants) => {
    const compute = define(body, (index) => readConstant(body, constants, index));
    body.each(0, count, (at) => {
      const { address, length, result } = readStagedText(body, chunk, shift, at);
      const row = {
        address,
        length,
        end: body.variable(address.plus(length)),
        number: result.load32(CHUNK.numbers),
      };
      body.when(
        length.isBelow(0),
        () => storeNull(body, result),
        () => store(body, result, row, compute(row)),
      );
    });
    return count;
  });
}

/** A function that gives each row an integer, and -1 to a NULL. */
export function integerRoutine(
  name: string,
  define: Definition<I32>,
): (texts: Utf8Vector, constants: Constants) => Int32Array {
  const routine = rowsRoutine(
    name,
    define,
    (body, place, _, result) => body.store(place, result),
    (body, place) => body.store(place, i32(-1)),
  );
  return (texts, constants) => {
    const results = new Int32Array(texts.length);
    eachChunk(texts, constants, (heap, { chunk, shift, count }, from, address) => {
      heap.run(routine, chunk, shift, count, address);
      heap.read(chunk + CHUNK.results, count, results, from);
    });
    return results;
  };
}

/** The results of an `integerRoutine` as a vector of integers, or of booleans. */
export function withNulls(results: Int32Array, as: 'integers' | 'booleans'): NumericVector {
  const nulls = results.includes(-1) ? new Uint8Array(results.length) : null;
  for (let row = 0; nulls && row < results.length; row++) {
    nulls[row] = results[row]! >>> 31;
    results[row]! &= ~(results[row]! >> 31);
  }
  return numericVector(as === 'integers' ? results : new Uint8Array(results), nulls);
}

/** Part of a row, by its addresses. It is NULL if it ends before it starts. */
export interface Cut {
  readonly start: I32;
  readonly end: I32;
}

/** A function that gives each row a part of its own text, without a copy. */
export function cuttingRoutine(
  name: string,
  define: Definition<Cut>,
): (texts: Utf8Vector, constants: Constants, numbers?: Int32Array) => Utf8Vector {
  const routine = rowsRoutine(
    name,
    define,
    (body, place, { address }, { start, end }) => {
      // A row's result starts out as its start in the vector.
      const toVector = body.variable(place.load32().minus(address));
      body.store(place, start.plus(toVector));
      body.store(place, end.plus(toVector).or(i32(0).minus(end.isBelow(start))), CHUNK.ends);
    },
    (body, place) => body.store(place, i32(NULL_END), CHUNK.ends),
  );
  return (texts, constants, numbers) => {
    const cuts = allocateRanges(texts.bytes, texts.length);
    eachChunk(texts, constants, (heap, { chunk, shift, count }, from, address) => {
      heap.write(chunk + CHUNK.results, texts.starts, from, from + count);
      if (numbers) heap.write(chunk + CHUNK.numbers, numbers, from, from + count);
      heap.run(routine, chunk, shift, count, address);
      heap.read(chunk + CHUNK.results, count, cuts.starts, from);
      heap.read(chunk + CHUNK.ends, count, cuts.ends, from);
    });
    return utf8Vector(cuts, texts.isAscii);
  };
}
