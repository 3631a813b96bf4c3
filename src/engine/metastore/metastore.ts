import { type Collection, collection } from '../storage/collection.ts';
import type { Transaction } from '../storage/transaction.ts';
import { type Database, type DroppedDefinition, type Partition, qualifiedName, type Table } from './model.ts';
import { partitionName, type PartitionValues } from './partition-name.ts';

export const DROPPED_FAMILY = 'dropped-definitions';

/** The families of records that make up the metastore. */
export const METASTORE_FAMILIES = ['databases', 'tables', 'partitions', DROPPED_FAMILY];

const DATABASES = collection<Database>('databases');
const DROPPED = collection<DroppedDefinition>(DROPPED_FAMILY);

function tablesIn(database: string): Collection<Table> {
  return collection('tables', database);
}

function partitionsOf({ database, name, temporary }: Table): Collection<Partition> {
  // A temporary table has no partitions, and must not see those of a table that it hides.
  return collection(temporary ? 'temporary-partitions' : 'partitions', database, name);
}

/** Where a session keeps its temporary tables, by `database.table`. The map is replaced, never changed. */
export interface TemporaryTables {
  temporaryTables: ReadonlyMap<string, Table>;
}

/** Databases, tables and partitions, as one session sees them in one transaction. It keeps records and no rules. */
export class Metastore {
  readonly #transaction: Transaction;
  readonly #session: TemporaryTables;

  constructor(transaction: Transaction, session: TemporaryTables = { temporaryTables: new Map() }) {
    this.#transaction = transaction;
    this.#session = session;
  }

  databaseNames(): string[] {
    return this.#transaction.keys(DATABASES);
  }

  findDatabase(name: string): Database | undefined {
    return this.#transaction.get(DATABASES, name);
  }

  putDatabase(database: Database): void {
    this.#transaction.put(DATABASES, database.name, database);
  }

  deleteDatabase(name: string): void {
    this.#transaction.delete(DATABASES, name);
  }

  /** The temporary ones first, then the rest by name. */
  tables(database: string): Table[] {
    const temporary = [...this.#session.temporaryTables.values()].filter(
      (table) => table.database === database,
    );
    return [...temporary, ...this.#transaction.values(tablesIn(database))];
  }

  allTables(): Table[] {
    return this.databaseNames().flatMap((database) => this.tables(database));
  }

  tableNames(database: string): string[] {
    return [...new Set(this.tables(database).map(({ name }) => name))].sort();
  }

  /** A temporary table hides a lasting one of the same name. */
  findTable(database: string, name: string): Table | undefined {
    return this.findTableAmong(true, database, name) ?? this.findTableAmong(false, database, name);
  }

  /** Looks among the temporary tables alone, or among the lasting ones. */
  findTableAmong(temporary: boolean, database: string, name: string): Table | undefined {
    return temporary
      ? this.#session.temporaryTables.get(qualifiedName({ database, name }))
      : this.#transaction.get(tablesIn(database), name);
  }

  putTable(table: Table): void {
    if (!table.temporary) return this.#transaction.put(tablesIn(table.database), table.name, table);
    this.#session.temporaryTables = new Map(this.#session.temporaryTables).set(qualifiedName(table), table);
  }

  /** With its partitions. */
  deleteTable(table: Table): void {
    const partitions = partitionsOf(table);
    for (const name of this.#transaction.keys(partitions)) this.#transaction.delete(partitions, name);
    if (!table.temporary) return this.#transaction.delete(tablesIn(table.database), table.name);
    const remaining = new Map(this.#session.temporaryTables);
    remaining.delete(qualifiedName(table));
    this.#session.temporaryTables = remaining;
  }

  /** In the order of their names. */
  partitions(table: Table): Partition[] {
    return this.#transaction.values(partitionsOf(table));
  }

  findPartition(table: Table, values: PartitionValues): Partition | undefined {
    return this.#transaction.get(partitionsOf(table), partitionName(table.partitionColumns, values));
  }

  putPartition(table: Table, partition: Partition): void {
    this.#transaction.put(
      partitionsOf(table),
      partitionName(table.partitionColumns, partition.values),
      partition,
    );
  }

  deletePartition(table: Table, { values }: Partition): void {
    this.#transaction.delete(partitionsOf(table), partitionName(table.partitionColumns, values));
  }

  allDropped(): DroppedDefinition[] {
    return this.#transaction.values(DROPPED);
  }

  findDropped(key: string): DroppedDefinition | undefined {
    return this.#transaction.get(DROPPED, key);
  }

  putDropped(dropped: DroppedDefinition): void {
    this.#transaction.put(DROPPED, dropped.key, dropped);
  }

  deleteDropped(key: string): void {
    this.#transaction.delete(DROPPED, key);
  }
}
