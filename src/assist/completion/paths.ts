import { type FileStatus, homeDirectory, localHomeDirectory } from '../../engine/file-system.ts';
import type { Completion } from './suggestion.ts';

/** Gives nothing for a folder that is not there. */
export type ListFiles = (directory: string) => Promise<readonly Pick<FileStatus, 'name' | 'kind'>[]>;

const IN_STRING =
  /\b(local\s+)?(?:inpath|location|directory|export\b[^']*\bto|import\b[^']*\bfrom)\s+['"]([^'"\n]*)$/i;
const IN_DFS_COMMAND = /^()dfs\s(?:.*\s)?(?!-)(\S*)$/is;

/** Nothing unless the text ends within a path. */
export async function completePath(
  before: string,
  user: string,
  listFiles: ListFiles,
): Promise<Completion | undefined> {
  const [, local, path] = IN_STRING.exec(before) ?? IN_DFS_COMMAND.exec(before) ?? [];
  if (path === undefined) return undefined;
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const home = local ? localHomeDirectory(user) : homeDirectory(user);
  const root = /^\w+:/.test(folder) ? '' : folder.startsWith('/') ? (local ? 'file://' : '') : `${home}/`;
  return {
    start: before.length - path.length + folder.length,
    suggestions: (await listFiles(root + folder)).map(({ name, kind }) =>
      kind === 'directory' ? { kind: 'folder', label: `${name}/` } : { kind: 'file', label: name },
    ),
  };
}
