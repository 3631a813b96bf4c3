import { wildcardMatcher } from '../system/patterns.ts';
import type { Bash } from './bash.ts';

export function hasWildcard(pattern: string): boolean {
  return /[*?]|\[.+\]|[+@!]\(/s.test(pattern.replace(/\\./gs, '_'));
}

/** The paths that match, in order. */
export async function glob(shell: Bash, pattern: string): Promise<string[]> {
  const { files } = shell.process();
  const names = pattern.split('/');
  const isShown = (name: string, wanted: string): boolean =>
    !name.startsWith('.') || wanted.startsWith('.') || shell.options.has('dotglob');

  async function below(folder: string, at: number): Promise<string[]> {
    const wanted = names[at]!;
    const isLast = at === names.length - 1;
    if (!hasWildcard(wanted)) {
      const path = folder + wanted.replace(/\\(.)/gs, '$1');
      return isLast ? ((await files.stat(path)) ? [path] : []) : below(`${path}/`, at + 1);
    }
    if (!(await files.isDirectory(folder || '.'))) return [];
    const isDeep = wanted === '**' && shell.options.has('globstar');
    const matcher = wildcardMatcher(wanted, shell.options.has('nocaseglob') ? 'i' : '');
    const found = isDeep && !isLast ? [await below(folder, at + 1)] : [];
    for (const { name, kind } of await files.list(folder || '.')) {
      if (!isShown(name, wanted) || !matcher.test(name)) continue;
      if (isLast) found.push([folder + name]);
      if (kind === 'directory' && (isDeep || !isLast))
        found.push(await below(`${folder}${name}/`, isDeep ? at : at + 1));
    }
    return found.flat();
  }

  return (await below('', 0)).sort();
}
