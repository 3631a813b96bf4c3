import { ABSENT } from '../../columns/byte-index.ts';
import { withRoom } from '../../columns/scratch.ts';

/** Past this many cells, a hash table touches less memory. */
const MAX_BITS = 20;
/** The most cells for each row. A grid must be cleared before use, which pays only with enough rows. */
const CELLS_PER_ROW = 32;
const FREE_BITS = 14;

/** The bits needed for the numbers below `count`. */
function bitsFor(count: number): number {
  return count <= 1 ? 0 : 32 - Math.clz32(count - 1);
}

/** Puts a column's ids below the bits of `cells`. `ABSENT` is all ones, so it makes a cell negative for good. */
function pack(cells: Int32Array, higher: Int32Array, ids: Int32Array, bits: number): void {
  for (let row = 0; row < cells.length; row++) cells[row] = (higher[row]! << bits) | ids[row]!;
}

/** Numbers tuples of small ids as `WordTable` does, through an array with a cell for every possible tuple. */
export class TupleGrid {
  size = 0;
  #rowsSeen = 0;
  /** How many bits each column has in a cell's index. */
  #bits: readonly number[];
  /** id + 1 of each tuple. */
  #grid = new Int32Array(1);
  /** Each id's place in the grid. */
  #cells = new Int32Array(0);

  constructor(width: number) {
    this.#bits = new Array<number>(width).fill(0);
  }

  get bytes(): number {
    return this.#grid.byteLength + this.#cells.byteLength;
  }

  /** For each column, its value by id. */
  columns(): Int32Array[] {
    let shift = this.#bits.reduce((sum, bits) => sum + bits);
    return this.#bits.map((bits) => {
      shift -= bits;
      const column = new Int32Array(this.size);
      for (let id = 0; id < column.length; id++) column[id] = (this.#cells[id]! >> shift) & ((1 << bits) - 1);
      return column;
    });
  }

  /** Makes room for more rows, in columns with this many distinct values each. False if that would take too much. */
  fit(counts: readonly number[], rows: number): boolean {
    this.#rowsSeen += rows;
    const bits = counts.map(bitsFor);
    if (bits.every((each, column) => each === this.#bits[column])) return true;
    const total = bits.reduce((sum, each) => sum + each);
    if (total > MAX_BITS || (total > FREE_BITS && 2 ** total > CELLS_PER_ROW * this.#rowsSeen)) return false;
    const known = this.columns();
    [this.#bits, this.#grid, this.size] = [bits, new Int32Array(1 << total), 0];
    this.encode(known, new Int32Array(known[0]!.length), true);
    return true;
  }

  encode(columns: readonly Int32Array[], ids: Int32Array, adding: boolean): void {
    for (let at = 1; at < columns.length; at++)
      pack(ids, at === 1 ? columns[0]! : ids, columns[at]!, this.#bits[at]!);
    if (adding) this.#add(ids);
    else this.#find(ids);
  }

  #add(ids: Int32Array): void {
    const grid = this.#grid;
    const cells = (this.#cells = withRoom(this.#cells, Math.min(grid.length, this.size + ids.length)));
    let { size } = this;
    for (let row = 0; row < ids.length; row++) {
      const cell = ids[row]!;
      let next = grid[cell]!;
      if (next === 0) {
        cells[size] = cell;
        grid[cell] = next = ++size;
      }
      ids[row] = (next - 1) | 0;
    }
    this.size = size;
  }

  #find(ids: Int32Array): void {
    const grid = this.#grid;
    for (let row = 0; row < ids.length; row++) ids[row] = ids[row]! < 0 ? ABSENT : grid[ids[row]!]! - 1;
  }
}
