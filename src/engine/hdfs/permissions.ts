import { FileSystemError } from './errors.ts';
import type { Attributes, FileStatus } from './volume.ts';

const STICKY = 0o1000;
const ACCESS_BITS = { READ: 4, WRITE: 2, EXECUTE: 1, READ_EXECUTE: 5, WRITE_EXECUTE: 3, ALL: 7 };

export type Access = keyof typeof ACCESS_BITS;

/** As `ls` prints it: `drwxr-xr-x`. */
export function permissionText({ kind, mode }: Pick<FileStatus, 'kind' | 'mode'>): string {
  const letters = Array.from('rwxrwxrwx', (letter, index) => (mode & (0o400 >> index) ? letter : '-'));
  if (mode & STICKY) letters[8] = mode & 1 ? 't' : 'T';
  return (kind === 'directory' ? 'd' : '-') + letters.join('');
}

/** An ordinary user belongs to one group, of the user's own name. */
export function checkAccess(user: string, status: FileStatus, access: Access): void {
  const { owner, group, mode, path } = status;
  const granted = mode >> (user === owner ? 6 : user === group ? 3 : 0);
  if ((granted & ACCESS_BITS[access]) === ACCESS_BITS[access]) return;
  const inode = `inode="${path}":${owner}:${group}:${permissionText(status)}`;
  throw new FileSystemError('permission-denied', path, `user=${user}, access=${access}, ${inode}`);
}

/** From a sticky directory, only its owner and the entry's may remove an entry. */
export function checkRemoval(user: string, parent: FileStatus, entry: FileStatus): void {
  checkAccess(user, parent, 'WRITE');
  if (parent.mode & STICKY && user !== parent.owner && user !== entry.owner) {
    throw new FileSystemError('permission-denied', entry.path, `by sticky bit, user=${user}`);
  }
}

export function checkAttributeChange(user: string, status: FileStatus, change: Partial<Attributes>): void {
  const refuse = (detail: string): never => {
    throw new FileSystemError('permission-denied', status.path, detail);
  };
  const { owner, group, mode } = change;
  if (owner === undefined && group === undefined && mode === undefined)
    return checkAccess(user, status, 'WRITE');
  if (user !== status.owner) refuse(`user=${user} is not the owner of inode=${status.path}`);
  if (owner !== undefined && owner !== user) refuse(`User ${user} is not a super user`);
  if (group !== undefined && group !== user) refuse(`User ${user} does not belong to ${group}`);
}
