import { FileSystemError } from './errors.ts';
import { joinPath, namesOf, rootOf } from './path.ts';
import type { FileStatus } from './volume.ts';

const MAX_ALTERNATIVES = 10_000;

/** An escaped character, a character class, or any one character. */
const TOKEN = /\\.|\[[!^]?(?:\\.|[^\]\\])+\]|./gsu;

interface Directories {
  stat(path: string): FileStatus | undefined;
  list(path: string): FileStatus[];
}

export function hasGlob(text: string): boolean {
  return /[*?[{\\]/.test(text);
}

/** What a resolved pattern matches, in path order. Hadoop has `*`, `?`, `[a-c]`, `[^a]`, `{a,b/c}` and `\`. */
export function expandGlob(pattern: string, directories: Directories): FileStatus[] {
  const found = new Map<string, FileStatus>();
  for (const alternative of expandBraces(pattern)) {
    let matches = [directories.stat(rootOf(alternative))!];
    for (const name of namesOf(alternative).filter((name) => name !== '')) {
      const parents = matches.filter(({ kind }) => kind === 'directory');
      const matcher = hasGlob(name) ? nameMatcher(name) : undefined;
      matches = parents.flatMap(({ path }) =>
        matcher
          ? directories.list(path).filter((child) => matcher(child.name))
          : (directories.stat(joinPath(path, name)) ?? []),
      );
    }
    for (const match of matches) found.set(match.path, match);
  }
  return [...found.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function expandBraces(pattern: string): string[] {
  // One frame for each open brace: the finished alternatives, and those still being spelled out.
  const frames = [{ finished: [] as string[], current: [''] }];
  for (const token of pattern.match(TOKEN) ?? []) {
    const frame = frames.at(-1)!;
    if (token === '{') {
      frames.push({ finished: [], current: [''] });
    } else if (token === ',' && frames.length > 1) {
      frame.finished.push(...frame.current);
      frame.current = [''];
    } else if (token === '}' && frames.length > 1) {
      frames.pop();
      const outer = frames.at(-1)!;
      const endings = [...frame.finished, ...frame.current];
      if (outer.current.length * endings.length > MAX_ALTERNATIVES) {
        throw illegalPattern(pattern, `more than ${MAX_ALTERNATIVES} alternatives`);
      }
      outer.current = outer.current.flatMap((start) => endings.map((ending) => start + ending));
    } else {
      frame.current = frame.current.map((start) => start + token);
    }
  }
  if (frames.length > 1) throw illegalPattern(pattern, 'Unclosed group');
  return frames[0]!.current;
}

/** Tests one name against a pattern without braces. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const runs = [''];
  for (const token of pattern.match(TOKEN) ?? []) {
    if (token === '*') runs.push('');
    else runs[runs.length - 1] += translate(token, pattern);
  }
  // A run between stars is taken at its first place and never reconsidered, so many stars stay fast.
  const middle = runs.slice(1, -1).map((run, index) => `(?=(.*?${run}))\\${index + 1}`);
  const source = runs.length === 1 ? runs[0]! : `${runs[0]!}${middle.join('')}.*${runs.at(-1)!}`;
  try {
    const expression = new RegExp(`^${source}$`, 'su');
    return (name) => expression.test(name);
  } catch {
    throw illegalPattern(pattern, 'Illegal character range');
  }
}

function translate(token: string, pattern: string): string {
  if (token === '?') return '.';
  if (token === '[') throw illegalPattern(pattern, 'Unclosed character class');
  if (!token.startsWith('[')) return literal(token);
  const negated = /^\[[!^]./su.test(token.slice(0, -1));
  const members = token.slice(negated ? 2 : 1, -1).replace(/\\.|[^-]/gsu, literal);
  return `[${negated ? '^' : ''}${members}]`;
}

function literal(token: string): string {
  return `\\u{${token.codePointAt(token.length > 1 && token.startsWith('\\') ? 1 : 0)!.toString(16)}}`;
}

function illegalPattern(pattern: string, cause: string): FileSystemError {
  return new FileSystemError('invalid', pattern, `Illegal file pattern: ${cause}`);
}

/** As a search box matches names, in any letter case: by a part, or by a pattern such as `*.csv`. */
export function searchMatcher(text: string): (name: string) => boolean {
  const wanted = text.toLowerCase();
  const matches = /[*?]/.test(wanted) ? nameMatcher(wanted) : (name: string) => name.includes(wanted);
  return (name) => matches(name.toLowerCase());
}
