import type { Metastore } from '../../engine/catalog.ts';
import {
  type DeletionSummary,
  deletionsIn,
  droppedDefinitions,
  FileSystemError,
  type Hdfs,
  isDefinitionKey,
  purge,
  type Restoration,
  restoreFromTrash,
  summarizeDeletion,
} from '../../engine/file-system.ts';
import type { Action } from '../../engine/store.ts';
import type { Done, NameClash } from '../files.ts';
import type { FileAccess } from './file-access.ts';

export function listDeletions(access: FileAccess, trash: string): Promise<DeletionSummary[]> {
  return access.transact((hdfs, metastore) => [
    ...deletionsIn(hdfs, trash).map(summarizeDeletion),
    ...droppedDefinitions(metastore),
  ]);
}

export function obstaclesToRestore(access: FileAccess, paths: readonly string[]): Promise<string[]> {
  return access.dryRun((hdfs, metastore) => restoreFromTrash(hdfs, metastore, paths, 'keep-both').taken);
}

export function restore(
  access: FileAccess,
  paths: readonly string[],
  clash: NameClash,
  action: Action,
): Promise<Restoration & Done> {
  return access.transact((hdfs, metastore) => {
    const outcome = restoreFromTrash(hdfs, metastore, paths, clash === 'replace' ? clash : 'keep-both');
    if (clash === 'refuse' && outcome.taken.length > 0)
      throw new FileSystemError('exists', outcome.taken[0]!);
    return { ...outcome, step: action.id };
  }, action);
}

export function purgeItems(hdfs: Hdfs, metastore: Metastore, paths: readonly string[]): void {
  // Inner ones first, so that deleting them all moves nothing and needs no room.
  for (const path of paths.toSorted((first, second) => second.length - first.length)) {
    if (isDefinitionKey(path)) metastore.deleteDropped(path);
    else purge(hdfs, path);
  }
}
