import type { LocalConnection } from '../../connection/connection.ts';
import { errorOf } from '../../connection/failure.ts';
import type { Outcome, ResultHandle, TextRow } from '../../connection/queries.ts';
import type { Table } from '../../engine/catalog.ts';
import { HiveError } from '../../engine/errors.ts';
import { STORAGE_FORMATS } from '../../engine/file-formats.ts';
import { isHiddenName, relativePath } from '../../engine/file-system.ts';
import { isNumeric, typeName } from '../../engine/values.ts';
import { MAX_CHECKED_ROWS, type Observation, type Probe } from '../formats/lab.ts';
import { splitName } from './sources.ts';

/** Apart from the student's sessions, so that their settings do not colour what a check sees. */
const CHECK_SESSION = 'lab-check';

/** What the checks of one step can look at. */
export interface Scene {
  readonly connection: LocalConnection;
  /** The rows of the query that answers the step. */
  readonly answer: () => Promise<Observation>;
  /** What that query read: see `sourcesOf`. */
  readonly sources: () => Promise<readonly string[]>;
}

/** Rejects, in words for the student, if the thing is not there to be seen. */
export async function observe(probe: Probe, { connection, answer, sources }: Scene): Promise<Observation> {
  if (probe.kind === 'rows') return answer();
  if (probe.kind === 'files') return textTable(['file'], await filesAt(connection, probe.path));
  const [database, name] = splitName(probe.table);
  if (probe.kind === 'reads')
    return textTable(['partition'], partitionsRead(await sources(), database, name));
  const table = await connection.catalog.describeTable(database, name);
  if (!table) throw new HiveError(`There is no table ${name} in the database ${database}.`);
  if (table.temporary) throw new HiveError(`${name} is a temporary table, which ends with its session.`);
  switch (probe.kind) {
    case 'table':
      return observeQuery(connection, CHECK_SESSION, `SELECT * FROM \`${database}\`.\`${name}\``);
    case 'columns':
      return textTable(['position', 'column', 'type'], columnsOf(table));
    case 'storage':
      return textTable(['property', 'value'], storageOf(table));
    case 'partitions':
      return textTable(['partition'], await partitionsOf(connection, table));
  }
}

async function observeQuery(
  connection: LocalConnection,
  session: string,
  text: string,
): Promise<Observation> {
  const { result } = succeeded(await connection.queries.execute(session, text));
  if (!result) throw new HiveError('The statement gives no rows.');
  return observeResult(connection, result).finally(() => connection.queries.release(result.id));
}

export async function observeResult(
  { queries }: LocalConnection,
  { id, columns, rowCount }: ResultHandle,
): Promise<Observation> {
  if (rowCount > MAX_CHECKED_ROWS)
    throw new HiveError(`There are ${rowCount} rows, and a check expects at most ${MAX_CHECKED_ROWS}.`);
  return {
    columns: columns.map(({ name, type }) => ({
      name: name.replace(/^\w+\./, ''),
      isNumeric: isNumeric(type),
    })),
    rows: await queries.fetchRows(id, 0, rowCount),
  };
}

export function succeeded(outcome: Outcome): Outcome {
  if (outcome.status === 'succeeded') return outcome;
  throw errorOf(outcome.failure ?? { headline: 'The statement was stopped.' });
}

function textTable(names: string[], rows: TextRow[]): Observation {
  return { columns: names.map((name) => ({ name, isNumeric: false })), rows };
}

function partitionsRead(sources: readonly string[], database: string, name: string): TextRow[] {
  const table = `${database}@${name}`;
  if (!sources.includes(table)) throw new HiveError(`The query does not read ${name}.`);
  return sources
    .filter((source) => source.startsWith(`${table}@`))
    .map((source) => [source.slice(table.length + 1)]);
}

function columnsOf({ storage, partitionColumns }: Table): TextRow[] {
  return [
    ...storage.columns.map(({ name, type }, index) => [`${index + 1}`, name, typeName(type)]),
    ...partitionColumns.map(({ name, type }, index) => [`partition ${index + 1}`, name, typeName(type)]),
  ];
}

function storageOf({ kind, storage: { serde, inputFormat, buckets } }: Table): TextRow[] {
  const format = [...STORAGE_FORMATS].find(
    ([, classes]) => classes.serde === serde && classes.inputFormat === inputFormat,
  );
  return [
    ['kind', kind],
    ['format', format?.[0] ?? serde],
    ['buckets', buckets ? `${buckets.count} by ${buckets.columns.join(', ')}` : 'none'],
  ];
}

async function partitionsOf({ catalog }: LocalConnection, table: Table): Promise<TextRow[]> {
  const partitions = await catalog.listPartitions(table.database, table.name);
  return partitions.map(({ values }) => [
    table.partitionColumns.map(({ name }, index) => `${name}=${values[index] ?? 'NULL'}`).join('/'),
  ]);
}

/** The file itself, or those that Hive would read below the folder. None, if nothing is there. */
async function filesAt({ files }: LocalConnection, path: string): Promise<TextRow[]> {
  const status = await files.stat(path);
  if (status?.kind !== 'directory') return status ? [[status.name]] : [];
  return (await files.search(path, '*', MAX_CHECKED_ROWS))
    .filter(({ kind, name }) => kind === 'file' && !isHiddenName(name))
    .map((file) => [relativePath(file.path, path)]);
}
