import { uniqueId } from '../storage/unique-id.ts';
import { FileSystemError } from './errors.ts';
import type { Hdfs } from './hdfs.ts';
import { homeDirectory, isLocal, isWithin, joinPath, namesOf, parentOf } from './path.ts';
import { type DeletionMark, NO_TRASH_MARKS } from './volume.ts';

/*
 * The trash has Hadoop's layout: what is deleted keeps its path, below `.Trash/Current`. That alone cannot tell
 * one deletion from another, so each file or folder that goes there is marked with its origin and its deletion.
 */

/** Any user's trash, and the path that something had before it came there. */
const TRASHED_PATH = /^(\/user\/[^/]+\/\.Trash\/[^/]+)(\/.+)$/s;

/** All that one statement, command or dialog deletes goes through one `Hdfs`, and is one deletion. */
const deletions = new WeakMap<Hdfs, DeletionMark>();

export function trashDirectory(user: string): string {
  return joinPath(homeDirectory(user), '.Trash/Current');
}

export function isInTrash(path: string): boolean {
  return TRASHED_PATH.test(path);
}

/** The trash folder that holds a path. */
export function trashHolding(path: string): string {
  const trash = TRASHED_PATH.exec(path)?.[1];
  if (trash === undefined) throw new FileSystemError('not-in-trash', path);
  return trash;
}

/** As in Hadoop, deleting what is already in the trash is final. The local disk has no trash. */
export function skipsTrash(path: string, user: string): boolean {
  return isLocal(path) || isWithin(path, parentOf(trashDirectory(user)));
}

/** For the trash's own bookkeeping, which needs no permission and is told in no file event. */
export function asSuperuser(hdfs: Hdfs): Hdfs {
  return hdfs.with({ enforcePermissions: false });
}

/** Returns the new path, or nothing if it was deleted for good. */
export function moveToTrash(hdfs: Hdfs, path: string): string | undefined {
  const source = hdfs.require(path).path;
  if (skipsTrash(source, hdfs.user)) {
    hdfs.delete(source, { recursive: true });
    return undefined;
  }
  if (isWithin(trashDirectory(hdfs.user), source)) {
    throw new FileSystemError('invalid', path, 'it cannot be moved to the trash, as it contains the trash');
  }
  const deletion = deletions.get(hdfs) ?? { id: uniqueId(), time: hdfs.clock() };
  deletions.set(hdfs, deletion);
  const target = placeInTrash(hdfs, source);
  const superuser = asSuperuser(hdfs);
  const { kind } = withScaffold(superuser, target, () => hdfs.rename(source, target, 'trashed'));
  // A folder that was once moved out of the trash by hand may still hold marks.
  for (const entry of kind === 'directory' ? superuser.walk(target) : []) {
    if (entry.trashedFrom || entry.isScaffold) superuser.setAttributes(entry.path, NO_TRASH_MARKS);
  }
  superuser.setAttributes(target, { trashedFrom: source, deletion });
  return target;
}

/** Runs `move`, and marks the parent folders that it has to make for `target` with `isScaffold`. */
export function withScaffold<T>(superuser: Hdfs, target: string, move: () => T): T {
  const missing: string[] = [];
  for (let path = parentOf(target); isInTrash(path) && !superuser.stat(path); path = parentOf(path))
    missing.push(path);
  const moved = move();
  for (const path of missing) superuser.setAttributes(path, { isScaffold: true });
  return moved;
}

/** Hadoop adds the time to a name that is taken. */
function placeInTrash(hdfs: Hdfs, source: string): string {
  const names = namesOf(source);
  return names.reduce((directory, name, index) => {
    const isTaken = (path: string): boolean => {
      const status = hdfs.stat(path);
      return status !== undefined && (status.kind === 'file' || index === names.length - 1);
    };
    let path = joinPath(directory, name);
    for (let time = hdfs.clock(); isTaken(path); time++)
      path = joinPath(directory, name.slice(0, 240) + time);
    return path;
  }, trashDirectory(hdfs.user));
}

type Cause = Pick<DeletionMark, 'emptied' | 'dropped'>;

/** Runs `remove`, and notes on the files and folders that it trashes why they went. */
export function trashingFor(hdfs: Hdfs, cause: Cause, remove: () => void): void {
  const start = hdfs.events.length;
  remove();
  markTrashedSince(start, hdfs, cause);
}

/** Notes the cause on what has gone to the trash since `hdfs` had `start` events. */
export function markTrashedSince(start: number, hdfs: Hdfs, { emptied, dropped }: Cause): void {
  const superuser = asSuperuser(hdfs);
  const trashed = hdfs.events.slice(start).filter(({ kind }) => kind === 'trashed');
  for (const [index, { destination }] of trashed.entries()) {
    const deletion = { ...deletions.get(hdfs)!, emptied, dropped: index === 0 ? dropped : undefined };
    superuser.setAttributes(destination!, { deletion });
  }
}

export function emptyTrash(hdfs: Hdfs): void {
  const trash = trashDirectory(hdfs.user);
  if (hdfs.stat(trash)) hdfs.delete(trash, { recursive: true });
}
