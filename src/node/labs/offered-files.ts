import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { HiveError } from '../../engine/errors.ts';
import { type Folder, type OfferedFile, readFolder } from '../../labs/folder/folder.ts';

async function offer(path: string, location: string): Promise<OfferedFile> {
  return { path, size: (await stat(location)).size, read: () => readFile(location) };
}

/** In somebody else's folder, a link could bring any file of this machine into a lab. */
function refusedLink(path: string): OfferedFile {
  const refusal = new HiveError(`${path}: it is a symbolic link`, {
    explanation: 'Put the file itself there.',
  });
  return { path, size: 0, read: () => Promise.reject(refusal) };
}

/** The files below a folder, by their paths within it. Dot-files are left out. */
async function filesBelow(root: string, prefix = ''): Promise<OfferedFile[]> {
  const files: OfferedFile[] = [];
  for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
    const path = prefix + entry.name;
    if (entry.name.startsWith('.')) continue;
    if (entry.isSymbolicLink()) files.push(refusedLink(path));
    else if (entry.isDirectory()) files.push(...(await filesBelow(root, `${path}/`)));
    else if (entry.isFile()) files.push(await offer(path, join(root, path)));
  }
  return files;
}

async function isFolder(path: string): Promise<boolean> {
  const status = await stat(path).catch(() => undefined);
  if (!status) throw new HiveError(`${path}: there is no such file or folder`);
  return status.isDirectory();
}

export async function readLabFolder(path: string): Promise<Folder> {
  if (await isFolder(path)) return readFolder(await filesBelow(path));
  throw new HiveError(`${path}: it is not a folder`, { explanation: 'Name the folder that holds lab.md.' });
}

/** The files that are named, and all files in the folders that are. */
export async function findSubmissions(paths: readonly string[]): Promise<OfferedFile[]> {
  const found: OfferedFile[] = [];
  for (const path of paths)
    found.push(...((await isFolder(path)) ? await filesBelow(path) : [await offer(path, path)]));
  return found;
}
