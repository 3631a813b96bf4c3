import { type FileStatus, permissionText } from '../../engine/file-system.ts';
import { formatTime } from '../system/dates.ts';
import { fail } from '../system/failure.ts';
import { baseName, childPath, directoryName } from '../system/file-system.ts';
import { parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';
import { compareText, joinLines } from '../system/text.ts';

const BLOCK_BYTES = 4096;
const SCREEN_COLUMNS = 80;

const sizeOf = ({ kind, size }: FileStatus): number => (kind === 'file' ? size : BLOCK_BYTES);
const roomOf = (status: FileStatus): number => Math.ceil(sizeOf(status) / BLOCK_BYTES) * BLOCK_BYTES;

function humanSize(bytes: number): string {
  const power = Math.floor(Math.log2(bytes || 1) / 10);
  const size = bytes / 1024 ** power;
  return power === 0
    ? String(bytes)
    : `${size < 10 ? (Math.ceil(size * 10) / 10).toFixed(1) : Math.ceil(size)}${'KMGT'[power - 1]}`;
}

function inColumns(names: readonly string[]): string[] {
  const width = names.reduce((widest, { length }) => Math.max(widest, length + 2), 0);
  if (names.join('  ').length <= SCREEN_COLUMNS) return names.length > 0 ? [names.join('  ')] : [];
  const rows = Array.from(
    { length: Math.ceil(names.length / (Math.floor(SCREEN_COLUMNS / width) || 1)) },
    () => '',
  );
  names.forEach((name, at) => (rows[at % rows.length] += name.padEnd(width)));
  return rows.map((row) => row.trimEnd());
}

async function ls(process: Process): Promise<void> {
  process.troubleCode = 2;
  const { files, stdout } = process;
  const options = parseOptions(
    process.args,
    'l a|all A|almost-all h|human-readable d|directory R|recursive r|reverse t S 1 F|classify p color?',
  );
  const shownSize = options.has('h') ? humanSize : String;
  const by = options.last('t', 'S');
  const sorted = (entries: FileStatus[]): FileStatus[] =>
    entries.sort(
      (a, b) =>
        ((by === 't' ? b.modified - a.modified : by ? sizeOf(b) - sizeOf(a) : 0) ||
          compareText(a.name, b.name)) * (options.has('r') ? -1 : 1),
    );
  function linesOf(entries: readonly FileStatus[]): string[] {
    const names = entries.map(
      ({ name, kind, mode }) =>
        name +
        (kind === 'directory'
          ? options.has('F', 'p')
            ? '/'
            : ''
          : options.has('F') && mode & 0o111
            ? '*'
            : ''),
    );
    if (!options.has('l')) return stdout.isTerminal && !options.has('1') ? inColumns(names) : names;
    const width = entries.reduce((widest, entry) => Math.max(widest, shownSize(sizeOf(entry)).length), 0);
    return entries.map(
      (entry, at) =>
        `${permissionText(entry)} 1 ${entry.owner} ${entry.owner} ${shownSize(sizeOf(entry)).padStart(width)} ${formatTime('%b %e %R', entry.modified)} ${names[at]}`,
    );
  }
  const named: FileStatus[] = [];
  await process.each(options.operands.length > 0 ? options.operands : ['.'], async (name) =>
    named.push({
      ...((await files.stat(name)) ?? fail(`cannot access '${name}': No such file or directory`)),
      name,
    }),
  );
  const isOpened = ({ kind }: FileStatus): boolean => kind === 'directory' && !options.has('d');
  let text = joinLines(linesOf(sorted(named).filter((entry) => !isOpened(entry))));
  async function list(path: string): Promise<void> {
    const own = options.has('a')
      ? await Promise.all(
          ['.', '..'].map(async (name) => ({ ...(await files.require(childPath(path, name))), name })),
        )
      : [];
    const entries = sorted(
      [...own, ...(await files.list(path))].filter(
        ({ name }) => options.has('a', 'A') || !name.startsWith('.'),
      ),
    );
    if (options.operands.length > 1 || options.has('R')) text += `${text && '\n'}${path}:\n`;
    const room = entries.reduce((sum, entry) => sum + roomOf(entry), 0);
    text += joinLines([
      ...(options.has('l') ? [`total ${options.has('h') ? humanSize(room) : room / 1024}`] : []),
      ...linesOf(entries),
    ]);
    if (options.has('R'))
      for (const entry of entries)
        if (isOpened(entry) && !own.includes(entry)) await list(childPath(path, entry.name));
  }
  for (const { name } of named.filter(isOpened)) await list(name);
  await stdout.write(text);
}

async function du(process: Process): Promise<void> {
  const options = parseOptions(
    process.args,
    's|summarize h|human-readable a|all b|bytes k m c|total d|max-depth=',
  );
  const deepest = options.has('s') ? 0 : (options.count('d') ?? Infinity);
  const show = (bytes: number, path: string): Promise<void> =>
    process.stdout.write(
      `${options.has('h') ? humanSize(bytes) : Math.ceil(bytes / (options.has('b') ? 1 : options.has('m') ? 1 << 20 : 1024))}\t${path}\n`,
    );
  async function measure(path: string, status: FileStatus, depth: number): Promise<number> {
    let bytes = options.has('b') ? sizeOf(status) : roomOf(status);
    if (status.kind === 'directory')
      for (const child of await process.files.list(path))
        bytes += await measure(childPath(path, child.name), child, depth + 1);
    if (depth <= deepest && (depth === 0 || status.kind === 'directory' || options.has('a')))
      await show(bytes, path);
    return bytes;
  }
  let total = 0;
  await process.each(
    options.operands.length > 0 ? options.operands : ['.'],
    async (path) => (total += await measure(path, await process.files.require(path), 0)),
  );
  if (options.has('c')) await show(total, 'total');
}

async function tree(process: Process): Promise<void> {
  const options = parseOptions(process.args, 'a d L= noreport');
  const counts = { directory: 0, file: 0 };
  async function branches(path: string, indent: string, depth: number): Promise<string> {
    const entries = (await process.files.list(path)).filter(
      ({ name, kind }) =>
        (options.has('a') || !name.startsWith('.')) && (kind === 'directory' || !options.has('d')),
    );
    let text = '';
    for (const [at, { name, kind }] of entries.entries()) {
      const isLast = at === entries.length - 1;
      counts[kind]++;
      text += `${indent}${isLast ? '└' : '├'}── ${name}\n`;
      if (kind === 'directory' && depth !== options.count('L'))
        text += await branches(
          childPath(path, name),
          indent + (isLast ? '    ' : '│\u00a0\u00a0 '),
          depth + 1,
        );
    }
    return text;
  }
  await process.each(options.operands.length > 0 ? options.operands : ['.'], async (path) =>
    process.stdout.write(`${path}\n${await branches(path, '', 1)}`),
  );
  if (!options.has('noreport'))
    await process.stdout.write(`\n${counts.directory} directories, ${counts.file} files\n`);
}

/** Prints one line for each operand. */
function forPaths(
  process: Process,
  paths: readonly string[],
  line: (path: string) => string | Promise<string>,
): Promise<void> {
  return process.each(paths.length > 0 ? paths : fail('missing operand'), async (path) =>
    process.stdout.write(`${await line(path)}\n`),
  );
}

async function realpath(process: Process): Promise<number | void> {
  const { files } = process;
  const options = parseOptions(process.args, 'f|canonicalize e m s relative-to=');
  // No file is a link.
  if (process.name === 'readlink' && options.given.length === 0) return 1;
  return forPaths(process, options.operands, async (path) => {
    if (!options.has('m')) await files.require(options.has('e') ? path : directoryName(path));
    if (!options.has('relative-to')) return files.absolute(path);
    const [names = [], base = []] = [path, options.value('relative-to')!].map((each) =>
      files.absolute(each).split('/').filter(Boolean),
    );
    while (base.length > 0 && names[0] === base[0]) [names, base].forEach((list) => list.shift());
    return [...base.map(() => '..'), ...names].join('/') || '.';
  });
}

export const LISTING: Record<string, Program> = {
  ls,
  du,
  tree,
  realpath,
  readlink: realpath,
  dirname: (process) => forPaths(process, parseOptions(process.args, '').operands, directoryName),
  basename(process) {
    const options = parseOptions(process.args, 'a|multiple s|suffix=', { stopAtOperand: true });
    const suffix = options.value('s') ?? (options.has('a') ? '' : (options.operands.splice(1)[0] ?? ''));
    return forPaths(process, options.operands, (path) =>
      baseName(path).slice(
        0,
        baseName(path).slice(1).endsWith(suffix) && suffix ? -suffix.length : undefined,
      ),
    );
  },
  stat(process) {
    const options = parseOptions(process.args, 'c|format=');
    return forPaths(process, options.operands, async (n) => {
      const status = await process.files.require(n);
      const { kind, size, mode, owner, modified } = status;
      const F = kind === 'directory' ? kind : `regular ${size === 0 ? 'empty ' : ''}file`;
      const facts: Record<string, string | number> = {
        n,
        F,
        s: sizeOf(status),
        a: mode.toString(8),
        A: permissionText(status),
        U: owner,
        G: owner,
        Y: Math.floor(modified / 1000),
        y: formatTime('%F %T.%N %z', modified),
      };
      const format =
        options.value('c') ?? '  File: %n\n  Size: %s\t%F\nAccess: (0%a/%A)  Owner: %U\nModify: %y';
      return format.replace(/%(.)/g, (whole, letter: string) =>
        String(facts[letter] ?? fail(`Skep does not support ${whole}`)),
      );
    });
  },
};
