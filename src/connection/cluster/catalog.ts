import { parsePartitionFolder, type Partition, type Table } from '../../engine/catalog.ts';
import { quoteName } from '../../engine/language.ts';
import type { Field } from '../../engine/values.ts';
import type { Catalog, CatalogSnapshot, TableSummary } from '../catalog.ts';
import type { SessionSummary, TextRow } from '../queries.ts';
import { ClusterError } from './hive-server.ts';
import type { ClusterSession } from './session.ts';
import { describedTable, kindNamed, typeNamed } from './table-description.ts';

/** Others change the cluster too, and nobody tells us. */
const FRESH_MILLISECONDS = 30_000;
/** Completion knows the tables of the database in use and, unless there are more than so many, of all the others. */
const MOST_DATABASES_READ = 10;

/** Asks in a session of its own, so that no running statement keeps it waiting. */
export class ClusterCatalog {
  readonly #session: ClusterSession;
  readonly #describeMain: () => Promise<SessionSummary>;
  readonly #answers = new Map<string, { readonly at: number; readonly rows: Promise<TextRow[]> }>();

  constructor(session: ClusterSession, describeMain: () => Promise<SessionSummary>) {
    this.#session = session;
    this.#describeMain = describeMain;
  }

  readonly service: Catalog = {
    listDatabases: () => this.#listDatabases(),
    listTables: (database) => this.#listTables(database),
    describeTable: (database, name) => this.#describeTable(database, name),
    listPartitions: (database, name) => this.#listPartitions(database, name),
    listFunctions: async () => [],
    snapshot: () => this.#snapshot(),
  };

  forget(): void {
    this.#answers.clear();
  }

  async #listDatabases(): Promise<string[]> {
    return (await this.#ask({ kind: 'databases' })).map(([name]) => name!).sort();
  }

  /** In a pattern `_` is any character, so other databases' rows may come too. */
  async #listing(kind: 'tables' | 'columns', database: string): Promise<TextRow[]> {
    return (await this.#ask({ kind, database })).filter(([, schema]) => schema === database);
  }

  async #listTables(database: string): Promise<TableSummary[]> {
    const tables = await this.#listing('tables', database);
    const columns = new Map<string, Field[]>(tables.map(([, , name]) => [name!, []]));
    // One table that the server cannot read fails the listing of all columns. The names are still of use.
    for (const row of await this.#listing('columns', database).catch(unlessRefused([])))
      columns.get(row[2]!)?.push(fieldOf(row));
    return tables
      .map(([, , name, type]) => ({
        name: name!,
        kind: kindNamed(type ?? ''),
        temporary: false,
        columns: columns.get(name!)!,
        partitionColumns: [],
      }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async #describeTable(database: string, name: string): Promise<Table | undefined> {
    if (!(await this.#listing('tables', database)).some((row) => row[2] === name)) return undefined;
    return describedTable(database, name, await this.#askAbout('DESCRIBE FORMATTED', database, name));
  }

  /** A partition's own storage would take a statement for each, so it is given as the table's, without a location. */
  async #listPartitions(database: string, name: string): Promise<Partition[]> {
    const table = await this.#describeTable(database, name);
    if (!table?.partitionColumns.length) return [];
    return (await this.#askAbout('SHOW PARTITIONS', database, name)).map(([path]) => ({
      values: path!.split('/').map((folder) => parsePartitionFolder(folder)?.value ?? null),
      storage: { ...table.storage, location: '' },
      created: 0,
      properties: new Map(),
    }));
  }

  async #snapshot(): Promise<CatalogSnapshot> {
    const [session, names] = await Promise.all([this.#describeMain(), this.#listDatabases()]);
    const tables: Table[] = [];
    for (const database of names.length > MOST_DATABASES_READ ? [session.database] : names) {
      for (const { name, columns } of await this.#listTables(database).catch(unlessRefused([]))) {
        const blank = describedTable(database, name, []);
        tables.push({ ...blank, storage: { ...blank.storage, columns } });
      }
    }
    const databases = names.map((name) => ({ name, location: '', owner: '', properties: new Map() }));
    return { databases, tables, session: { user: session.user, database: session.database } };
  }

  #askAbout(command: string, database: string, table: string): Promise<TextRow[]> {
    return this.#ask({ kind: 'statement', text: `${command} ${quoteName(database)}.${quoteName(table)}` });
  }

  #ask(request: Parameters<ClusterSession['ask']>[0]): Promise<TextRow[]> {
    const key = JSON.stringify(request);
    const known = this.#answers.get(key);
    if (known && Date.now() - known.at < FRESH_MILLISECONDS) return known.rows;
    const rows = this.#session.ask(request);
    this.#answers.set(key, { at: Date.now(), rows });
    rows.catch(() => this.#answers.delete(key));
    return rows;
  }
}

function unlessRefused<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (ClusterError.from(error).trouble === 'refused') return fallback;
    throw error;
  };
}

/** From a row of JDBC's `getColumns`. Hive gives the sizes apart from the type's name; Spark has them in it. */
function fieldOf([, , , name, , typeName, size, , scale, , , comment]: TextRow): Field {
  const sizes = /^decimal$/i.test(typeName!)
    ? `(${size},${scale})`
    : /^(?:var)?char$/i.test(typeName!)
      ? `(${size})`
      : '';
  return { name: name!, type: typeNamed(`${typeName}${sizes}`), comment: comment || undefined };
}
