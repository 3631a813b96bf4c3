import {
  type Database,
  type Partition,
  qualifiedName,
  type Storage,
  type Table,
  type UserFunction,
} from '../engine/catalog.ts';
import { type Hdfs, isWithin, joinPath, lineageOf, LOCAL_ROOT, relativePath } from '../engine/file-system.ts';
import { DEFAULT_DATABASE, SCRATCH_ROOT } from '../engine/running.ts';
import { encodeUtf8 } from '../engine/values.ts';
import { tooMuchToShare } from './format/body.ts';
import { MAX_UNPACKED_BYTES } from './format/envelope.ts';
import { sampleNameOf } from './format/samples.ts';
import { hasTooManyEntries, type Share, type SharedEntry } from './format/share.ts';
import type { Needs } from './needs/find-needs.ts';
import type { Need, SharedFile } from './needs/need.ts';
import { hideInAddresses, hideInProperties } from './passwords.ts';
import type { Source } from './source.ts';
import { databaseFolder } from './warehouse.ts';

/** A temporary table is shared as a lasting one. Its files move here, since its session's folder would be cleared. */
const TEMPORARY_TABLES = '/tmp/shared-tables';

/** Puts together the share of a script with the chosen ones of its needs. */
export async function assembleShare(found: Needs, chosen: readonly Need[], source: Source): Promise<Share> {
  const { hdfs, metastore } = source;
  const valuesOf = (kind: Need['kind']): [string, string][] =>
    chosen.filter((need) => need.kind === kind).map(({ name, value }) => [name, value!]);
  const variables = valuesOf('variable');
  const isSystem = ([name]: [string, string]): boolean => name.startsWith('system:');
  const tables = chosen.flatMap(({ table }) =>
    table
      ? [{ table: lastingTable(table), partitions: metastore.partitions(table).map(sharedPartition) }]
      : [],
  );
  const homes = chosen.flatMap((need) => need.table?.database ?? need.function?.database ?? []);
  const databases = [...new Set([DEFAULT_DATABASE, ...found.databases, ...homes])].map((name) =>
    sharedDatabase(name, chosen, source),
  );
  const files = [
    ...databases.flatMap(({ location }) => hdfs.stat(location) ?? []),
    ...found.folders,
    ...chosen.flatMap(({ table, files: own = [] }) =>
      table?.temporary
        ? own.map((file) => ({ ...file, path: lastingPath(file.path, table), origin: file.path }))
        : own,
    ),
  ];
  return {
    document: { ...found.document, variables: variables.filter((variable) => !isSystem(variable)) },
    settings: new Map(valuesOf('setting')),
    session: {
      variables: new Map(variables.filter(isSystem)),
      ...functionsIn(undefined, chosen),
      resources: chosen.flatMap(({ resource }) =>
        resource ? [{ type: 'file' as const, path: resource }] : [],
      ),
    },
    databases,
    tables,
    ...(await readFiles(files, found.hiddenFiles, hdfs)),
  };
}

function lastingPath(path: string, table: Table): string {
  const { location } = table.storage;
  if (!isWithin(location, SCRATCH_ROOT)) return path;
  const folder = joinPath(TEMPORARY_TABLES, qualifiedName(table));
  return path === location ? folder : joinPath(folder, relativePath(path, location));
}

function sharedStorage(storage: Storage): Storage {
  return { ...storage, serdeProperties: hideInProperties(storage.serdeProperties) };
}

function lastingTable(table: Table): Table {
  const { storage, properties, view } = table;
  return {
    ...table,
    temporary: table.temporary ? false : table.temporary,
    storage: { ...sharedStorage(storage), location: lastingPath(storage.location, table) },
    properties: hideInProperties(properties),
    view: view && { ...view, query: hideInAddresses(view.query) },
  };
}

function sharedPartition(partition: Partition): Partition {
  return {
    ...partition,
    storage: sharedStorage(partition.storage),
    properties: hideInProperties(partition.properties),
  };
}

/** The chosen functions of a database or, without one, of the session. */
function functionsIn(
  database: string | undefined,
  chosen: readonly Need[],
): { userFunctions: Map<string, UserFunction>; functions: Map<string, string> } {
  const [userFunctions, functions] = [new Map<string, UserFunction>(), new Map<string, string>()];
  for (const { function: found } of chosen) {
    if (!found || found.database !== database) continue;
    const { name, definition } = found;
    if (typeof definition === 'string') functions.set(name, definition);
    else userFunctions.set(name, { ...definition, body: hideInAddresses(definition.body) });
  }
  return { userFunctions, functions };
}

/** A cluster's database is shared as an empty one of its name. */
function sharedDatabase(name: string, chosen: readonly Need[], { metastore, session }: Source): Database {
  const warehouse = metastore.findDatabase(DEFAULT_DATABASE)!.location;
  const database = metastore.findDatabase(name) ?? {
    name,
    location: databaseFolder(name, undefined, warehouse),
    owner: session.user,
    properties: new Map(),
  };
  return { ...database, properties: hideInProperties(database.properties), ...functionsIn(name, chosen) };
}

/** The files with the folders above them, and the bytes of each content once. */
async function readFiles(
  files: readonly SharedFile[],
  replaced: ReadonlyMap<string, string>,
  hdfs: Hdfs,
): Promise<Pick<Share, 'entries' | 'contents'>> {
  const byPath = new Map<string, SharedFile>(files.map((file) => [file.path, file]));
  const root = hdfs.require('/');
  for (const path of new Set(['/', LOCAL_ROOT, ...files.flatMap((file) => lineageOf(file.path))]))
    if (!byPath.has(path)) byPath.set(path, hdfs.stat(path) ?? { ...root, path });
  const sizes = new Map([...byPath.values()].map(({ contentId, size }) => [contentId, size]));
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  if (total > MAX_UNPACKED_BYTES || hasTooManyEntries(byPath.size)) throw tooMuchToShare();

  const contents: Uint8Array[] = [];
  const places = new Map<string, number>();
  const entries: SharedEntry[] = [];
  for (const file of [...byPath.values()].sort((first, second) => (first.path < second.path ? -1 : 1))) {
    const { path, origin = path, kind, owner, group, mode, modified, replication } = file;
    const entry = { path, kind, owner, group, mode, modified, replication };
    if (kind === 'directory') {
      entries.push(entry);
      continue;
    }
    const text = replaced.get(origin);
    const read = async (): Promise<Uint8Array> =>
      text === undefined ? hdfs.readFile(origin) : encodeUtf8(text);
    const key = text === undefined ? ((await sampleNameOf(file.size, read)) ?? file.contentId) : path;
    if (!places.has(key)) places.set(key, contents.push(await read()) - 1);
    entries.push({ ...entry, content: places.get(key) });
  }
  return { entries, contents };
}
