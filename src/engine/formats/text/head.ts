import { decodeText } from '../../columns/byte-ranges.ts';
import { type Field, isPrimitive } from '../../types/type.ts';
import type { Finding, FindingKind } from '../finding.ts';
import type { LineDecoder } from '../row-codec.ts';
import { countHeaderLines, isSkippedRow, misplacedColumn } from '../sniffer/declared-columns.ts';
import { delimiterForWidth, hasDecimalCommas, linesToSniff } from '../sniffer/delimiter.ts';
import type { Fields } from '../sniffer/fields.ts';
import { nextLineStart } from './lines.ts';

const HEAD_LINES = 16;
const MAX_HEAD_BYTES = 32 << 10;

/** How files that are not text begin, byte for byte. */
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^PK\x03\x04.*(\[Content_Types\]|xl\/|docProps\/|_rels\/)/s, 'an Excel workbook (.xlsx)'],
  [/^PK\x03\x04/, 'a zip archive'],
  [/^\xd0\xcf\x11\xe0/, 'an old Excel workbook (.xls)'],
  [/^\x1f\x8b/, 'a gzip archive without .gz in its name'],
  [/^%PDF-\d/, 'a PDF document'],
  [/^(\x89PNG|\xff\xd8\xff)/, 'an image'],
  [/^PAR1\x15/, 'a Parquet file'],
  [/^ORC.{0,8}[\0-\x08]/s, 'an ORC file'],
  [/^Obj\x01.{1,2}avro\./s, 'an Avro file'],
  [/^(SEQ\x06.org\.|RCF\x01\0)/s, 'a SequenceFile or RCFile'],
  [/^(\xff\xfe|\xfe\xff|(\0?[^\0]\0){4})/, 'UTF-16 text'],
];

export const JSON_TEXT = 'JSON';
const JSON_START = /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/;

function headLines(bytes: Uint8Array): string[] {
  const head = bytes.subarray(0, MAX_HEAD_BYTES);
  let end = 0;
  for (let line = 0; line < HEAD_LINES; line++) end = nextLineStart(head, end);
  const lines = decodeText(head, 0, end).split(/\r\n?|\n/);
  // The last piece is empty, or a line that the limit has cut.
  return lines.at(-1) === '' || end < bytes.length ? lines.slice(0, -1) : lines;
}

function describeBinary(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/** Decimal commas may happen to cut `Ann;2,5` into as many fields as there are columns. */
function separatorAmongDecimalCommas(
  lines: readonly string[],
  columns: readonly Field[],
): string | undefined {
  // In a complex column, a semicolon may well stand between items.
  if (columns.length < 2 || !columns.every(({ type }) => isPrimitive(type))) return undefined;
  return [';', '\t'].find(
    (separator) =>
      lines.every((line) => line === '' || line.split(separator).length >= columns.length) &&
      hasDecimalCommas(lines, separator),
  );
}

/** Another separator, if the table's leaves most lines short and that one does better. */
function wrongSeparator(
  lines: readonly string[],
  decoder: LineDecoder,
  columnCount: number,
): string | undefined {
  const filled = lines.filter((line) => line !== '');
  const widths = filled.map((line) => decoder.fieldsOf(line).length);
  if (2 * widths.filter((width) => width !== columnCount).length <= filled.length) return undefined;
  const separator =
    columnCount > 1 ? delimiterForWidth(linesToSniff(filled.join('\n')), columnCount) : undefined;
  if (separator === undefined || separator === decoder.separator) return undefined;
  const middle = filled.length >> 1;
  const width = filled[middle]!.split(separator).length;
  // Spaces and colons are common inside values, so they count only when the table's separator is not there at all.
  const isPlausible =
    widths[middle] === 1 || (width === columnCount && separator !== ' ' && separator !== ':');
  return isPlausible ? separator : undefined;
}

function isQuoted(field: string | null): boolean {
  return field !== null && field.length > 1 && field.startsWith('"') && field.endsWith('"');
}

/** The lines, if a column is in quotes on every one of them. */
function quotedValues(rows: readonly Fields[], columns: readonly Field[]): boolean {
  const whole = rows.filter((fields) => fields.length === columns.length);
  return (
    columns.length > 1 &&
    whole.length > 0 &&
    columns.some((_, i) => whole.every((fields) => isQuoted(fields[i]!)))
  );
}

/** Whether a space follows every separator. */
function isSpacedOut(rows: readonly Fields[]): boolean {
  return (
    rows.length > 1 &&
    rows.every((fields) => fields.length > 1 && fields.slice(1).every((field) => field?.startsWith(' ')))
  );
}

function examineLines(lines: readonly string[], columns: readonly Field[], decoder: LineDecoder): Finding[] {
  const finding = (kind: FindingKind, row: number, detail?: string, count = 1): Finding[] => [
    { kind, count, examples: [{ row, text: lines[row]! }], detail },
  ];
  const separator =
    wrongSeparator(lines, decoder, columns.length) ??
    (decoder.separator === ',' ? separatorAmongDecimalCommas(lines, columns) : undefined);
  if (separator)
    return finding(
      'wrong-separator',
      lines.findIndex((line) => line.includes(separator)),
      separator,
    );
  const rows = lines.map((line) => decoder.fieldsOf(line));
  const header = countHeaderLines(rows, columns);
  const findings = header > 0 ? finding('header', header - 1, undefined, header) : [];
  findings.push(...(decoder.examineColumns?.(rows.map((fields, row) => (row < header ? [] : fields))) ?? []));
  if (decoder.readsQuotes) return findings;
  const data = rows.slice(header);
  if (isSpacedOut(data)) return [...findings, ...finding('spaced-separator', header, decoder.separator)];
  return quotedValues(data, columns)
    ? [...findings, ...finding('quoted-values', header, decoder.separator)]
    : findings;
}

/**
 * What a file's first rows, and the last header line that was skipped, show to be wrong with the whole of it.
 * It costs the same for a file of any size.
 */
export function examineHead(
  bytes: Uint8Array,
  header: Uint8Array | undefined,
  columns: readonly Field[],
  decoder: LineDecoder,
): Finding[] {
  const binary = describeBinary(bytes) ?? (header && describeBinary(header));
  if (binary) return [{ kind: 'not-text', count: 1, examples: [], detail: binary }];
  if (!decoder.separator) return [];
  const lines = headLines(bytes);
  if (columns.length > 1 && JSON_START.test(lines.join('')))
    return [{ kind: 'not-text', count: 1, examples: [], detail: JSON_TEXT }];
  const findings = examineLines(lines, columns, decoder);
  const [names] = header ? headLines(header) : [];
  const rows = (): Fields[] => lines.map((line) => decoder.fieldsOf(line));
  if (names !== undefined && isSkippedRow(decoder.fieldsOf(names), rows(), columns))
    findings.push({ kind: 'skipped-row', count: 1, examples: [{ row: -1, text: names }] });
  const misplaced = names === undefined ? undefined : misplacedColumn(decoder.fieldsOf(names), columns);
  if (misplaced === undefined) return findings;
  return [
    ...findings,
    {
      kind: 'column-order',
      count: 1,
      examples: [{ row: -1, text: names! }],
      detail: columns[misplaced]!.name,
    },
  ];
}
