import type { GridCell, GridRange, GridSource } from './source.ts';

const TILE_ROWS = 128;
const TILE_COLUMNS = 32;
const KEPT_TILES = 64;

export interface Tile {
  readonly range: GridRange;
  readonly rows: readonly (readonly GridCell[])[];
}

const keyOf = (row: number, column: number): string =>
  `${Math.floor(row / TILE_ROWS)}:${Math.floor(column / TILE_COLUMNS)}`;

/**
 * The recently seen parts of a source. It reads one tile at a time, always for the latest range,
 * so that dragging the scroll bar leaves no queue of reads behind it.
 */
export class TileCache {
  readonly #source: GridSource;
  readonly #tiles = new Map<string, Tile>();
  #wanted?: GridRange;
  #isReading = false;

  constructor(source: GridSource) {
    this.#source = source;
  }

  /** Undefined while the cell has not been read. */
  cell(row: number, column: number): GridCell | undefined {
    return this.#tiles.get(keyOf(row, column))?.rows[row % TILE_ROWS]?.[column % TILE_COLUMNS];
  }

  async load(wanted: GridRange, onTile: (tile: Tile) => void): Promise<void> {
    this.#wanted = wanted;
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      for (let range = this.#firstMissing(); range; range = this.#firstMissing()) {
        const tile = { range, rows: await this.#source.read(range) };
        this.#tiles.set(keyOf(range.rowStart, range.columnStart), tile);
        if (this.#tiles.size > KEPT_TILES) this.#tiles.delete(this.#tiles.keys().next().value!);
        onTile(tile);
      }
    } finally {
      this.#isReading = false;
    }
  }

  #firstMissing(): GridRange | undefined {
    const { rowStart, rowEnd, columnStart, columnEnd } = this.#wanted!;
    for (let row = rowStart - (rowStart % TILE_ROWS); row < rowEnd; row += TILE_ROWS) {
      for (
        let column = columnStart - (columnStart % TILE_COLUMNS);
        column < columnEnd;
        column += TILE_COLUMNS
      ) {
        if (this.#tiles.has(keyOf(row, column))) continue;
        return {
          rowStart: row,
          rowEnd: Math.min(row + TILE_ROWS, this.#source.rowCount),
          columnStart: column,
          columnEnd: Math.min(column + TILE_COLUMNS, this.#source.columns.length),
        };
      }
    }
    return undefined;
  }
}
