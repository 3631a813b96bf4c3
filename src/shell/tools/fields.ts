import stringWidth from 'string-width';
import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import { classPattern } from '../system/patterns.ts';
import type { Process, Program } from '../system/process.ts';
import { byteString, bytesOf, compareText, joinLines, textOf, unescaped } from '../system/text.ts';
import { mapLines } from './lines.ts';

async function cut(process: Process): Promise<void> {
  const options = parseOptions(
    process.args,
    'd|delimiter= f|fields= c|characters|b|bytes= s|only-delimited complement output-delimiter=',
  );
  const ranges = (
    options.value('f') ??
    options.value('c') ??
    fail('you must specify a list of bytes, characters, or fields')
  )
    .split(/[, ]/)
    .map((range) => {
      const [, from, dash, to] =
        /^(?=.*\d)([1-9]\d*)?(-?)(\d*)$/.exec(range) ??
        fail(`invalid field value '${range}'; they are numbered from 1`);
      return [Number(from ?? 1), dash ? Number(to || Infinity) : Number(from)] as const;
    });
  const isComplement = options.has('complement');
  const wanted: boolean[] = [];
  const isWanted = (_: unknown, at: number): boolean =>
    (wanted[at] ??= ranges.some(([from, to]) => at + 1 >= from && at < to) !== isComplement);
  const delimiter = options.value('d') ?? '\t';
  if (bytesOf(delimiter).length > 1) fail('the delimiter must be a single character');
  if (!options.has('f') && options.has('d', 's', 'output-delimiter'))
    fail('a delimiter may be specified only when operating on fields');
  const [joiner, onlyDelimited] = [options.value('output-delimiter') ?? delimiter, options.has('s')];
  const fields = (line: string): string | undefined =>
    line.includes(delimiter)
      ? line.split(delimiter).filter(isWanted).join(joiner)
      : onlyDelimited
        ? undefined
        : line;
  // GNU's cut counts bytes, even with -c.
  const bytes = (line: string): string => textOf(bytesOf(line).filter(isWanted));
  await process.eachInput(options.operands, (input) =>
    mapLines(input, process.stdout, options.has('f') ? fields : bytes),
  );
}

async function paste(process: Process): Promise<void> {
  const options = parseOptions(process.args, 's|serial d|delimiters=');
  const delimiters = Array.from(unescaped(options.value('d') ?? '\t'), (character) =>
    character.replace('\0', ''),
  );
  const joined = (cells: string[]): string =>
    cells
      .map((cell, at) => (at === 0 ? '' : (delimiters[(at - 1) % delimiters.length] ?? '')) + cell)
      .join('');
  if (options.has('s'))
    return process.eachInput(options.operands, async (input) =>
      process.stdout.write(`${joined(await input.allLines())}\n`),
    );
  const paths = options.operands.length > 0 ? options.operands : ['-'];
  const remaining = new Map<string, string[]>();
  const keyOf = (path: string, at: number): string => (path === '-' ? path : String(at));
  for (const [at, path] of paths.entries())
    if (!remaining.has(keyOf(path, at)))
      remaining.set(keyOf(path, at), (await (await process.open(path)).allLines()).reverse());
  const columns = paths.map((path, at) => remaining.get(keyOf(path, at))!);
  const rows: string[] = [];
  while (columns.some((lines) => lines.length > 0))
    rows.push(joined(columns.map((lines) => lines.pop() ?? '')));
  await process.stdout.write(joinLines(rows));
}

const ALL_BYTES = Array.from({ length: 256 }, (_, byte) => byte);

function bytesOfSet(set: string): number[] {
  const items = byteString(bytesOf(set)).matchAll(
    /\[:(\w+):\]|\[(\\\d+|\\?.)\*\]|(\\[0-7]{1,3}|\\?.)(?:-(\\[0-7]{1,3}|\\?.))?/gs,
  );
  const codeOf = (text: string): number =>
    (text.length > 1 ? unescaped(text).charCodeAt(unescaped(text).length - 1) : text.charCodeAt(0)) & 0xff;
  return [...items].flatMap(([whole, name, repeated, from = repeated!, to = from]) => {
    if (name)
      return ALL_BYTES.filter(
        (byte) => byte < 128 && new RegExp(`[${classPattern(name)}]`, 'u').test(String.fromCharCode(byte)),
      );
    return codeOf(to) < codeOf(from)
      ? fail(`range-endpoints of '${whole}' are in reverse collating sequence order`)
      : ALL_BYTES.slice(codeOf(from), codeOf(to) + 1);
  });
}

