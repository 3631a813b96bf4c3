import { decodeText } from '../../columns/byte-ranges.ts';
import { type Finding, type FindingKind, findingsAt } from '../finding.ts';
import type { FieldTable } from '../text/cut-lines.ts';
import type { CutRecords } from './column-decoders.ts';
import type { Dialect } from './dialect.ts';

const QUOTE = 0x22;

/** Whether a quoted value was cut in two, by a separator or by the end of a line. */
function quoteTrouble(table: FieldTable, row: number, separatorLength: number): FindingKind | undefined {
  const { bytes, firstFields, fieldEnds } = table;
  let start = table.starts[row]!;
  let isOpen = false;
  let trouble: FindingKind | undefined;
  for (let field = firstFields[row]!; field < firstFields[row + 1]!; field++) {
    const end = fieldEnds[field]!;
    const opens = end > start && bytes[start] === QUOTE;
    const closes = end > start && bytes[end - 1] === QUOTE;
    if ((opens || closes) && hasOddQuotes(bytes, start, end)) {
      if (isOpen && closes) trouble = 'quoted-separator';
      // A lone closing quote after a digit is more likely to mean inches.
      else if (!opens && field === firstFields[row] && !/\d/.test(decodeText(bytes, end - 2, end)))
        return 'quoted-line-break';
      isOpen = !isOpen && opens;
    }
    start = end + separatorLength;
  }
  return isOpen ? 'quoted-line-break' : trouble;
}

/** Whether a line has nothing but separators, as an empty row of a spreadsheet does. */
export function isBlank({ starts, firstFields, fieldEnds }: FieldTable, row: number): boolean {
  const next = firstFields[row + 1]!;
  const count = next - firstFields[row]!;
  return count === 0 || fieldEnds[next - 1]! - starts[row]! < count;
}

function classify(
  table: FieldTable,
  row: number,
  expected: number,
  separatorLength: number,
): FindingKind | undefined {
  const first = table.firstFields[row]!;
  const count = table.firstFields[row + 1]! - first;
  if (isBlank(table, row)) return 'blank-line';
  const trouble = quoteTrouble(table, row, separatorLength);
  if (trouble || count < expected) return trouble ?? 'too-few-fields';
  // Many programs end each line with a separator, and nothing is lost with the empty fields after it.
  const surplus = table.fieldEnds[first + count - 1]! - table.fieldEnds[first + expected - 1]!;
  return surplus > (count - expected) * separatorLength ? 'too-many-fields' : undefined;
}

function irregularRows(table: FieldTable, expected: number): number[] {
  const { starts, firstFields, fieldEnds, length } = table;
  const rows: number[] = [];
  const blankLength = expected > 1 ? expected - 1 : -1;
  for (let row = 0; row < length; row++) {
    const next = firstFields[row + 1]!;
    if (next - firstFields[row]! !== expected || fieldEnds[next - 1]! - starts[row]! === blankLength)
      rows.push(row);
  }
  return rows;
}

/** Has `classify` say what is wrong with each line that is blank, or does not have a field for each column. */
export function lineFindings(
  table: FieldTable,
  expected: number,
  classify: (row: number) => FindingKind | undefined,
  lineAt: (row: number) => string,
  separator: string,
): Finding[] {
  const rowsByKind = new Map<FindingKind, number[]>();
  for (const row of irregularRows(table, expected)) {
    const kind = classify(row);
    if (kind && !rowsByKind.get(kind)?.push(row)) rowsByKind.set(kind, [row]);
  }
  return [...rowsByKind].flatMap(([kind, rows]) => findingsAt(kind, rows, lineAt, { detail: separator }));
}

/** For a SerDe that knows nothing of quotes. */
export function findIrregularities(
  table: FieldTable,
  expected: number,
  dialect: Dialect,
): Pick<CutRecords, 'findings' | 'broken'> {
  const { bytes, starts, firstFields, fieldEnds } = table;
  const broken = new Set<number>();
  const classifyRow = (row: number): FindingKind | undefined => {
    if (dialect.lastColumnTakesRest && firstFields[row + 1]! - firstFields[row]! > expected) return undefined;
    const kind = classify(table, row, expected, dialect.fieldSeparator.length);
    if (kind === 'quoted-separator' || kind === 'quoted-line-break') broken.add(row);
    return kind;
  };
  const lineAt = (row: number): string =>
    decodeText(bytes, starts[row], fieldEnds[firstFields[row + 1]! - 1]);
  return {
    findings: lineFindings(table, expected, classifyRow, lineAt, decodeText(dialect.fieldSeparator)),
    broken,
  };
}

function hasOddQuotes(bytes: Uint8Array, start: number, end: number): boolean {
  let isOdd = false;
  for (let at = start; at < end; at++) if (bytes[at] === QUOTE) isOdd = !isOdd;
  return isOdd;
}
