import { nameMatcher } from '../hdfs/glob.ts';
import { permissionText } from '../hdfs/permissions.ts';
import { BLOCK_SIZE, sizeText, timeText, widest } from './figures.ts';
import { type DfsCommand, DfsFailure, type Invocation, type Item, UsageError } from './invocation.ts';

const ls: DfsCommand = {
  names: ['ls', 'lsr'],
  usage: '[-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [<path> ...]',
  description: 'Lists files; without a path, those of your home folder. -R goes into subfolders.',
  operands: [0],
  run: (call) =>
    call.forEachItem(call.operands.length > 0 ? call.operands : ['.'], (item) => {
      if (item.kind === 'file' || call.has('d')) return printEntries(call, [item]);
      const isRecursive = call.has('R') || call.name === 'lsr';
      const entries = Array.from(entriesBelow(call, item, isRecursive));
      if (entries.length > 0 && !isRecursive && !call.has('C')) call.print(`Found ${entries.length} items`);
      printEntries(call, entries);
    }),
};

function* entriesBelow(call: Invocation, directory: Item, isRecursive: boolean): Generator<Item> {
  const children = call.children(directory);
  if (call.has('t')) children.sort((a, b) => b.modified - a.modified);
  else if (call.has('S')) children.sort((a, b) => b.size - a.size);
  for (const child of call.has('r') ? children.reverse() : children) {
    yield child;
    if (isRecursive && child.kind === 'directory') yield* entriesBelow(call, child, true);
  }
}

function printEntries(call: Invocation, entries: readonly Item[]): void {
  const ownerWidth = widest(entries.map(({ owner }) => owner));
  const groupWidth = widest(entries.map(({ group }) => group));
  for (const entry of entries) {
    const details = [
      permissionText(entry),
      String(entry.kind === 'file' ? entry.replication : '-').padStart(3),
      entry.owner.padEnd(ownerWidth),
      entry.group.padEnd(groupWidth),
      sizeText(entry.size, call.has('h')).padStart(10),
      timeText(entry.modified).slice(0, -3),
    ];
    call.print(call.has('C') ? entry.shown : `${details.join(' ')} ${entry.shown}`);
  }
}

const find: DfsCommand = {
  names: ['find'],
  usage: '<path> ... <expression> ...',
  description: 'Finds files by -name or -iname and a pattern, and prints them with -print or -print0.',
  operands: [1],
  run(call) {
    const words = [...call.operands];
    const firstTest = words.findIndex((word) => word.startsWith('-'));
    const paths = words.splice(0, firstTest < 0 ? words.length : firstTest);
    const tests = nameTests(words);
    return call.forEachItem(paths.length > 0 ? paths : ['.'], (item) => {
      for (const { name, shown } of call.tree(item)) {
        if (!tests.every((test) => test(name))) continue;
        if (words.includes('-print0')) call.output.push(new Blob([shown, '\0']));
        else call.print(shown);
      }
    });
  },
};

function nameTests([word, ...rest]: readonly string[]): ((name: string) => boolean)[] {
  if (word === undefined) return [];
  if (/^-(a|and|print0?)$/.test(word)) return nameTests(rest);
  const [pattern, ...others] = rest;
  if (!/^-i?name$/.test(word) || pattern === undefined) throw new DfsFailure(`Unexpected argument: ${word}`);
  const fold = (text: string): string => (word === '-iname' ? text.toLowerCase() : text);
  const matches = nameMatcher(fold(pattern));
  return [(name) => matches(fold(name)), ...nameTests(others)];
}

const STAT_FIELDS: Record<string, (item: Item) => string | number> = {
  a: ({ mode }) => mode.toString(8),
  A: (item) => permissionText(item).slice(1),
  b: ({ size }) => size,
  F: ({ kind }) => (kind === 'file' ? 'regular file' : 'directory'),
  g: ({ group }) => group,
  n: ({ name }) => name,
  o: ({ kind }) => (kind === 'file' ? BLOCK_SIZE : 0),
  r: ({ replication }) => replication,
  u: ({ owner }) => owner,
  x: ({ modified }) => timeText(modified),
  X: ({ modified }) => modified,
  y: ({ modified }) => timeText(modified),
  Y: ({ modified }) => modified,
};

const stat: DfsCommand = {
  names: ['stat'],
  usage: '[format] <path> ...',
  description: 'Prints %n name, %b size, %F type, %u owner, %g group, %a mode, %r replicas or %y time.',
  operands: [1],
  run(call) {
    const [format, ...paths] = call.operands[0]!.includes('%') ? call.operands : ['%y', ...call.operands];
    return call.forEachItem(paths, (item) =>
      call.print(
        format!.replace(/%(.)/g, (_, letter: string) => String(STAT_FIELDS[letter]?.(item) ?? letter)),
      ),
    );
  },
};

const TESTS: Record<string, (item: Item) => boolean> = {
  d: ({ kind }) => kind === 'directory',
  e: () => true,
  f: ({ kind }) => kind === 'file',
  s: ({ size }) => size > 0,
  z: ({ size }) => size === 0,
};

const test: DfsCommand = {
  names: ['test'],
  usage: '[-d] [-e] [-f] [-s] [-z] <path>',
  description: 'Exits with 0 if the path is a directory, exists, is a file, holds bytes, or is empty.',
  operands: [1, 1],
  run(call) {
    const [flag, another] = call.options.keys();
    if (!flag || another) throw new UsageError(flag ? 'Only one test flag is allowed' : 'No test flag given');
    const items = call.find(call.operands[0]!);
    call.exitCode = items.length > 0 && items.every(TESTS[flag]!) ? 0 : 1;
  },
};

export const LISTING_COMMANDS = [ls, find, stat, test];
