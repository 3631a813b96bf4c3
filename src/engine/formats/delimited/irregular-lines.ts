import { decodeText } from '../../columns/byte-ranges.ts';
import { type Finding, type FindingKind, findingsAt } from '../finding.ts';
import type { FieldTable } from '../text/lines.ts';

const QUOTE = 0x22;

export interface Irregularities {
  readonly findings: Finding[];
  /** Rows that quotes have broken, so that their fields cannot be expected to fit. */
  readonly broken: ReadonlySet<number>;
}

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
    if ((opens || closes) && bytes.subarray(start, end).filter((byte) => byte === QUOTE).length % 2 === 1) {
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

function classify(
  table: FieldTable,
  row: number,
  expected: number,
  separatorLength: number,
): FindingKind | undefined {
  const first = table.firstFields[row]!;
  const count = table.firstFields[row + 1]! - first;
  if (count === 1 && table.fieldEnds[first] === table.starts[row]) return 'blank-line';
  const trouble = quoteTrouble(table, row, separatorLength);
  if (trouble || count < expected) return trouble ?? 'too-few-fields';
  // Many programs end each line with a separator, and nothing is lost with the empty fields after it.
  const surplus = table.fieldEnds[first + count - 1]! - table.fieldEnds[first + expected - 1]!;
  return surplus > (count - expected) * separatorLength ? 'too-many-fields' : undefined;
}

function irregularRows({ firstFields, length }: FieldTable, expected: number, allowsMore: boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) {
    const count = firstFields[row + 1]! - firstFields[row]!;
    if (count < expected || (count > expected && !allowsMore)) rows.push(row);
  }
  return rows;
}

/** Looks closer at the lines that do not have a field for each column. */
export function findIrregularities(
  table: FieldTable,
  expected: number,
  separatorLength: number,
  allowsMore: boolean,
): Irregularities {
  const rowsByKind = new Map<FindingKind, number[]>();
  for (const row of irregularRows(table, expected, allowsMore)) {
    const kind = classify(table, row, expected, separatorLength);
    if (kind && !rowsByKind.get(kind)?.push(row)) rowsByKind.set(kind, [row]);
  }
  const lineAt = (row: number): string =>
    decodeText(table.bytes, table.starts[row], table.fieldEnds[table.firstFields[row + 1]! - 1]);
  return {
    findings: [...rowsByKind].flatMap(([kind, rows]) => findingsAt(kind, rows, lineAt)),
    broken: new Set([
      ...(rowsByKind.get('quoted-separator') ?? []),
      ...(rowsByKind.get('quoted-line-break') ?? []),
    ]),
  };
}
