import { type Heap, powerOfTwoFrom, queryHeap } from '../wasm/heap.ts';
import { SlotTable } from '../wasm/slot-table.ts';
import { BYTE_SLOTS, LOOK_UP_BYTES, RECORD_OVERHEAD } from './byte-index-routines.ts';
import type { ByteRanges } from './byte-ranges.ts';
import { stageTexts } from './staged-texts.ts';

/** The id of a key that is not in a table. */
export const ABSENT = -1;

/** The keys are copied to pages, each about as large as the table so far, within these sizes. */
const [LEAST_PAGE, MOST_PAGE] = [1 << 10, 1 << 20];

/** A hash table that gives each distinct byte string, and NULL, an id from 0 in the order first seen. */
export class ByteIndex {
  size = 0;
  readonly #heap: () => Heap;
  #table?: SlotTable;

  constructor(heap: () => Heap = queryHeap) {
    this.#heap = heap;
  }

  get bytes(): number {
    return this.#table?.bytes ?? 0;
  }

  /** Fills `ids` for the rows `from` to `to`. A new value gets the next id if `adding`, else `ABSENT`. */
  encode(ranges: ByteRanges, ids: Int32Array, adding: boolean, from = 0, to: number = ranges.length): void {
    const table = (this.#table ??= new SlotTable(this.#heap(), BYTE_SLOTS));
    const { heap, header } = table;
    for (let start = from; start < to; ) {
      const { chunk, count, shift } = stageTexts(heap, ranges, start, to);
      const lookUp = LOOK_UP_BYTES[table.seeking(adding)];
      for (let row = 0; (row = heap.run(lookUp, header, chunk, shift, row, count)) < count; )
        if (!table.growIfFull()) addPage(table, ranges.ends[start + row]! - ranges.starts[start + row]!);
      heap.read(chunk, count, ids, start);
      if (!adding) table.noteFound(ids, start, start + count);
      start += count;
    }
    this.size = table.get('size');
  }

  /** Empties the index, and lets others use its memory. */
  release(): void {
    this.#table?.release();
    [this.#table, this.size] = [undefined, 0];
  }
}

function addPage(table: SlotTable, keyLength: number): void {
  const usual = Math.min(MOST_PAGE, Math.max(LEAST_PAGE, table.bytes / 2));
  const { address, size } = table.allocate(powerOfTwoFrom(Math.max(usual, keyLength + RECORD_OVERHEAD)));
  table.set('next', address);
  table.set('pageEnd', address + size);
}

/** The rows at which the ids `from` to `to` first occur, given that ids were handed out in order. */
export function firstRows(ids: Int32Array, from: number, to: number): Int32Array {
  const rows = new Int32Array(to - from);
  if (rows.length * 32 < ids.length) {
    for (let at = 0, row = 0; at < rows.length; at++) rows[at] = row = ids.indexOf(from + at, row);
    return rows;
  }
  for (let row = 0, at = 0; at < rows.length && row < ids.length; row++) {
    rows[at] = row;
    at = Math.max(at, (ids[row]! + 1 - from) | 0);
  }
  return rows;
}
