import { diffArrays, structuredPatch } from 'diff';
import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';
import { joinLines } from '../system/text.ts';

const NO_END = '\n\\ No newline at end of file\n';

function pairOf(operands: readonly string[]): readonly [string, string] {
  return operands.length === 2 ? [operands[0]!, operands[1]!] : fail('two files must be given');
}

async function diff(process: Process): Promise<number> {
  process.troubleCode = 2;
  const options = parseOptions(
    process.args,
    'q|brief u|unified w|ignore-all-space b|ignore-space-change i|ignore-case strip-trailing-cr',
  );
  const [from, to] = pairOf(options.operands);
  const [before, after] = [await (await process.open(from)).text(), await (await process.open(to)).text()];
  function essence(line: string): string {
    const text = options.has('w', 'b')
      ? line.trimEnd().replace(/\s+/g, options.has('w') ? '' : ' ')
      : options.has('strip-trailing-cr')
        ? line.replace('\r\n', '\n')
        : line;
    return options.has('i') ? text.toLowerCase() : text;
  }
  const [left = [], right = []] = [before, after].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const [old, fresh] = [left.map(essence), right.map(essence)];
  if (old.length === fresh.length && old.every((line, at) => line === fresh[at])) return 0;
  if (options.has('q')) return process.stdout.write(`Files ${from} and ${to} differ\n`).then(() => 1);
  let text = '';
  if (options.has('u')) {
    const span = (start: number, count: number): string =>
      count === 1 ? `${start}` : `${count === 0 ? start - 1 : start},${count}`;
    text = `--- ${from}\n+++ ${to}\n`;
    for (const hunk of structuredPatch(from, to, before, after, '', '', {
      context: 3,
      ignoreWhitespace: options.has('w', 'b'),
    }).hunks)
      text += `@@ -${span(hunk.oldStart, hunk.oldLines)} +${span(hunk.newStart, hunk.newLines)} @@\n${joinLines(hunk.lines)}`;
  } else {
    const span = (start: number, end: number): string => (end - start > 1 ? `${start + 1},${end}` : `${end}`);
    const marked = (mark: string, lines: string[]): string =>
      lines.map((line) => `${mark} ${line}${line.endsWith('\n') ? '' : NO_END}`).join('');
    let [i, j, iEnd, jEnd] = [0, 0, 0, 0];
    for (const { added, removed, count } of [
      ...diffArrays(old, fresh),
      { added: false, removed: false, count: 0 },
    ]) {
      if (removed) iEnd += count;
      if (added) jEnd += count;
      if (added || removed) continue;
      const kind = i === iEnd ? 'a' : j === jEnd ? 'd' : 'c';
      if (i < iEnd || j < jEnd)
        text += `${span(i, iEnd)}${kind}${span(j, jEnd)}\n${marked('<', left.slice(i, iEnd))}${kind === 'c' ? '---\n' : ''}${marked('>', right.slice(j, jEnd))}`;
      [i, j] = [(iEnd += count), (jEnd += count)];
    }
  }
  return process.stdout.write(text).then(() => 1);
}

async function cmp(process: Process): Promise<number> {
  process.troubleCode = 2;
  const options = parseOptions(process.args, 's|silent|quiet');
  const [from, to] = pairOf(options.operands);
  const [a, b] = [await (await process.open(from)).bytes(), await (await process.open(to)).bytes()];
  let [at, line] = [0, 1];
  for (; at < a.length && a[at] === b[at]; at++) if (a[at] === 0x0a) line++;
  if (at === a.length && at === b.length) return 0;
  if (options.has('s')) return 1;
  if (at === a.length || at === b.length) fail(`EOF on ${at === a.length ? from : to} after byte ${at}`, 1);
  return process.stdout.write(`${from} ${to} differ: byte ${at + 1}, line ${line}\n`).then(() => 1);
}

export const COMPARING: Record<string, Program> = { diff, cmp };
