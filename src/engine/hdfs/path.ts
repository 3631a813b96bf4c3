import { FileSystemError } from './errors.ts';

/*
 * A resolved path is `/a/b` in HDFS and `file:///a/b` on the local disk, with no `.`, `..` or final slash.
 * Every function here but `resolvePath` takes resolved paths.
 */

export const LOCAL_ROOT = 'file:///';

export const ROOT_PATHS = ['/', LOCAL_ROOT];

/** How Hive and Hadoop print this HDFS. Any other host and port mean the same one. */
const NAMENODE = 'hdfs://localhost:8020';

/** HDFS's own limits. */
const MAX_NAME_LENGTH = 255;
const MAX_PATH_LENGTH = 8000;
const MAX_DEPTH = 1000;

const SCHEME_AND_HOST = /^([a-z][a-z\d+.-]*):(?:\/\/([^/]*)|(?=\/))/i;

/** An empty name, `.` or `..`. */
const UNRESOLVED = /\/\.{0,2}(\/|$)/;

export function isLocal(path: string): boolean {
  return path.startsWith(LOCAL_ROOT);
}

export function rootOf(path: string): string {
  return isLocal(path) ? LOCAL_ROOT : '/';
}

export function isRoot(path: string): boolean {
  return path === '/' || path === LOCAL_ROOT;
}

/** Text without a scheme is on the disk of `workingDirectory`, and without a first slash it starts there. */
export function resolvePath(text: string, workingDirectory: string): string {
  if (text.length < MAX_DEPTH && text.startsWith('/') && !isLocal(workingDirectory) && !UNRESOLVED.test(text))
    return text;
  if (text === '') throw new FileSystemError('invalid', text, 'it is empty');
  const prefix = SCHEME_AND_HOST.exec(text);
  const root = prefix ? rootForScheme(text, prefix[1]!, prefix[2]) : rootOf(workingDirectory);
  const names = prefix || text.startsWith('/') ? [] : namesOf(workingDirectory);
  for (const name of text.slice(prefix?.[0].length).split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  const path = root + names.join('/');
  if (path.length > MAX_PATH_LENGTH || names.length > MAX_DEPTH) {
    const limits = `a path has at most ${MAX_PATH_LENGTH} characters and ${MAX_DEPTH} levels`;
    throw new FileSystemError('invalid', `${path.slice(0, 80)}...`, limits);
  }
  return path;
}

function rootForScheme(text: string, scheme: string, host = ''): string {
  if (scheme.toLowerCase() === 'hdfs') return '/';
  if (scheme.toLowerCase() !== 'file') {
    throw new FileSystemError(
      'invalid',
      text,
      `No FileSystem for scheme "${scheme}"; use hdfs:// or file://`,
    );
  }
  if (host !== '' && host !== 'localhost') {
    throw new FileSystemError('invalid', text, 'Wrong FS; a local path starts with file:/// (three slashes)');
  }
  return LOCAL_ROOT;
}

/** Refuses a path that nothing may be created at. */
export function checkNames(path: string): void {
  if (namesOf(path).some((name) => name.length > MAX_NAME_LENGTH)) {
    throw new FileSystemError('invalid', path, `a name has at most ${MAX_NAME_LENGTH} characters`);
  }
}

export function namesOf(path: string): string[] {
  return isRoot(path) ? [] : path.slice(rootOf(path).length).split('/');
}

/** `relative` is one name, or several with slashes between them. */
export function joinPath(directory: string, relative: string): string {
  return isRoot(directory) ? directory + relative : `${directory}/${relative}`;
}

/** A root is its own parent. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), rootOf(path).length));
}

/** A path and the folders above it, but for the root. */
export function lineageOf(path: string): string[] {
  const paths: string[] = [];
  for (let up = path; !isRoot(up); up = parentOf(up)) paths.push(up);
  return paths;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** True for the directory itself too. */
export function isWithin(path: string, directory: string): boolean {
  return path === directory || path.startsWith(joinPath(directory, ''));
}

/** What follows `directory` and its slash in a path below it. */
export function relativePath(path: string, directory: string): string {
  return path.slice(joinPath(directory, '').length);
}

/** As Hive prints a location: `hdfs://localhost:8020/a/b` or `file:/a/b`. */
export function qualifiedPath(path: string): string {
  return isLocal(path) ? `file:/${relativePath(path, LOCAL_ROOT)}` : NAMENODE + path;
}

/** Hive and MapReduce do not read files such as `_SUCCESS` and `.crc`. */
export function isHiddenName(name: string): boolean {
  return name.startsWith('_') || name.startsWith('.');
}

export function homeDirectory(user: string): string {
  return `/user/${user}`;
}

export function localHomeDirectory(user: string): string {
  return `${LOCAL_ROOT}home/${user}`;
}
