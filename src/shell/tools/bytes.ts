import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { compressionOfContent } from '../../engine/file-formats.ts';
import { decodeBase64, encodeBase64, fileDecoder } from '../../engine/values.ts';
import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';
import { Collector, type Input } from '../system/streams.ts';
import { byteString, bytesOfByteString, joinLines, textOf } from '../system/text.ts';

const ROW_BYTES = 16;

async function bytesOfAll(process: Process, paths: readonly string[]): Promise<Uint8Array> {
  const all = new Collector();
  await process.eachInput(paths, (input) => input.copyTo(all));
  return all.bytes();
}

const inBase =
  (base: number, width: number) =>
  (number: number): string =>
    number.toString(base).padStart(width, '0');
const printable = (row: Uint8Array): string => byteString(row).replace(/[^ -~]/g, '.');

function character(byte: number): string {
  const letter = '0      abtnvfr'[byte]?.trim();
  return (
    letter ? `\\${letter}` : byte >= 32 && byte < 127 ? String.fromCharCode(byte) : inBase(8, 3)(byte)
  ).padStart(3);
}

/** `od`, `xxd` and `hexdump`. All but `xxd` show a `*` for rows that repeat, and end with the size. */
async function dump(process: Process): Promise<void> {
  const { name } = process;
  const options = parseOptions(process.args, { od: 'c b t= A= N= v', xxd: 'l=', hexdump: 'C n= v' }[name]!);
  const bytes = (await bytesOfAll(process, options.operands)).subarray(
    0,
    options.count('N') ?? options.count('l') ?? options.count('n'),
  );
  const type =
    name === 'xxd' || options.has('C')
      ? 'x1'
      : options.has('c')
        ? 'c'
        : options.has('b')
          ? 'o1'
          : options.value('t');
  const cell =
    { x1: inBase(16, 2), o1: inBase(8, 3), c: character }[type ?? ''] ??
    fail('Skep has od -c, od -b, od -tx1 and hexdump -C');
  const place =
    name === 'od'
      ? { o: inBase(8, 7), d: inBase(10, 7), x: inBase(16, 6) }[options.value('A') ?? 'o']
      : inBase(16, 8);
  const lines: string[] = [];
  let previous = '';
  for (let at = 0; at < bytes.length; at += ROW_BYTES) {
    const row = bytes.subarray(at, at + ROW_BYTES);
    const cells = Array.from(row, cell).join(' ');
    if (name === 'xxd')
      lines.push(`${place!(at)}: ${cells.replace(/(..) (..)/g, '$1$2').padEnd(41)}${printable(row)}`);
    else if (cells !== previous || options.has('v'))
      lines.push(
        `${place?.(at) ?? ''} ${name === 'od' ? cells : ` ${cells.replace(/^.{24}/, '$& ').padEnd(50)}|${printable(row)}|`}`,
      );
    else if (lines.at(-1) !== '*') lines.push('*');
    previous = cells;
  }
  await process.stdout.write(joinLines(place && name !== 'xxd' ? [...lines, place(bytes.length)] : lines));
}

function checksum(algorithm: {
  create(): { update(bytes: Uint8Array): unknown; digest(): Uint8Array };
}): Program {
  async function sumOf(input: Input): Promise<string> {
    const hash = algorithm.create();
    for await (const bytes of input) hash.update(bytes);
    return bytesToHex(hash.digest());
  }
  return (process) => {
    const options = parseOptions(process.args, 'c|check');
    return process.eachInput(options.operands, async (input, path) => {
      if (!options.has('c')) return process.stdout.write(`${await sumOf(input)}  ${path}\n`);
      await process.each(await input.allLines(), async (line) => {
        const [, sum, file = ''] =
          /^(\w+) [ *](.+)$/.exec(line) ?? fail(`${path}: a line is improperly formatted`);
        const isRight = (await sumOf(await process.open(file))) === sum;
        await process.stdout.write(`${file}: ${isRight ? 'OK' : 'FAILED'}\n`);
        if (!isRight) fail('WARNING: a computed checksum did NOT match');
      });
    });
  };
}

/** The encodings in which a character's code is its byte, and what they lack. */
const NARROW = new Map([
  ['ascii', /[^\0-\x7f]/gu],
  ['usascii', /[^\0-\x7f]/gu],
  ['latin1', /[^\0-\xff]/gu],
  ['iso88591', /[^\0-\xff]/gu],
]);