async function tr({ args, stdin, stdout }: Process): Promise<void> {
  const options = parseOptions(args, 'd|delete s|squeeze-repeats c|C|complement t|truncate-set1', {
    stopAtOperand: true,
  });
  const [first = fail('missing operand'), second, extra] = options.operands.map(bytesOfSet);
  const [deletes, squeezes] = [options.has('d'), options.has('s')];
  if (extra ?? (second && deletes && !squeezes)) fail(`extra operand '${options.operands.at(-1)}'`);
  if (!second?.length && deletes === squeezes) fail('two strings must be given when translating');
  const from = options.has('c') ? ALL_BYTES.filter((byte) => !first.includes(byte)) : first;
  const table = [...ALL_BYTES];
  for (const [at, byte] of from.entries())
    table[byte] = deletes ? -1 : (second?.[at] ?? (options.has('t') ? byte : (second?.at(-1) ?? byte)));
  const squeezed = new Set(squeezes ? (second ?? from) : []);
  let previous = -1;
  for await (const bytes of stdin) {
    const result = new Uint8Array(bytes.length);
    let size = 0;
    for (const byte of bytes) {
      const changed = table[byte]!;
      if (changed >= 0 && !(changed === previous && squeezed.has(changed)))
        result[size++] = previous = changed;
    }
    await stdout.write(result.subarray(0, size));
  }
}

async function join(process: Process): Promise<void> {
  const options = parseOptions(process.args, 't= 1= 2= j= a= v= e= o= i|ignore-case header');
  if (options.operands.length !== 2) fail('two files must be given');
  const separator = options.value('t');
  const keyAt = ['1', '2'].map((side) => (options.count(side) ?? options.count('j') ?? 1) - 1);
  const sides: string[][][] = [];
  for (const path of options.operands)
    sides.push(
      (await (await process.open(path)).allLines()).map((line) =>
        separator ? line.split(separator) : line.trim().split(/[ \t]+/),
      ),
    );
  const [left = [], right = []] = sides;
  const key = (row: string[], side: number): string =>
    (options.has('i') ? row[keyAt[side]!]?.toLowerCase() : row[keyAt[side]!]) ?? '';
  const format = options
    .value('o')
    ?.split(/[, ]/)
    .map((field) =>
      /^(0|[12]\.\d+)$/.test(field)
        ? field.split('.').map(Number)
        : fail(`Skep does not support -o ${field}`),
    );
  const lines: string[] = [];
  function add(...rows: (string[] | undefined)[]): void {
    const shared = rows[0]?.[keyAt[0]!] ?? rows[1]?.[keyAt[1]!];
    const cells = format?.map(([side, field]) => (side ? rows[side - 1]?.[field! - 1] : shared)) ?? [
      shared,
      ...rows.flatMap((row = [], side) => row.toSpliced(keyAt[side]!, 1)),
    ];
    lines.push(cells.map((cell) => cell || (options.value('e') ?? '')).join(separator ?? ' '));
  }
  if (options.has('header')) add(left.shift(), right.shift());
  const unpaired = [...options.all('a'), ...options.all('v')];
  let hasUnpaired = false;
  for (let [i, j] = [0, 0]; i < left.length || j < right.length; ) {
    const order =
      i === left.length ? 1 : j === right.length ? -1 : compareText(key(left[i]!, 0), key(right[j]!, 1));
    if (order === 0) {
      const [shared, start] = [key(left[i]!, 0), j];
      while (j < right.length && key(right[j]!, 1) === shared) j++;
      for (; i < left.length && key(left[i]!, 0) === shared; i++)
        if (!options.has('v')) for (const row of right.slice(start, j)) add(left[i], row);
    } else {
      const rows = order < 0 ? [left[i++]] : [undefined, right[j++]];
      hasUnpaired = true;
      if (unpaired.includes(String(rows.length))) add(...rows);
    }
  }
  await process.stdout.write(joinLines(lines));
  if (
    hasUnpaired &&
    sides.some((rows, side) => rows.some((row, at) => at > 0 && key(rows[at - 1]!, side) > key(row, side)))
  )
    fail('input is not in sorted order');
}

async function column(process: Process): Promise<void> {
  const options = parseOptions(process.args, 't|table s|separator= o|output-separator=');
  if (!options.has('t')) fail('Skep supports only column -t');
  const separators = options.value('s')?.replace(/[\\\]^-]/g, '\\$&');
  let rows: string[][] = [];
  await process.eachInput(options.operands, async (input) => {
    const lines = (await input.allLines()).filter((line) => line.trim() !== '');
    rows = rows.concat(
      lines.map((line) =>
        separators ? line.split(new RegExp(`[${separators}]`)) : line.trim().split(/\s+/),
      ),
    );
  });
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, stringWidth(cell))));
  const padded = (row: string[]): string[] =>
    widths.map(
      (width, at) =>
        (row[at] ?? '') + ' '.repeat(at === widths.length - 1 ? 0 : width - stringWidth(row[at] ?? '')),
    );
  await process.stdout.write(joinLines(rows.map((row) => padded(row).join(options.value('o') ?? '  '))));
}

export const FIELDS: Record<string, Program> = { cut, paste, tr, join, column };
