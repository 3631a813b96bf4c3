import stringWidth from 'string-width';
import { fail } from '../system/failure.ts';
import { countOf, parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';
import type { Input, Output } from '../system/streams.ts';
import { byteString, bytesOf, charactersOf, joinLines } from '../system/text.ts';

const LINE_FEED = 0x0a;
const PIECE_BYTES = 1 << 18;

/** Writes each line as `change` gives it, or drops it. A last line without an end gets one only if `alwaysEnds`. */
export async function mapLines(
  input: Input,
  output: Output,
  change: (line: string) => string | undefined,
  alwaysEnds = true,
): Promise<void> {
  for await (const lines of input.lines()) {
    const text = joinLines(lines.map(change).filter((line) => line !== undefined));
    await output.write(input.endsWithinLine && !alwaysEnds ? text.slice(0, -1) : text);
  }
}

function visible(line: string): string {
  return byteString(bytesOf(line)).replace(/[^\t -~]/g, (byte) => {
    const code = byte.charCodeAt(0) & 0x7f;
    return `${byte > '\x7f' ? 'M-' : ''}${code < 32 || code === 127 ? `^${String.fromCharCode(code ^ 64)}` : String.fromCharCode(code)}`;
  });
}

async function cat(process: Process): Promise<void> {
  const options = parseOptions(
    process.args,
    'n|number b|number-nonblank s|squeeze-blank A|show-all v|show-nonprinting E|show-ends T|show-tabs e t u',
  );
  if (options.given.length === 0)
    return process.eachInput(options.operands, (input) => input.copyTo(process.stdout));
  let [number, wasBlank] = [0, false];
  await process.eachInput(options.operands, (input) =>
    mapLines(
      input,
      process.stdout,
      (line) => {
        const isRepeat = wasBlank && line === '';
        wasBlank = line === '';
        if (isRepeat && options.has('s')) return undefined;
        let text = options.has('v', 'A', 'e', 't') ? visible(line) : line;
        if (options.has('T', 'A', 't')) text = text.replaceAll('\t', '^I');
        if (options.has('E', 'A', 'e') && !input.endsWithinLine) text = `${text.replace(/\r$/, '^M')}$`;
        return (options.has('b') ? line !== '' : options.has('n'))
          ? `${String(++number).padStart(6)}\t${text}`
          : text;
      },
      false,
    ),
  );
}

/** Moves this many lines or bytes to the output, or drops them, and leaves the rest unread. */
async function take(input: Input, count: number, inBytes: boolean, output?: Output): Promise<void> {
  for (let bytes; count > 0 && (bytes = await input.read()); ) {
    let end = inBytes ? Math.min(count, bytes.length) : 0;
    count -= end;
    while (count > 0 && end < bytes.length) {
      const next = bytes.indexOf(LINE_FEED, end) + 1;
      end = next || bytes.length;
      if (next) count--;
    }
    input.unread(bytes.subarray(end));
    await output?.write(bytes.subarray(0, end));
  }
}

/** Where the last lines or bytes of a file start, found without reading the rest. */
async function startOfLast(file: Blob, count: number, inBytes: boolean): Promise<number> {
  if (inBytes || count === 0) return Math.max(file.size - count, 0);
  // The last byte starts no line, even if it is a line feed.
  for (let end = file.size - 1; end > 0; end -= PIECE_BYTES) {
    const start = Math.max(end - PIECE_BYTES, 0);
    const bytes = new Uint8Array(await file.slice(start, end).arrayBuffer());
    for (let at = bytes.length - 1; at >= 0; at--)
      if (bytes[at] === LINE_FEED && --count === 0) return start + at + 1;
  }
  return 0;
}

async function headOrTail(process: Process): Promise<void> {
  const { name, args, stdout } = process;
  const spelledOut = args.map((word, at) =>
    /^-[nc]$/.test(args[at - 1] ?? '')
      ? word
      : word.replace(name === 'tail' ? /^(?:-|(?=\+))(\+?\d+)$/ : /^-(\d+)$/, '-n$1'),
  );
  const options = parseOptions(spelledOut, 'n|lines= c|bytes= q|quiet|silent v|verbose');
  const unit = options.last('n', 'c') ?? 'n';
  const amount = options.value(unit) ?? '10';
  const [count, inBytes] = [countOf(amount.replace(/^-/, '')), unit === 'c'];
  let gap = '';
  await process.eachInput(options.operands, async (input, path) => {
    if (options.has('v') || (options.operands.length > 1 && !options.has('q')))
      await stdout.write(`${gap}==> ${path === '-' ? 'standard input' : path} <==\n`);
    gap = '\n';
    if (name === 'head' && !amount.startsWith('-')) return take(input, count, inBytes, stdout);
    if (name === 'tail' && amount.startsWith('+'))
      return take(input, count - 1, inBytes).then(() => input.copyTo(stdout));
    const file = await input.blob();
    const cut = await startOfLast(file, count, inBytes);
    await stdout.write(name === 'head' ? file.slice(0, cut) : file.slice(cut));
  });
}

function columnsOf(line: string): number {
  return line
    .split('\t')
    .reduce((width, part, at) => (at > 0 ? width + 8 - (width % 8) : 0) + stringWidth(part), 0);
}

async function wc(process: Process): Promise<void> {
  const options = parseOptions(process.args, 'l|lines w|words m|chars c|bytes L|max-line-length');
  const kinds = (['l', 'w', 'm', 'c', 'L'] as const).filter((kind) =>
    options.given.length > 0 ? options.has(kind) : 'lwc'.includes(kind),
  );
  const rows: [name: string | undefined, counts: Record<(typeof kinds)[number], number>][] = [];
  const total = { l: 0, w: 0, m: 0, c: 0, L: 0 };
  await process.eachInput(options.operands, async (input, path) => {
    const counts = { l: 0, w: 0, m: 0, c: 0, L: 0 };
    if (kinds.every((kind) => kind === 'l' || kind === 'c')) {
      for await (const bytes of input) {
        counts.c += bytes.length;
        for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) counts.l++;
      }
    } else
      for await (const lines of input.lines()) {
        const text = lines.join('\n') + (input.endsWithinLine ? '' : '\n');
        counts.l += lines.length - Number(input.endsWithinLine);
        counts.w += text.replace(/[\0-\x08\x0e-\x1f]/g, '').match(/\S+/g)?.length ?? 0;
        counts.m += charactersOf(text).length;
        counts.c += bytesOf(text).length;
        if (options.has('L')) for (const line of lines) counts.L = Math.max(counts.L, columnsOf(line));
      }
    rows.push([options.operands.length > 0 ? path : undefined, counts]);
    for (const kind of ['l', 'w', 'm', 'c', 'L'] as const)
      total[kind] = kind === 'L' ? Math.max(total.L, counts.L) : total[kind] + counts[kind];
  });
  const isStream = (options.operands.length === 0 || options.operands.includes('-')) && !process.stdin.isFile;
  const width =
    kinds.length === 1 && options.operands.length < 2
      ? 0
      : Math.max(String(total.c).length, isStream ? 7 : 0);
  if (options.operands.length > 1) rows.push(['total', total]);
  await process.stdout.write(
    joinLines(
      rows.map(([name, counts]) =>
        [...kinds.map((kind) => String(counts[kind]).padStart(width)), ...(name ? [name] : [])].join(' '),
      ),
    ),
  );
}

