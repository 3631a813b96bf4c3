import { freePath } from './free-path.ts';
import type { Hdfs } from './hdfs.ts';
import { nameOf, parentOf } from './path.ts';
import { asSuperuser, withScaffold } from './trash.ts';
import type { DeletionMark, FileStatus } from './volume.ts';

/** A file or folder that went to the trash as a whole. */
export interface TrashItem extends Pick<DeletionMark, 'emptied' | 'dropped'> {
  /** Where it lies in the trash. */
  readonly path: string;
  readonly origin: string;
  /** Its own files, and not those of later deletions that the layout has put inside it. */
  fileCount: number;
  bytes: number;
}

/** What one statement, command or dialog sent to the trash. */
export interface Deletion {
  /** Unknown for what Skep 0.1 deleted, and for a file that was put in the trash folder by hand. */
  readonly time?: number;
  readonly items: TrashItem[];
}

/** Newest first. The list is read from the folders, so it follows whatever a command does to them. */
export function deletionsIn(hdfs: Hdfs, trash: string): Deletion[] {
  const found = new Map<string, Deletion & { readonly order: number }>();

  function addItem(status: FileStatus, origin: string): TrashItem {
    const mark = status.trashedFrom ? status.deletion : undefined;
    const { emptied, dropped, time, id = status.path } = mark ?? {};
    if (!found.has(id)) found.set(id, { time, order: time ?? estimatedTime(status, origin), items: [] });
    const item = { path: status.path, origin, emptied, dropped, fileCount: 0, bytes: 0 };
    found.get(id)!.items.push(item);
    return item;
  }

  function visit(directory: string, holder?: TrashItem): void {
    for (const status of hdfs.list(directory)) {
      const item = status.trashedFrom ? addItem(status, status.trashedFrom) : holder;
      if (status.kind === 'directory') {
        visit(status.path, item);
      } else {
        const owner = item ?? addItem(status, status.path.slice(trash.length));
        owner.fileCount++;
        owner.bytes += status.size;
      }
    }
  }

  if (hdfs.stat(trash)?.kind === 'directory') visit(trash);
  // Within one millisecond, the counter at the end of the ids decides.
  return [...found]
    .sort(([a, first], [b, second]) => second.order - first.order || b.length - a.length || (a < b ? 1 : -1))
    .map(([, { time, items }]) => ({ time, items }));
}

/** The time that Hadoop's layout added to a name that was taken, or else the last change. */
function estimatedTime({ name, modified }: FileStatus, origin: string): number {
  return Number(name.slice(nameOf(origin).length)) || modified;
}

/** Moves a file or folder out of the trash. Other deletions that lie inside it stay where they are. */
export function takeOut(hdfs: Hdfs, path: string, target: string): void {
  withoutOthers(hdfs, path, (own) => hdfs.rename(own, target));
}

/** Deletes a file or folder of the trash for good, but no other deletion that lies inside it. */
export function purge(hdfs: Hdfs, path: string): void {
  withoutOthers(hdfs, path, (own) => hdfs.delete(own, { recursive: true }));
}

/** Calls `remove` with a path that holds only what was deleted as `path`, then removes parents left empty. */
function withoutOthers(hdfs: Hdfs, path: string, remove: (own: string) => void): void {
  const superuser = asSuperuser(hdfs);
  const others = superuser.require(path).kind === 'directory' ? itemsBelow(superuser, path) : [];
  const own = others.length > 0 ? superuser.rename(path, freePath(superuser, path)).path : path;
  for (const { path: place, trashedFrom, deletion } of others) {
    const inside = own + place.slice(path.length);
    withScaffold(superuser, place, () => superuser.rename(inside, place));
    superuser.setAttributes(place, { trashedFrom, deletion });
    removeEmptyScaffold(superuser, parentOf(inside));
  }
  remove(own);
  removeEmptyScaffold(superuser, parentOf(path));
}

function itemsBelow(superuser: Hdfs, directory: string): FileStatus[] {
  return superuser.list(directory).flatMap((status) => {
    if (status.trashedFrom) return [status];
    return status.kind === 'directory' ? itemsBelow(superuser, status.path) : [];
  });
}

function removeEmptyScaffold(superuser: Hdfs, directory: string): void {
  for (
    let path = directory;
    superuser.stat(path)?.isScaffold && superuser.isEmpty(path);
    path = parentOf(path)
  )
    superuser.delete(path);
}
