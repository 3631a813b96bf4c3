import { tablesReading } from '../../connection/local/table-readers.ts';
import type { Relocation } from '../../connection/sharing.ts';
import { qualifiedName } from '../../engine/catalog.ts';
import {
  homeDirectory,
  isLocal,
  isRoot,
  isWithin,
  joinPath,
  lineageOf,
  localHomeDirectory,
  namesOf,
} from '../../engine/file-system.ts';
import { DEFAULT_DATABASE } from '../../engine/running.ts';
import type { Share } from '../format/share.ts';
import { matchesOf } from '../needs/files.ts';
import type { Mention } from '../needs/mention.ts';
import type { Source } from '../source.ts';
import { databaseFolder, warehouseOf } from '../warehouse.ts';

/** The names and paths that a share's copy has in the reader's workspace. */
export interface Mapping extends Relocation {
  readonly database: (name: string) => string;
  readonly path: (path: string) => string;
  /** The folder of a database, by the name that the share has for it. */
  readonly databaseFolder: (name: string) => string;
}

function firstFree(base: string, isTaken: (name: string) => boolean): string {
  let name = base;
  for (let copy = 2; isTaken(name); copy++) name = `${base}_${copy}`;
  return name;
}

/**
 * Chooses where a copy goes, so that neither it nor a run of its script touches anything of the reader's.
 * A database in which a name is taken gets a new name. If a path is taken, all paths move below a new folder.
 */
export function chooseMapping(share: Share, mentions: readonly Mention[], own: Source): Mapping {
  const { hdfs, metastore, session } = own;
  const [theirWarehouse, warehouse] = [
    warehouseOf(share.settings, hdfs),
    warehouseOf(session.settings, hdfs),
  ];
  const theirFolder = (name: string): string =>
    databaseFolder(
      name,
      share.databases.find((database) => database.name === name)?.location,
      theirWarehouse,
    );
  const ownFolder = (name: string): string =>
    databaseFolder(name, metastore.findDatabase(name)?.location, warehouse);

  const named = [
    ...mentions.flatMap((mention) =>
      mention.kind === 'table' || mention.kind === 'function' ? mention : [],
    ),
    ...share.tables.map(({ table: { database, name } }) => ({ kind: 'table', database, name })),
  ];
  const tables = new Set(named.filter(({ kind }) => kind === 'table').map(qualifiedName));

  function isTaken(name: string): boolean {
    const present = metastore.findDatabase(name);
    if (!present) return hdfs.stat(theirFolder(name)) !== undefined;
    const isRemade = mentions.some(
      (each) =>
        each.kind === 'database' &&
        each.database === name &&
        (each.use === 'creates' || each.use === 'drops'),
    );
    const shared = share.databases.find((database) => database.name === name);
    const hasFunction = (other: string): boolean =>
      Boolean(present.userFunctions?.has(other) || present.functions?.has(other));
    const inside = named.filter(({ database }) => database === name);
    const hasSameFolder =
      ownFolder(name) === theirFolder(name) && !present.managedLocation && !shared?.managedLocation;
    return (
      isRemade ||
      (inside.some(({ kind }) => kind === 'table') && !hasSameFolder) ||
      [...(shared?.userFunctions?.keys() ?? []), ...(shared?.functions?.keys() ?? [])].some(hasFunction) ||
      inside.some(({ kind, name: other }) =>
        kind === 'function'
          ? hasFunction(other)
          : metastore.findTable(name, other) || hdfs.stat(joinPath(theirFolder(name), other)),
      )
    );
  }

  const all = new Set([
    ...share.databases.map(({ name }) => name),
    ...mentions.flatMap((mention) => (mention.kind === 'database' ? mention.database : [])),
  ]);
  const renamed = new Map<string, string>();
  for (const name of [...all].filter(isTaken)) {
    const isUsed = (other: string): boolean =>
      all.has(other) ||
      [...renamed.values()].includes(other) ||
      Boolean(metastore.findDatabase(other) ?? hdfs.stat(ownFolder(other)));
    renamed.set(name, firstFree(name === DEFAULT_DATABASE ? 'shared' : `${name}_shared`, isUsed));
  }

  /** The folders of a renamed database's tables go with it. */
  function withDatabase(path: string): string | undefined {
    for (const [from, to] of renamed) {
      const folder = theirFolder(from);
      const table = namesOf(path)[namesOf(folder).length];
      if (isWithin(path, folder) && (from !== DEFAULT_DATABASE || tables.has(`${from}.${table}`)))
        return [ownFolder(to), ...namesOf(path).slice(namesOf(folder).length)].join('/');
    }
    return undefined;
  }

  const claimed = [
    ...mentions.flatMap((mention) => (mention.kind === 'path' ? mention.path : [])),
    ...share.databases.flatMap(({ managedLocation }) => managedLocation ?? []),
    ...share.tables.flatMap(({ table, partitions }) =>
      [table, ...partitions].map(({ storage }) => storage.location),
    ),
    ...share.entries.filter(({ kind }) => kind === 'file').map(({ path }) => path),
  ].filter((path) => path !== '' && !withDatabase(path));
  const isPathTaken =
    claimed.some((path) => matchesOf(path, hdfs).length > 0) ||
    [...claimed, ...share.entries.map(({ path }) => path).filter((path) => !withDatabase(path))]
      .flatMap(lineageOf)
      .some((path) => hdfs.stat(path)?.kind === 'file') ||
    tablesReading(metastore, claimed).length > 0;
  const homes = [homeDirectory(session.user), localHomeDirectory(session.user)] as const;
  const folder = firstFree('shared', (name) => homes.some((home) => hdfs.stat(joinPath(home, name))));

  /** A script makes its managed tables in their database's folder, wherever its other files go. */
  const staysWithDatabase = (path: string): boolean =>
    [...all].some(
      (name) =>
        !renamed.has(name) &&
        isWithin(path, theirFolder(name)) &&
        (path === theirFolder(name)
          ? !metastore.findDatabase(name)
          : tables.has(`${name}.${namesOf(path)[namesOf(theirFolder(name)).length]}`)),
    );

  function path(shared: string): string {
    const moved = withDatabase(shared);
    if (moved || !isPathTaken || staysWithDatabase(shared)) return moved ?? shared;
    const root = joinPath(homes[isLocal(shared) ? 1 : 0], folder);
    return isRoot(shared) ? root : joinPath(root, namesOf(shared).join('/'));
  }

  return {
    databases: [...renamed],
    folder: isPathTaken ? joinPath(homes[0], folder) : undefined,
    database: (name) => renamed.get(name) ?? name,
    path,
    databaseFolder: (name) => (renamed.has(name) ? ownFolder(renamed.get(name)!) : theirFolder(name)),
  };
}
