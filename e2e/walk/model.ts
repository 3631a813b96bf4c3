export const HOME = '/user/maria_dev';
export const DATABASES = ['default', 'y2023', 'y2024'];
export const WAREHOUSES = ['/user/hive/warehouse', '/apps/hive/warehouse'];

export type Row = (string | null)[];

export interface Table {
  /** New with each CREATE and each change of its columns. Rows go back only into the table that they came from. */
  id: number;
  columns: string[];
  location: string;
  /** Absent while its folder is deleted. */
  rows?: Row[];
}

/** By path: a file's text, or null for a folder. */
export type Tree = Map<string, string | null>;

export interface FileDeletion {
  readonly kind: 'files';
  readonly path: string;
  readonly tree: Tree;
}

/** A DROP, a table's folder deleted in Files View, or the rows that an INSERT OVERWRITE replaced. */
export interface TableDeletion {
  readonly kind: 'table' | 'folder' | 'rows';
  readonly path: string;
  readonly name: string;
  readonly table: Table;
}

export type Deletion = FileDeletion | TableDeletion;

/** All that undo takes back, and that a backup brings back. */
export interface Data {
  /** What lies in the home folder. */
  readonly files: Tree;
  /** By `database.table`. */
  readonly tables: Map<string, Table>;
  /** Oldest first. */
  trash: Deletion[];
  /** New with each restore of a backup, which replaces even the files whose text stays the same. */
  readonly restoration: number;
}

/** A file's text as the user has changed it and not yet saved it. */
export interface Draft extends Pick<Data, 'restoration'> {
  /** Where the user last saw it. */
  readonly path: string;
  readonly original: string;
  readonly text: string;
}

/** An action that changed the data. */
export interface Change {
  readonly before: Data;
  readonly after: Data;
  /** Its rows in History: a form may run several statements. */
  readonly steps: number;
  /** Only the restore of a backup changes it. */
  readonly warehouse: { readonly before: string; readonly after: string };
}

export type Statement =
  | { readonly kind: 'use'; readonly database: string }
  | { readonly kind: 'create'; readonly table: string; readonly format: string }
  | { readonly kind: 'insert' | 'overwrite'; readonly table: string; readonly rows: readonly string[][] }
  | { readonly kind: 'select' | 'drop'; readonly table: string };

/** What a worksheet, a job and a saved query each hold. */
export interface Script {
  text: string;
  /** What the text says, apart from its comments. */
  statement?: Statement;
  database: string;
  /** The value of `${n}`, the one variable in use. */
  variable: string;
}

export interface Worksheet extends Script {
  title: string;
}

/** What the user should now have. It knows nothing of how Skep keeps it. */
export class Model {
  data: Data = { files: new Map(), tables: new Map(), trash: [], restoration: 0 };
  /** Both have the next to be reversed last. */
  done: Change[] = [];
  undone: Change[] = [];
  warehouse = WAREHOUSES[0]!;
  /** By the id that its tab has on the page. */
  readonly worksheets = new Map<string, Worksheet>();
  /** A backup's worksheets come back beside the present ones. The walk does not work in those. */
  hasRestoredWorksheets = false;
  #serial = 0;

  /** Each value that the walk writes is new, so that no old version can pass for the right one. */
  serial(): number {
    return ++this.#serial;
  }

  newTable(name: string, columns: string[], rows: Row[] = []): void {
    this.data.tables.set(name, { id: this.serial(), columns, rows, location: this.locationOf(name) });
  }

  locationOf(name: string): string {
    const [database, table] = name.split('.');
    return database === 'default' ? `${this.warehouse}/${table}` : `${WAREHOUSES[0]}/${database}.db/${table}`;
  }

  /** A table without a folder, or without rows, leaves nothing for the trash. */
  trashFromTable(name: string, kind: TableDeletion['kind']): void {
    const table = this.data.tables.get(name)!;
    if (kind === 'rows' ? table.rows?.length : table.rows)
      this.data.trash.push({ kind, path: table.location, name, table: structuredClone(table) });
    if (kind === 'table') this.data.tables.delete(name);
    table.rows = kind === 'rows' ? [] : undefined;
  }

  trashFiles(path: string): void {
    this.data.trash.push({ kind: 'files', path, tree: this.takeFiles(path) });
  }

  /** Removes a file, or a folder with all that it holds. */
  takeFiles(path: string): Tree {
    const tree = new Map([...this.data.files].filter(([each]) => isWithin(each, path)));
    for (const each of tree.keys()) this.data.files.delete(each);
    return tree;
  }

  putFiles(tree: Tree, from: string, to: string): void {
    for (let folder = parentOf(to); folder !== HOME; folder = parentOf(folder))
      this.data.files.set(folder, null);
    for (const [path, text] of tree) this.data.files.set(to + path.slice(from.length), text);
  }

  /** The name that Keep both gives: `a_copy_1.txt`. */
  freePath(path: string): string {
    for (let copy = 1; ; copy++) {
      const free = path.replace(/(\.\w+)?$/, `_copy_${copy}$1`);
      if (!this.data.files.has(free)) return free;
    }
  }
}

export function isRestore({ before, after }: Change): boolean {
  return before.restoration !== after.restoration;
}

/** Where the file that a draft began from is now. No two files have the same text. */
export function placeOf({ original, restoration }: Draft, data: Data): string | undefined {
  return restoration === data.restoration
    ? [...data.files].find(([, text]) => text === original)?.[0]
    : undefined;
}

function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/'));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Rows as a query gives them, in an order that can be compared. */
export function linesOf({ columns, rows = [] }: Pick<Table, 'columns' | 'rows'>): string[] {
  return rows.map((row) => columns.map((_, at) => row[at] ?? 'NULL').join(' ')).sort();
}
