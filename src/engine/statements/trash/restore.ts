import { takeOut, type TrashItem } from '../../hdfs/deletions.ts';
import { FileSystemError } from '../../hdfs/errors.ts';
import { freePath } from '../../hdfs/free-path.ts';
import type { Hdfs } from '../../hdfs/hdfs.ts';
import { lineageOf, parentOf } from '../../hdfs/path.ts';
import type { Metastore } from '../../metastore/metastore.ts';
import { type Constraint, qualifiedName, type Storage } from '../../metastore/model.ts';
import { dropTable } from '../drop.ts';
import { chosenDeletions } from './choose.ts';
import { definitionTitle, isDefinitionKey } from './definitions.ts';
import { titleOf } from './describe.ts';
import { type DropContext, type Dropped, droppedIn } from './dropped.ts';
import { obstaclesTo } from './obstacles.ts';
import { outermostFirst, Placement } from './placement.ts';

export interface Restoration {
  /** What was restored, as the trash's list called it. */
  readonly titles: string[];
  /** Where the files and folders went. */
  readonly paths: string[];
  /** The tables and databases that came back under another name. */
  readonly copies: string[];
  /** What stood in the way: paths, or such as `Table default.sales`. */
  readonly taken: string[];
  /** How many deletions stayed in the trash, as older versions of what was restored. */
  olderVersions: number;
}

/** Restores the deletions at or below these paths of the trash, newest first. */
export function restoreFromTrash(
  hdfs: Hdfs,
  metastore: Metastore,
  paths: readonly string[],
  clash: 'replace' | 'keep-both',
): Restoration {
  const outcome: Restoration = { titles: [], paths: [], copies: [], taken: [], olderVersions: 0 };
  const restored = new Places();
  const named = new Set(paths);
  for (const deletion of chosenDeletions(
    hdfs,
    paths.filter((path) => !isDefinitionKey(path)),
  )) {
    // Each `Hdfs` makes one deletion, so a new one keeps what this restore replaces as a separate deletion.
    const context = { hdfs: hdfs.with({}), metastore, report: () => {} };
    const obstacles = obstaclesTo(deletion, context);
    // An older deletion is restored over a newer one's place only if the user chose it by name and nothing clashes.
    const mayJoin = obstacles.length === 0 && deletion.items.some(({ path }) => named.has(path));
    if (!mayJoin && deletion.items.some((item) => restored.overlaps(placeOf(item)))) {
      outcome.olderVersions++;
      continue;
    }
    if (clash === 'replace') for (const { remove } of obstacles) remove();
    const isBeside = clash === 'keep-both' && obstacles.length > 0;
    const placement = isBeside ? Placement.beside(deletion, context) : new Placement();
    for (const item of deletion.items.toSorted(outermostFirst)) {
      const target = freePath(hdfs, placement.path(item.origin));
      takeOut(hdfs, item.path, target);
      outcome.paths.push(target);
      restored.add(placeOf(item));
    }
    for (const dropped of droppedIn(deletion)) outcome.copies.push(...define(dropped, placement, context));
    for (const { name } of obstacles) outcome.taken.push(name);
    outcome.titles.push(titleOf(deletion));
  }
  restoreDefinitions(paths.filter(isDefinitionKey), clash, { hdfs, metastore, report: () => {} }, outcome);
  return { ...outcome, taken: [...new Set(outcome.taken)], copies: [...new Set(outcome.copies)] };
}

/** Views and EXTERNAL tables. Of several versions of one, the newest comes back. */
function restoreDefinitions(
  keys: readonly string[],
  clash: 'replace' | 'keep-both',
  context: DropContext,
  outcome: Restoration,
): void {
  const { hdfs, metastore } = context;
  const chosen = keys.map((key) => {
    const dropped = metastore.findDropped(key);
    if (!dropped) throw new FileSystemError('not-in-trash', key);
    return dropped;
  });
  const restored = new Set<string>();
  for (const dropped of chosen.sort((first, second) => second.time - first.time)) {
    const { key, database, table, partitions } = dropped;
    if (restored.has(qualifiedName(table))) {
      outcome.olderVersions++;
      continue;
    }
    restored.add(qualifiedName(table));
    const present = metastore.findTable(table.database, table.name);
    if (present)
      outcome.taken.push(`${present.kind === 'view' ? 'View' : 'Table'} ${qualifiedName(present)}`);
    if (present && clash === 'replace') dropTable(present, { ...context, hdfs: hdfs.with({}) });
    const placement = present && clash === 'keep-both' ? Placement.renaming(table, context) : new Placement();
    outcome.copies.push(
      ...define({ scope: 'table', database, tables: [{ table, partitions }] }, placement, context),
    );
    metastore.deleteDropped(key);
    outcome.titles.push(definitionTitle(dropped));
  }
}

/** Puts back the definitions that are missing. Returns those that have a new name. */
function define({ scope, database, tables }: Dropped, placement: Placement, context: DropContext): string[] {
  const { hdfs, metastore } = context;
  const placed = (storage: Storage): Storage => ({ ...storage, location: placement.path(storage.location) });
  const name = placement.database(database.name);
  if (!metastore.findDatabase(name)) {
    const location = placement.path(database.location);
    const managedLocation = database.managedLocation && placement.path(database.managedLocation);
    metastore.putDatabase({ ...database, name, location, managedLocation });
    if (!hdfs.stat(location)) hdfs.makeDirectory(location);
  }
  const copies = name === database.name ? [] : [`database ${name}`];
  const coming = new Set(tables.map(({ table }) => qualifiedName(table)));
  const present = (parent: string): boolean =>
    metastore.allTables().some((it) => qualifiedName(it) === parent);
  for (const { table: old, partitions } of tables) {
    const table = {
      ...old,
      ...placement.table(old),
      storage: placed(old.storage),
      view: old.view && { ...old.view, database: placement.database(old.view.database) },
      constraints: old.constraints?.flatMap((key): Constraint[] => {
        if (key.kind !== 'foreign-key') return [key];
        if (!coming.has(key.parent)) return present(key.parent) ? [key] : [];
        return [{ ...key, parent: name + key.parent.slice(database.name.length) }];
      }),
    };
    if (!metastore.findTable(table.database, table.name)) metastore.putTable(table);
    for (const partition of partitions)
      metastore.putPartition(table, { ...partition, storage: placed(partition.storage) });
    if (scope !== 'database' && table.name !== old.name) copies.push(`table ${qualifiedName(table)}`);
  }
  return copies;
}

/** What an item takes up when it is back. */
function placeOf({ origin, emptied }: TrashItem): string {
  return emptied ? parentOf(origin) : origin;
}

class Places {
  readonly #places = new Set<string>();
  readonly #above = new Set<string>();

  add(path: string): void {
    this.#places.add(path);
    for (const up of lineageOf(path)) this.#above.add(up);
  }

  /** Whether the path is one of the places, holds one or lies in one. */
  overlaps(path: string): boolean {
    return this.#above.has(path) || lineageOf(path).some((up) => this.#places.has(up));
  }
}