async function iconv(process: Process): Promise<void> {
  const options = parseOptions(process.args, 'f|from-code= t|to-code= c o|output=');
  const [source = '', target = ''] = ['f', 't'].map((flag) => (options.value(flag) ?? 'utf-8').toLowerCase());
  const [from = '', to = ''] = [source, target].map((name) => name.replace(/[-_]|\/\/ignore/g, ''));
  if (!NARROW.has(to) && to !== 'utf8' && to !== 'utf16le')
    fail(`Skep does not support -t ${target}. It writes UTF-8, UTF-16LE, Latin-1 and ASCII.`);
  const bytes = await bytesOfAll(process, options.operands);
  const decoded =
    from === 'utf8'
      ? textOf(bytes)
      : /latin1|88591$/.test(from)
        ? byteString(bytes)
        : fileDecoder(bytes, source).decode(bytes);
  const lacking = NARROW.get(to) ?? /[\udc80-\udcff]/gu;
  if (!options.has('c') && !target.endsWith('//ignore') && decoded.search(lacking) >= 0)
    fail(`illegal input sequence at position ${decoded.search(lacking)}`);
  const text = decoded.replace(lacking, '');
  const output = options.has('o') ? await process.files.create(options.value('o')!) : process.stdout;
  await output.write(
    to === 'utf8'
      ? text
      : to === 'utf16le'
        ? new Uint8Array(Uint16Array.from(text.split(''), (unit) => unit.charCodeAt(0)).buffer)
        : bytesOfByteString(text),
  );
}

function convertLineEnds(process: Process): Promise<void> {
  const options = parseOptions(process.args, 'q|quiet');
  const toDos = process.name === 'unix2dos';
  return process.eachInput(options.operands, async (input, path) => {
    const before = await input.text();
    if (before.includes('\0')) fail(`Skipping binary file ${path}`, 0);
    const text = toDos
      ? before.replace(/\r?\n/g, '\r\n')
      : before.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
    await (path === '-' ? process.stdout.write(text) : process.files.write(path, text));
    if (path !== '-' && !options.has('q'))
      await process.stderr.write(
        `${process.name}: converting file ${path} to ${toDos ? 'DOS' : 'Unix'} format...\n`,
      );
  });
}

const SIGNATURES = Object.entries({
  'PK\x03\x04': 'Zip archive data',
  PAR1: 'Apache Parquet',
  ORC: 'Apache ORC',
  'Obj\x01': 'Apache Avro version 1',
  SEQ: 'Apache Hadoop Sequence file',
});

function kindOf(start: Uint8Array): string {
  const text = textOf(start);
  const compression = compressionOfContent(start, '');
  if (text === '' || compression) return compression ? `${compression.name} compressed data` : 'empty';
  if (/^(\udcff\udcfe|\udcfe\udcff)/.test(text)) return 'Unicode text, UTF-16 text';
  if (/[\0-\x06\x0e-\x19]/.test(text))
    return SIGNATURES.find(([signature]) => text.startsWith(signature))?.[1] ?? 'data';
  const encoding = /[\udc80-\udcff].{4}/su.test(text)
    ? 'ISO-8859'
    : /[^\0-\x7f]/.test(text)
      ? `Unicode text, UTF-8${text.startsWith('\ufeff') ? ' (with BOM)' : ''}`
      : 'ASCII';
  return `${encoding} text${text.includes('\r\n') ? ', with CRLF line terminators' : ''}`;
}

export const BYTES: Record<string, Program> = {
  od: dump,
  xxd: dump,
  hexdump: dump,
  md5sum: checksum(md5),
  sha1sum: checksum(sha1),
  sha256sum: checksum(sha256),
  iconv,
  dos2unix: convertLineEnds,
  unix2dos: convertLineEnds,
  async base64(process) {
    const options = parseOptions(process.args, 'd|decode w|wrap=');
    const [bytes, width] = [await bytesOfAll(process, options.operands), options.count('w') ?? 76];
    if (options.has('d'))
      return process.stdout.write(
        /[^\w+/=\n]/.test(textOf(bytes)) ? fail('invalid input') : decodeBase64(textOf(bytes)),
      );
    await process.stdout.write(
      width === 0
        ? encodeBase64(bytes)
        : encodeBase64(bytes).replace(new RegExp(`.{1,${width}}`, 'g'), '$&\n'),
    );
  },
  file(process) {
    const options = parseOptions(process.args, 'b|brief');
    return process.each(options.operands, async (path) => {
      const kind = (await process.files.isDirectory(path))
        ? 'directory'
        : kindOf((await (await process.open(path)).read()) ?? new Uint8Array());
      await process.stdout.write(`${options.has('b') ? '' : `${path}: `}${kind}\n`);
    });
  },
};
