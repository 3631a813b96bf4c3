import { isHiddenName } from '../../engine/file-system.ts';
import { BLOCK_SIZE } from '../../engine/hadoop-commands.ts';
import { fail } from '../system/failure.ts';
import { baseName } from '../system/file-system.ts';
import type { Process } from '../system/process.ts';
import { Collector, Input, type Output } from '../system/streams.ts';
import { byteString, bytesOfByteString } from '../system/text.ts';

/** The last split of a file may be this much larger than the others. */
const SPLIT_SLOP = 1.1;
const COMPRESSED = /\.(gz|bz2|deflate|snappy|lz4|zst)$/;
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

/** What one mapper reads. */
export interface Split {
  readonly path: string;
  /** Without their ends, as byte strings. */
  readonly lines: readonly string[];
}

/** Starts a command with its output and errors in hand. */
export async function capture(
  process: Process,
  words: readonly string[],
  stdin: Input,
  changes: Partial<Process['launch']> = {},
): Promise<{ exitCode: number; output: Collector; errors: string }> {
  const [output, errors] = [new Collector(), new Collector()];
  const descriptors = new Map<number, Input | Output>([stdin, output, errors].entries());
  const exitCode = await process.spawn(words, { ...changes, descriptors });
  return { exitCode, output, errors: await errors.text() };
}

/** A job reaches HDFS as its user does, with `hdfs dfs`. */
export async function dfs(process: Process, ...args: string[]): Promise<Collector> {
  const { exitCode, output, errors } = await capture(
    process,
    ['/usr/bin/hdfs', 'dfs', ...args],
    Input.of(''),
  );
  return exitCode === 0 ? output : fail(errors.trim().replace(/^\w+: /, ''));
}

export async function exists(process: Process, path: string): Promise<boolean> {
  return (await capture(process, ['/usr/bin/hdfs', 'dfs', '-test', '-e', path], Input.of(''))).exitCode === 0;
}

/** The visible files of each directory or glob. */
export async function listInputs(
  process: Process,
  patterns: readonly string[],
): Promise<{ path: string; size: number }[]> {
  const files = [];
  for (const pattern of patterns.flatMap((list) => list.split(/,(?![^{]*\})/))) {
    if (!(await exists(process, pattern))) fail(`Input path does not exist: ${pattern}`);
    const listing = await (await dfs(process, '-ls', pattern)).text();
    for (const [, kind, size, path] of listing.matchAll(/^([-d])\S+ +\S+ +\S+ +\S+ +(\d+) \S+ \S+ (.*)$/gm)) {
      if (isHiddenName(baseName(path!))) continue;
      if (kind === 'd') fail(`Not a file: ${path}`);
      files.push({ path: path!, size: Number(size) });
    }
  }
  return files;
}

/** As Hadoop cuts them: a line belongs to the split in which it starts, or at whose very end it does. */
export async function* splitsOf(process: Process, path: string, goalBytes: number): AsyncGenerator<Split> {
  const isCompressed = COMPRESSED.test(path);
  const literalPath = path.replace(/[\\*?[\]{}]/g, '\\$&');
  const text = byteString(await (await dfs(process, isCompressed ? '-text' : '-cat', literalPath)).bytes());
  const size = isCompressed ? Infinity : Math.max(1, Math.min(goalBytes, BLOCK_SIZE));
  for (let offset = 0, start = 0, isLast = false; !isLast; offset += size) {
    isLast = (text.length - offset) / size <= SPLIT_SLOP;
    const end = isLast ? text.length : Math.max(start, text.indexOf('\n', offset + size) + 1 || text.length);
    yield { path, lines: linesOf(text.slice(start, end).replace(start === 0 ? BYTE_ORDER_MARK : /^/, '')) };
    start = end;
  }
}

export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function bytesOfLines(lines: readonly string[]): Uint8Array {
  return bytesOfByteString(lines.length === 0 ? '' : `${lines.join('\n')}\n`);
}
