import type { Deletion } from '../../hdfs/deletions.ts';
import { copyPath, freePath } from '../../hdfs/free-path.ts';
import { lineageOf, parentOf } from '../../hdfs/path.ts';
import { qualifiedName, type Table } from '../../metastore/model.ts';
import { type DropContext, droppedIn } from './dropped.ts';

/** The paths and names that a deletion is restored under: its own, unless it was told to keep both. */
export class Placement {
  readonly #folders = new Map<string, string>();
  readonly #databases = new Map<string, string>();
  readonly #tables = new Map<string, string>();

  /** Beside what is there. Rows and partitions become a table of their own, so that no table reads both. */
  static beside(deletion: Deletion, { hdfs, metastore }: DropContext): Placement {
    const placement = new Placement();
    /** Gives the folder, and the name if that is taken, the first `_copy_N` that is free for both. */
    function copyOf(name: string, location: string, isTaken: (name: string) => unknown): string {
      let copy = 1;
      while (hdfs.stat(copyPath(location, copy)) || isTaken(`${name}_copy_${copy}`)) copy++;
      placement.#folders.set(location, copyPath(location, copy));
      return isTaken(name) ? `${name}_copy_${copy}` : name;
    }
    for (const { scope, database, tables } of droppedIn(deletion)) {
      if (scope === 'database') {
        const isTaken = (name: string): unknown => metastore.findDatabase(name);
        placement.#databases.set(database.name, copyOf(database.name, database.location, isTaken));
      } else {
        const { table } = tables[0]!;
        const isTaken = (name: string): unknown => metastore.findTable(table.database, name);
        placement.#tables.set(qualifiedName(table), copyOf(table.name, table.storage.location, isTaken));
      }
    }
    for (const { origin, emptied } of deletion.items.toSorted(outermostFirst)) {
      const top = emptied ? parentOf(origin) : origin;
      if (placement.path(top) === top && hdfs.stat(top)) placement.#folders.set(top, freePath(hdfs, top));
    }
    return placement;
  }

  /** For a table that has no files in the trash: under the first free `_copy_N` of its name, on the same folder. */
  static renaming(table: Table, { metastore }: DropContext): Placement {
    const placement = new Placement();
    let copy = 1;
    while (metastore.findTable(table.database, `${table.name}_copy_${copy}`)) copy++;
    placement.#tables.set(qualifiedName(table), `${table.name}_copy_${copy}`);
    return placement;
  }

  /** A view's location is empty. */
  path(origin: string): string {
    for (const folder of origin === '' ? [] : lineageOf(origin)) {
      const moved = this.#folders.get(folder);
      if (moved) return moved + origin.slice(folder.length);
    }
    return origin;
  }

  database(name: string): string {
    return this.#databases.get(name) ?? name;
  }

  table(table: Table): Pick<Table, 'database' | 'name'> {
    return {
      database: this.database(table.database),
      name: this.#tables.get(qualifiedName(table)) ?? table.name,
    };
  }
}

export function outermostFirst(first: { origin: string }, second: { origin: string }): number {
  return first.origin.length - second.origin.length;
}
