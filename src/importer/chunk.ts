import { type Json, JsonNumber } from '../engine/values.ts';

/** What a workbook states to be a date or a moment, spelt as Hive does. */
export class StatedTime {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** Text; in a workbook also a number, a truth value or a time; in JSON and XML any tree. */
export type Cell = Json | StatedTime | Cell[] | Map<string, Cell>;

/** One column of a chunk. Text that repeats is listed once, so it is examined and converted once. */
export interface CellColumn {
  /** Entry 0 is NULL. */
  readonly entries: readonly Cell[];
  /** The line on which each entry first stands. */
  readonly lines: readonly number[];
  readonly codes: Int32Array;
}

/** Some rows of a file. A column that first appears later in the file is missing from earlier chunks. */
export interface Chunk {
  readonly length: number;
  readonly columns: readonly CellColumn[];
}

const MAX_ROWS = 1 << 16;
const MAX_CELLS = 1 << 20;
/** Where the first this many values hardly repeat, looking for repeats costs more than it saves. */
const TRIAL_ROWS = 1 << 12;
const TRIAL_DISTINCT_SHARE = 0.95;

class ColumnBuilder implements CellColumn {
  readonly entries: Cell[] = [null];
  readonly lines = [0];
  readonly codes: Int32Array;
  #known: Map<string, number> | undefined = new Map();
  #last: Cell = null;
  #lastCode = 0;

  constructor(capacity: number) {
    this.codes = new Int32Array(capacity);
  }

  set(row: number, cell: Cell, line: number): void {
    if (row === TRIAL_ROWS && this.entries.length > TRIAL_DISTINCT_SHARE * row) this.#known = undefined;
    if (cell !== this.#last) {
      this.#last = cell;
      this.#lastCode = this.#codeOf(cell, line);
    }
    this.codes[row] = this.#lastCode;
  }

  #codeOf(cell: Cell, line: number): number {
    if (cell === null) return 0;
    if (typeof cell === 'string' && this.#known) {
      const code = this.#known.get(cell);
      if (code !== undefined) return code;
      this.#known.set(cell, this.entries.length);
    }
    this.lines.push(line);
    return this.entries.push(cell) - 1;
  }
}

/** Turns rows into chunks. */
export class ChunkBuilder {
  #columns: ColumnBuilder[] = [];
  #length = 0;
  #capacity = MAX_ROWS;
  #full: Chunk[] = [];

  add(cells: readonly (Cell | undefined)[], line: number): void {
    if (cells.length > this.#columns.length) this.#widen(cells.length);
    const columns = this.#columns;
    for (let at = 0; at < cells.length; at++) columns[at]!.set(this.#length, cells[at] ?? null, line);
    if (++this.#length >= this.#capacity) this.end();
  }

  /** Closes the chunk that is being built, full or not. */
  end(): void {
    const length = this.#length;
    const columns = this.#columns.map(({ entries, lines, codes }) => ({
      entries,
      lines,
      codes: codes.subarray(0, length),
    }));
    if (length > 0) this.#full.push({ length, columns });
    this.#columns = [];
    this.#length = 0;
  }

  /** The chunks that have been closed since the last call. */
  take(): Chunk[] {
    return this.#full.splice(0);
  }

  #widen(width: number): void {
    this.#capacity = Math.min(this.#capacity, Math.ceil(MAX_CELLS / width));
    if (this.#length >= this.#capacity) this.end();
    while (this.#columns.length < width) this.#columns.push(new ColumnBuilder(this.#capacity));
  }
}

/** A cell as text; a tree as JSON. */
export function textOf(cell: Cell): string {
  return typeof cell === 'string' ? cell : jsonOf(cell);
}

function jsonOf(cell: Cell): string {
  if (cell instanceof JsonNumber || cell instanceof StatedTime) return cell.text;
  if (Array.isArray(cell)) return `[${cell.map(jsonOf).join(',')}]`;
  if (!(cell instanceof Map)) return JSON.stringify(cell);
  return `{${Array.from(cell, ([key, member]) => `${JSON.stringify(key)}:${jsonOf(member)}`).join(',')}}`;
}
