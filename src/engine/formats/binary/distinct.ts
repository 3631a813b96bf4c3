import { ByteIndex, firstRows } from '../../columns/byte-index.ts';
import { allocateRanges, type ByteRanges } from '../../columns/byte-ranges.ts';
import { take } from '../../columns/take.ts';
import { type DictionaryVector, type Int64Vector, lengthOf, type Vector } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import { ensure } from './damage.ts';
import { cellsOf } from './presence.ts';

export interface Distinct {
  /** In the order of first use. */
  readonly entries: Vector;
  /** For each row, its place in `entries`. */
  readonly ids: Int32Array;
}

/** An id for each row, handed out in the order of first use, and how many there are. */
type Numbering = readonly [ids: Int32Array, count: number];

/** Past this many rows, a column of nearly all different values is given up on. */
const TRIAL_ROWS = 10_000;
/** A `Map` takes -0 for 0. */
const NEGATIVE_ZERO = '-0';

function isHopeless(count: number, rows: number, most: number): boolean {
  return count > most || (rows >= TRIAL_ROWS && count > 0.95 * rows);
}

function numberCells(cells: ArrayLike<Value>, most: number): Numbering | undefined {
  const ids = new Int32Array(cells.length);
  const known = new Map<unknown, number>();
  for (let row = 0; row < ids.length; row++) {
    const key = Object.is(cells[row], -0) ? NEGATIVE_ZERO : cells[row];
    let id = known.get(key);
    if (id === undefined) {
      known.set(key, (id = known.size));
      if (isHopeless(known.size, row, most)) return undefined;
    }
    ids[row] = id;
  }
  return [ids, known.size];
}

function numberRanges(ranges: ByteRanges, most: number): Numbering | undefined {
  const ids = new Int32Array(ranges.length);
  const index = new ByteIndex();
  try {
    for (let from = 0; from < ids.length; from += TRIAL_ROWS) {
      const to = Math.min(ids.length, from + TRIAL_ROWS);
      index.encode(ranges, ids, true, from, to);
      if (isHopeless(index.size, to, most)) return undefined;
    }
    return [ids, index.size];
  } finally {
    index.release();
  }
}

function rangesOfWords({ values }: Int64Vector): ByteRanges {
  const ranges = allocateRanges(
    new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    values.length,
  );
  for (let row = 0; row < values.length; row++) ranges.ends[row] = (ranges.starts[row] = 8 * row) + 8;
  return ranges;
}

/** The vector's own dictionary may repeat entries, or have unused ones. */
function numberCodes({ codes, dictionary }: DictionaryVector, most: number): Numbering | undefined {
  const idsByCode = new Int32Array(dictionary.length).fill(-1);
  const known = new Map<string | null, number>();
  const ids = new Int32Array(codes.length);
  for (let row = 0; row < ids.length; row++) {
    const code = codes[row]!;
    if (idsByCode[code]! < 0) {
      const entry = dictionary[code]!;
      if (!known.has(entry)) known.set(entry, known.size);
      idsByCode[code] = known.get(entry)!;
    }
    ids[row] = idsByCode[code]!;
  }
  return known.size <= most ? [ids, known.size] : undefined;
}

function numberValues(values: Vector, most: number): Numbering | undefined {
  if (values.kind === 'dictionary') return numberCodes(values, most);
  if (values.kind === 'utf8') return numberRanges(values, most);
  return values.kind === 'int64'
    ? numberRanges(rangesOfWords(values), most)
    : numberCells(cellsOf(values), most);
}

/** A dictionary for values without NULLs, unless more than `share` of them differ. */
export function distinctOf(values: Vector, share: number): Distinct | undefined {
  const [ids, count] = numberValues(values, share * lengthOf(values)) ?? [];
  return ids && { entries: take(values, firstRows(ids, 0, count!)), ids };
}

/** The reverse of `distinctOf`, for ids that came from a file. */
export function lookUp(entries: Vector, ids: Int32Array): Vector {
  const size = lengthOf(entries);
  // The sign bit is set by any id that is negative or too large.
  let signs = 0;
  for (let i = 0; i < ids.length; i++) signs |= ids[i]! | (size - 1 - ids[i]!);
  ensure(signs >= 0, 'a value is not in its dictionary');
  return take(entries, ids);
}
