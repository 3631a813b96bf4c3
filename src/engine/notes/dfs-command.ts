/** A `dfs` statement on these paths. Nothing if one holds a character that would be read as a glob, a quote or a variable. */
export function dfsCommand(option: string, paths: readonly string[]): string | undefined {
  if (paths.some((path) => /[*?[\]{}\\'"$;\n\r]/.test(path))) return undefined;
  return `dfs ${option} ${paths.map((path) => (/\s/.test(path) ? `'${path}'` : path)).join(' ')};`;
}
