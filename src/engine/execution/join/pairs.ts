import { ABSENT } from '../../columns/byte-index.ts';
import { Scratch } from '../../columns/scratch.ts';
import { gatherIntegers, NO_ROW } from '../../columns/take.ts';
import type { JoinTable } from './join-table.ts';

/** Rows of the streaming side, each with a row of the held side, in the streaming side's order. */
export interface Pairs {
  readonly probeRows: Int32Array;
  readonly buildRows: Int32Array;
  /** Every streaming row before this one has had all its pairs. */
  readonly finished: number;
}

const MOST_PAIRED = 2 ** 30 - 1;

/** Lists the pairs of rows with equal keys, a bounded number at a time. */
export class PairFinder {
  readonly #table: JoinTable;
  readonly #limit: number;
  readonly #probeRows = new Scratch();
  readonly #buildRows = new Scratch();

  constructor(table: JoinTable, limit: number) {
    this.#table = table;
    this.#limit = limit;
  }

  /** `ids` are the streaming rows' keys. Of each key's rows, only those `from` to `to` are paired. */
  *pairs(ids: Int32Array, from = 0, to: number = MOST_PAIRED): Generator<Pairs> {
    if (this.#table.isUnique && from === 0) return yield this.uniquePairs(ids);
    const cursor = { row: 0, next: from };
    while (cursor.row < ids.length) yield this.#nextPairs(ids, cursor, from, to);
  }

  uniquePairs(ids: Int32Array): Pairs {
    const probeRows = this.#probeRows.integers(ids.length);
    const buildRows = this.#buildRows.integers(ids.length);
    let count = 0;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row]!;
      probeRows[count] = row;
      buildRows[count] = id;
      count = (count + 1 + (id >> 31)) | 0;
    }
    return {
      probeRows: probeRows.slice(0, count),
      buildRows: buildRows.slice(0, count),
      finished: ids.length,
    };
  }

  #nextPairs(ids: Int32Array, cursor: { row: number; next: number }, from: number, to: number): Pairs {
    const { starts, rows } = this.#table.lists();
    const limit = this.#limit;
    const probeRows = this.#probeRows.integers(limit);
    const buildRows = this.#buildRows.integers(limit);
    let { row, next } = cursor;
    let count = 0;
    for (; row < ids.length; row++, next = from) {
      const id = ids[row]!;
      if (id === ABSENT) continue;
      const start = starts[id]!;
      const end = Math.min(starts[id + 1]! - start, to);
      for (; next < end && count < limit; next++, count++) {
        probeRows[count] = row;
        buildRows[count] = rows[start + next]!;
      }
      if (next < end) break;
    }
    cursor.row = row;
    cursor.next = next;
    return { probeRows: probeRows.slice(0, count), buildRows: buildRows.slice(0, count), finished: row };
  }
}

/** Only the pairs at the given places. */
export function keepPairs({ probeRows, buildRows, finished }: Pairs, places: Int32Array): Pairs {
  return {
    probeRows: gatherIntegers(probeRows, places),
    buildRows: gatherIntegers(buildRows, places),
    finished,
  };
}

/** Pairs each streaming row from `start` on that has finished without a match with NULLs, in its place. */
export function padUnmatched(
  { probeRows, buildRows, finished }: Pairs,
  matched: Uint8Array,
  start: number,
): Pairs {
  let length = probeRows.length;
  for (let row = start; row < finished; row++) length += 1 - matched[row]!;
  if (length === probeRows.length) return { probeRows, buildRows, finished };
  const padded = { probeRows: new Int32Array(length), buildRows: new Int32Array(length), finished };
  for (let at = 0, pair = 0, row = start; at < length; at++) {
    while (row < finished && matched[row] === 1) row++;
    const isPad = row < finished && (pair === probeRows.length || row < probeRows[pair]!);
    padded.probeRows[at] = isPad ? row++ : probeRows[pair]!;
    padded.buildRows[at] = isPad ? NO_ROW : buildRows[pair++]!;
  }
  return padded;
}

export function markRows(marks: Uint8Array, rows: Int32Array): void {
  for (let at = 0; at < rows.length; at++) marks[rows[at]!] = 1;
}

/** The rows whose mark is `wanted`. */
export function rowsMarked(marks: Uint8Array, wanted: 0 | 1): Int32Array {
  const rows = new Int32Array(marks.length + 1);
  let count = 0;
  for (let row = 0; row < marks.length; row++) {
    rows[count] = row;
    count = (count + (marks[row]! ^ wanted ^ 1)) | 0;
  }
  return rows.subarray(0, count);
}
