import { FileSystemError } from './errors.ts';
import type { Hdfs } from './hdfs.ts';
import { homeDirectory, isLocal, isWithin, joinPath, namesOf, parentOf, relativePath } from './path.ts';

/** Any user's trash, and the path that something had before it came there. */
const TRASHED_PATH = /^\/user\/[^/]+\/\.Trash\/[^/]+(\/.+)$/s;

export function trashDirectory(user: string): string {
  return joinPath(homeDirectory(user), '.Trash/Current');
}

export function isInTrash(path: string): boolean {
  return TRASHED_PATH.test(path);
}

/** As in Hadoop, deleting what is already in the trash is final. The local disk has no trash. */
export function skipsTrash(path: string, user: string): boolean {
  return isLocal(path) || isWithin(path, parentOf(trashDirectory(user)));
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
  return hdfs.rename(source, placeInTrash(hdfs, source), 'trashed').path;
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

/** Puts something back where it was, merging directories but replacing no file. Returns that path. */
export function restoreFromTrash(hdfs: Hdfs, path: string): string {
  const { path: source, kind } = hdfs.require(path);
  const origin = originOf(hdfs, source);
  if (kind === 'directory' && hdfs.stat(origin)?.kind === 'directory') {
    for (const child of hdfs.list(source)) restoreFromTrash(hdfs, child.path);
    hdfs.delete(source);
  } else {
    hdfs.rename(source, origin);
  }
  return origin;
}

function originOf(hdfs: Hdfs, path: string): string {
  const spelled = TRASHED_PATH.exec(path)?.[1];
  if (spelled === undefined) throw new FileSystemError('not-in-trash', path);
  for (let ancestor = path; isInTrash(ancestor); ancestor = parentOf(ancestor)) {
    const { trashedFrom } = hdfs.require(ancestor);
    if (trashedFrom)
      return ancestor === path ? trashedFrom : joinPath(trashedFrom, relativePath(path, ancestor));
  }
  return spelled;
}

export function emptyTrash(hdfs: Hdfs): void {
  const trash = trashDirectory(hdfs.user);
  if (hdfs.stat(trash)) hdfs.delete(trash, { recursive: true });
}
