import { decodeText } from '../../columns/byte-ranges.ts';
import { type Field, isNumeric } from '../../types/type.ts';
import type { Finding, FindingKind } from '../finding.ts';
import type { LineDecoder } from '../row-codec.ts';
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

const SEPARATORS = [',', '\t', ';', '|', '\x01', '::', ':', '~', '^', '#', '$', ' '];

const NUMBER_OR_DATE = /^\s*["']?[-+(]?[$€£]?\.?\d/;
/** What people and programs write where they have no value. */
export const MISSING_VALUE = /^\s*(\\N|null|nil|none|nan|#?n\/?a|unknown|missing|[-?.]|--)\s*$/i;

type Fields = readonly (string | null)[];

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

/** The separator that cuts most lines into as many fields as there are columns, or else into equally many. */
function likelySeparator(lines: readonly string[], columnCount: number): string | undefined {
  const unquoted = lines.map((line) => line.replace(/"[^"]*"/g, ''));
  const mostHave = (separator: string, count: number): boolean =>
    2 * unquoted.filter((line) => line.split(separator).length === count).length > lines.length;
  const typicalCount = (separator: string): number => unquoted[lines.length >> 1]!.split(separator).length;
  return (
    SEPARATORS.find((separator) => mostHave(separator, columnCount)) ??
    SEPARATORS.slice(0, 5).find(
      (separator) => typicalCount(separator) > 1 && mostHave(separator, typicalCount(separator)),
    )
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
  const separator = columnCount > 1 ? likelySeparator(filled, columnCount) : undefined;
  if (separator === undefined || separator === decoder.separator) return undefined;
  const middle = filled.length >> 1;
  const width = filled[middle]!.split(separator).length;
  // Spaces and colons are common inside values, so they count only when the table's separator is not there at all.
  const isPlausible =
    widths[middle] === 1 || (width === columnCount && separator !== ' ' && separator !== ':');
  return isPlausible ? separator : undefined;
}

function simplify(name: string | null | undefined): string {
  return (name ?? '').toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

function namesColumns(fields: Fields, columns: readonly Field[]): boolean {
  const matches = columns.filter(({ name }, i) => simplify(name) === simplify(fields[i])).length;
  // A name of one letter is as likely to be a value.
  return 2 * matches > columns.length && columns.some(({ name }) => name.length > 1);
}

/** The columns that should hold numbers or dates, by their type or by what the last sampled lines hold. */
function numberColumns(rows: readonly Fields[], columns: readonly Field[]): number[] {
  const last = rows.length > 3 && columns.length > 1 ? rows.slice(-3) : [];
  return columns.flatMap(({ type }, i) => {
    const declared = isNumeric(type) || type.kind === 'date' || type.kind === 'timestamp';
    return declared || (last.length > 0 && last.every((fields) => NUMBER_OR_DATE.test(fields[i] ?? '')))
      ? [i]
      : [];
  });
}

/** How many lines stand above the data: titles, empty lines and the names of the columns. */
function countHeaderLines(rows: readonly Fields[], columns: readonly Field[]): number {
  const numbers = numberColumns(rows, columns);
  const firstData = rows.findIndex(
    (fields) =>
      numbers.some((i) => NUMBER_OR_DATE.test(fields[i] ?? '')) && fields.length >= rows.at(-1)!.length,
  );
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  const isLabel = (field: string | null | undefined): boolean =>
    /\p{L}/u.test(field ?? '') && !MISSING_VALUE.test(field!);
  const isTitle = (fields: Fields): boolean =>
    columns.length > 1 && fields.length < rows.at(-1)!.length && isLabel(fields[0]);
  const isHeader = (fields: Fields): boolean =>
    namesColumns(fields, columns) ||
    (firstData >= 0 && (isTitle(fields) || numbers.every((i) => isLabel(fields[i]))));
  return above.findLastIndex(isHeader) + 1;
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

/** What the first lines show to be wrong with a whole file. It costs the same for a file of any size. */
export function examineHead(bytes: Uint8Array, columns: readonly Field[], decoder: LineDecoder): Finding[] {
  const binary = describeBinary(bytes);
  if (binary) return [{ kind: 'not-text', count: 1, examples: [], detail: binary }];
  if (!decoder.separator) return [];
  const lines = headLines(bytes);
  if (columns.length > 1 && /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/.test(lines.join('')))
    return [{ kind: 'not-text', count: 1, examples: [], detail: JSON_TEXT }];
  const finding = (kind: FindingKind, row: number, count = 1, detail?: string): Finding[] => [
    { kind, count, examples: [{ row, text: lines[row]! }], detail },
  ];
  const separator = wrongSeparator(lines, decoder, columns.length);
  if (separator)
    return finding(
      'wrong-separator',
      lines.findIndex((line) => line.includes(separator)),
      1,
      separator,
    );
  const rows = lines.map((line) => decoder.fieldsOf(line));
  const header = countHeaderLines(rows, columns);
  return [
    ...(header > 0 ? finding('header', header - 1, header) : []),
    ...(!decoder.readsQuotes && quotedValues(rows.slice(header), columns)
      ? finding('quoted-values', header, 1, decoder.separator)
      : []),
  ];
}
