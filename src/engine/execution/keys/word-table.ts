import { queryHeap } from '../../wasm/heap.ts';
import { type Seeking, SlotTable } from '../../wasm/slot-table.ts';
import { CHUNK, CHUNK_ROWS, type KeyForm, type LookUp, lookUpFor, slotKindFor } from './word-routines.ts';

export interface WordKeys {
  readonly form: KeyForm;
  /** An `int64` column has two items for each row. */
  readonly columns: readonly (Int32Array | Float64Array)[];
  /** 0 to 3 for each row. Equal words with different tags are different keys, which sets NULL apart from 0. */
  readonly tags?: Uint8Array | null;
}

/** A hash table that numbers keys of a fixed size in the order that it first sees them. */
export class WordTable {
  size = 0;
  readonly #columns: number;
  #table?: SlotTable;

  constructor(columns: number) {
    this.#columns = columns;
  }

  get bytes(): number {
    return this.#table?.bytes ?? 0;
  }

  /** Fills `ids`, one for each row. A new key gets the next id if `adding`, else `ABSENT`. */
  encode({ form, columns, tags }: WordKeys, ids: Int32Array, adding: boolean): void {
    const table = (this.#table ??= new SlotTable(queryHeap(), slotKindFor(this.#columns)));
    const { heap, header } = table;
    const lookUps: Partial<Record<Seeking, LookUp>> = {};
    const chunk = heap.scratch(CHUNK.columns + columns.length * CHUNK.columnBytes);
    const itemsPerRow = form === 'int64' ? 2 : 1;
    for (let start = 0; start < ids.length; start += CHUNK_ROWS) {
      const end = Math.min(ids.length, start + CHUNK_ROWS);
      columns.forEach((items, at) =>
        heap.write(
          chunk + CHUNK.columns + at * CHUNK.columnBytes,
          items,
          start * itemsPerRow,
          end * itemsPerRow,
        ),
      );
      if (tags) heap.write(chunk + CHUNK.tags, tags, start, end);
      const seeking = table.seeking(adding);
      const lookUp = (lookUps[seeking] ??= lookUpFor({
        form,
        columns: this.#columns,
        hasTags: Boolean(tags),
        seeking,
      }));
      for (let row = 0; (row = heap.run(lookUp, header, chunk, row, end - start)) < end - start; )
        table.growIfFull();
      heap.read(chunk + CHUNK.ids, end - start, ids, start);
      if (!adding) table.noteFound(ids, start, end);
    }
    this.size = table.get('size');
  }

  /** Empties the table, and lets others use its memory. */
  release(): void {
    this.#table?.release();
    [this.#table, this.size] = [undefined, 0];
  }
}
