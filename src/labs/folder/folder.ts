import { HiveError } from '../../engine/errors.ts';
import { decodeFile } from '../../engine/values.ts';
import { mistake } from './mistake.ts';

const MAX_FOLDER_BYTES = 50e6;
const PART_OF_LAB = /^(lab\.md|solutions\.sql|setup\.sql|(data|hidden|added)(\/.+)?)$/;

/** The files of a lab's folder, by their paths within it. */
export type Folder = ReadonlyMap<string, Uint8Array>;

/** A file on whatever disk the host has, not yet read. */
export interface OfferedFile {
  readonly path: string;
  readonly size: number;
  readonly read: () => Promise<Uint8Array>;
}

/** Reads those of a folder's files that make up the lab. */
export async function readFolder(offered: readonly OfferedFile[]): Promise<Folder> {
  const stray = offered.find(
    ({ path }) => /^(set.?up|solutions?)\.(s|h)ql$/i.test(path) && !PART_OF_LAB.test(path),
  );
  if (stray) throw mistake(stray.path, 'it would not be read', 'Name it setup.sql or solutions.sql.');
  const files = offered.filter(({ path }) => PART_OF_LAB.test(path) && !path.includes('/.'));
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_FOLDER_BYTES)
    throw new HiveError(`A lab’s folder holds at most ${MAX_FOLDER_BYTES / 1e6} MB`, {
      explanation: 'Use smaller files in data and hidden.',
    });
  return new Map(await Promise.all(files.map(async ({ path, read }) => [path, await read()] as const)));
}

export function textIn(folder: Folder, name: string, fixIfMissing?: string): string {
  if (!folder.has(name) && fixIfMissing) throw mistake(name, 'there is no such file', fixIfMissing);
  try {
    return decodeFile(folder.get(name) ?? new Uint8Array(), name).replaceAll('\r\n', '\n');
  } catch {
    throw mistake(name, 'it is not UTF-8', 'Save it again as UTF-8.');
  }
}
