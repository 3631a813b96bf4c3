import type { RowNumbering } from '../functions/definition.ts';
import type { Metastore } from '../metastore/metastore.ts';
import { qualifiedName, type Table } from '../metastore/model.ts';

/** Gives a statement the next write id of each table for which it calls `surrogate_key`. */
export class WriteIds {
  /** The table whose new rows are being analysed. */
  target?: Table;
  readonly #taken = new Map<string, RowNumbering & { readonly table: Table }>();

  readonly rowNumbering = (): RowNumbering | undefined => {
    const table = this.target;
    if (!table) return undefined;
    const name = qualifiedName(table);
    if (!this.#taken.has(name))
      this.#taken.set(name, { table, writeId: (table.lastWriteId ?? 0) + 1, nextRow: 0 });
    return this.#taken.get(name);
  };

  /** Once the rows are in place. */
  record(metastore: Metastore): void {
    for (const { table, writeId } of this.#taken.values())
      metastore.putTable({ ...metastore.findTable(table.database, table.name)!, lastWriteId: writeId });
  }
}