async function split(process: Process): Promise<void> {
  const options = parseOptions(
    process.args.map((word) => word.replace(/^-(\d+)$/, '-l$1')),
    'l|lines= b|bytes= d|numeric-suffixes a|suffix-length= additional-suffix=',
  );
  const [path = '-', prefix = 'x'] = options.operands;
  const input = await process.open(path);
  const size = (options.count('b') ?? options.count('l') ?? 1000) || fail('invalid number: 0');
  const [digits, length] = [
    options.has('d') ? '0123456789' : 'abcdefghijklmnopqrstuvwxyz',
    options.count('a') ?? 2,
  ];
  for (let part = 0, bytes; (bytes = await input.read()); part++) {
    input.unread(bytes);
    const suffix = part
      .toString(digits.length)
      .padStart(length, '0')
      .replace(/./g, (digit) => digits[parseInt(digit, 36)]!);
    if (suffix.length > length) fail('output file suffixes exhausted. Make them longer with -a.');
    await take(
      input,
      size,
      options.has('b'),
      await process.files.create(prefix + suffix + (options.value('additional-suffix') ?? '')),
    );
  }
}

export const LINES: Record<string, Program> = {
  cat,
  less: cat,
  more: cat,
  head: headOrTail,
  tail: headOrTail,
  wc,
  split,
  tac: (process) =>
    process.eachInput(parseOptions(process.args, '').operands, async (input) =>
      process.stdout.write(
        (await input.text())
          .split(/(?<=\n)/)
          .reverse()
          .join(''),
      ),
    ),
  rev: (process) =>
    process.eachInput(parseOptions(process.args, '').operands, (input) =>
      mapLines(input, process.stdout, (line) => Array.from(line).reverse().join(''), false),
    ),
  nl(process) {
    const options = parseOptions(
      process.args,
      'b|body-numbering= w|number-width= s|number-separator= v|starting-line-number=',
    );
    const [style, width, separator] = [
      options.value('b') ?? 't',
      options.count('w') ?? 6,
      options.value('s') ?? '\t',
    ];
    if (!/^[at]$/.test(style)) fail(`Skep does not support -b ${style}`);
    let number = options.count('v') ?? 1;
    const numbered = (line: string): string =>
      line === '' && style === 't'
        ? ' '.repeat(width + separator.length)
        : String(number++).padStart(width) + separator + line;
    return process.eachInput(options.operands, (input) => mapLines(input, process.stdout, numbered));
  },
  async tee(process) {
    const options = parseOptions(process.args, 'a|append i');
    const outputs: Output[] = [];
    await process.each(options.operands, async (path) =>
      outputs.push(await process.files.create(path, options.has('a') ? 'append' : 'replace')),
    );
    for await (const bytes of process.stdin)
      for (const output of [...outputs, process.stdout]) await output.write(bytes);
  },
};
