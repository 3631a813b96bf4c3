import { checkNames, isRoot, parentOf } from '../../../engine/file-system.ts';
import { DEFAULT_DATABASE } from '../../../engine/running.ts';
import type { Entry, State } from './manifest.ts';

type Listed = Pick<State, 'databases' | 'tables'> & {
  readonly entries: readonly Pick<Entry, 'path' | 'kind'>[];
};

/** Throws the cause, if the files and tables that a backup or a share lists do not fit together. */
export function checkState(state: Listed): void {
  checkTree(state);
  checkTables(state);
}

function checkTree({ entries }: Listed): void {
  const kinds = new Map<string, string>();
  for (const { path, kind } of entries) {
    checkNames(path);
    if (kinds.has(path)) throw new Error(`${path} is listed twice`);
    if ((isRoot(path) ? kind : kinds.get(parentOf(path))) !== 'directory')
      throw new Error(`${path} is in no folder`);
    kinds.set(path, kind);
  }
}

function checkTables({ databases, tables }: Listed): void {
  const names = new Set(databases.map(({ name }) => name));
  if (!names.has(DEFAULT_DATABASE)) throw new Error('the default database is missing');
  const seen = new Set<string>();
  for (const { table, partitions } of tables) {
    const key = JSON.stringify([table.database, table.name]);
    if (seen.has(key)) throw new Error(`table ${table.name} is listed twice`);
    seen.add(key);
    if (!names.has(table.database)) throw new Error(`table ${table.name} is in no database`);
    if (table.kind.endsWith('view') !== (table.view !== undefined))
      throw new Error(`${table.name} is half a view`);
    if (partitions.some(({ values }) => values.length !== table.partitionColumns.length))
      throw new Error(`a partition does not fit table ${table.name}`);
  }
}
