import { Hdfs } from '../hdfs/hdfs.ts';
import { checkNamespace } from '../hdfs/namespace-check.ts';
import { extentsOf } from '../hdfs/stored-volume.ts';
import { readState } from '../history/state.ts';
import { DEFAULT_DATABASE, DEFAULT_USER } from '../metastore/defaults.ts';
import { Metastore, METASTORE_FAMILIES } from '../metastore/metastore.ts';
import { type Partition, qualifiedName } from '../metastore/model.ts';
import { sizeOf } from '../storage/block-data.ts';
import { collectionPath } from '../storage/collection.ts';
import type { Repository } from '../storage/repository.ts';
import type { Transaction } from '../storage/transaction.ts';

const MAX_ATTEMPTS = 5;

export interface HealthReport {
  readonly directories: number;
  readonly files: number;
  readonly bytes: number;
  readonly tables: number;
  /** Empty if all is sound. */
  readonly problems: readonly string[];
}

/** Checks the namespace, the blocks and the metastore, and counts what lies below `path`. */
export async function checkHealth(repository: Repository, path: string): Promise<HealthReport> {
  await repository.refresh();
  for (let attempt = 1; ; attempt++) {
    const view = repository.view();
    const { snapshot } = view;
    const namespace = checkNamespace(view);
    const problems = [
      ...namespace.problems,
      ...(await checkBlocks(view, namespace.paths)),
      ...checkMetastore(view),
    ];
    await repository.refresh();
    // Blocks come and go with commits, so a commit during the check can look like damage.
    if (problems.length > 0 && repository.snapshot !== snapshot && attempt < MAX_ATTEMPTS) continue;
    const hdfs = new Hdfs(view, { user: DEFAULT_USER, clock: () => 0 });
    const top = hdfs.require(path);
    // A namespace that is not a tree could be walked for ever.
    const entries = top.kind === 'file' || namespace.problems.length > 0 ? [top] : [top, ...hdfs.walk(path)];
    const files = entries.filter(({ kind }) => kind === 'file');
    return {
      directories: entries.length - files.length,
      files: files.length,
      bytes: files.reduce((sum, { size }) => sum + size, 0),
      tables: new Metastore(view).allTables().length,
      problems,
    };
  }
}

/** `paths` names a file that uses each block. */
async function checkBlocks(view: Transaction, paths: ReadonlyMap<string, string>): Promise<string[]> {
  const needed = new Map<string, number>();
  view.snapshot.forEach((_, { blocks = [] }) => blocks.forEach((block) => needed.set(block, 0)));
  for (const { block, offset, size } of readState(view).flatMap(extentsOf))
    needed.set(block, Math.max(needed.get(block) ?? 0, offset + size));

  const stored = new Set(await view.store.listBlocks());
  const problems = [...stored].filter((block) => !needed.has(block)).map((block) => `ORPHAN block ${block}`);
  for (const [block, size] of needed) {
    const owner = paths.get(block) ?? 'The history or a checkpoint';
    const data = stored.has(block) ? await view.store.readBlock(block) : undefined;
    if (!data) problems.push(`${owner}: MISSING block ${block}`);
    else if (sizeOf(data) < size) problems.push(`${owner}: CORRUPT block ${block}, which is cut short`);
  }
  return problems;
}

/** A table whose folder is gone is no damage: Hive reads it as empty. */
function checkMetastore(view: Transaction): string[] {
  const metastore = new Metastore(view);
  const problems = metastore.findDatabase(DEFAULT_DATABASE) ? [] : ['The default database is missing'];
  for (const { collection, key, entry } of view.recordsOf(METASTORE_FAMILIES)) {
    const [, database, name] = collectionPath(collection);
    if (database === undefined) continue;
    const table = metastore.findTable(database, name ?? key);
    const label = qualifiedName({ database, name: name ?? key });
    if (!metastore.findDatabase(database)) problems.push(`${label}: its database is missing`);
    else if (!table) problems.push(`${label}: partition ${key} has no table`);
    else if (name === undefined && qualifiedName(table) !== label)
      problems.push(`${label}: kept under another name`);
    else if (
      name !== undefined &&
      (entry!.value as Partition).values.length !== table.partitionColumns.length
    )
      problems.push(`${label}: partition ${key} does not fit the partition columns`);
  }
  return problems;
}
