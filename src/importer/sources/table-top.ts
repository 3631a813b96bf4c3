import type { Findings } from '../findings.ts';
import { shown } from '../refusal.ts';
import { isMissing, isValue } from '../values/text-profile.ts';
import type { Row } from './source.ts';

/** Where a table starts among the first rows of a file. */
export interface TableTop {
  /** Absent if the table has no header. */
  readonly headings?: readonly string[];
  /** The position of the first row of data. */
  readonly start: number;
}

const MAX_TITLE_ROWS = 30;
const EVIDENCE_ROWS = 20;
const CODE_FENCE = /^```\w*$/;

export function filledCells({ cells }: Row): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}

export function shownRow(row: Row, findings: Findings): string {
  return `${findings.place(row.line)} (${shown(filledCells(row).join(', '))})`;
}

/** Whether an empty row lies between this one and the one before. */
export function hasGapAbove(rows: readonly Row[], at: number): boolean {
  const { line, cells } = rows[at - 1]!;
  return rows[at]!.line > line + cells.join('').split('\n').length;
}

export function isCodeFence(row: Row): boolean {
  return CODE_FENCE.test(filledCells(row).join());
}

/** Digits and punctuation, as in a code, a time or an amount, count as a value too. */
function isDatum(text: string): boolean {
  return /^[^\p{L}]*\d[^\p{L}]*$/u.test(text) || isValue(text);
}

export function isLabel(text: string): boolean {
  return !isMissing(text) && !isDatum(text);
}

function cellsBelow(rows: readonly Row[], at: number, column: number): string[] {
  const cells = rows.slice(at + 1, at + 1 + EVIDENCE_ROWS).map((row) => row.cells[column]?.trim() ?? '');
  return cells.filter((cell) => !isMissing(cell));
}

/** What a row has in those columns that hold mostly values further down. */
function cellsOverValues(rows: readonly Row[], at: number): string[] {
  return rows[at]!.cells.map((cell) => cell.trim()).filter((cell, column) => {
    const below = cellsBelow(rows, at, column);
    return !isMissing(cell) && 2 * below.filter(isDatum).length > below.length;
  });
}

/** The first row of the table: the last one near the top that has only titles, comments or details above it. */
function firstTableRow(rows: readonly Row[]): number {
  const top = rows.slice(0, MAX_TITLE_ROWS);
  const filled = top.map((row) => filledCells(row));
  const start = top.findLastIndex((row, at) => {
    const width = filled[at]!.length;
    if (at === 0 || width < 2) return false;
    const isTitle = (cells: string[], above: number): boolean =>
      (cells.length === 1 && isLabel(cells[0]!) && (width > 2 || !top[above]!.cells[1]?.trim())) ||
      (cells[0]!.startsWith('# ') && top[above]!.cells.length !== row.cells.length);
    const above = filled.slice(0, at);
    if (above.every(isTitle)) return true;
    const overValues = cellsOverValues(rows, at);
    const isHeader = filled[at]!.filter(isLabel).length * 2 > width && overValues.some(isLabel);
    const isSetApart = hasGapAbove(top, at);
    if (!isHeader)
      return isSetApart && filled[at]!.every(isLabel) && above.every((cells) => 2 * cells.length <= width);
    return above.every(
      ({ length }) =>
        length < width || (isSetApart && length === 2 && width === 2 && overValues.every(isLabel) && at < 6),
    );
  });
  return start < 0 ? Number(isCodeFence(rows[0]!)) : start;
}

/** `AB-12` and `XY-907` have the same pattern. */
function patternOf(text: string): string {
  return text.replace(/[\p{L} .]+/gu, 'a').replace(/\d+/g, '9');
}

function looksLikeRowsBelow(rows: readonly Row[], at: number): boolean {
  return rows[at]!.cells.some((written, column) => {
    const cell = written.trim();
    const below = cellsBelow(rows, at, column);
    const isPatterned =
      /[\d@]/.test(cell) && below.length > 0 && below.every((other) => patternOf(other) === patternOf(cell));
    return isPatterned || below.includes(cell);
  });
}

/** Years or dates that rise from column to column, as over a time series. */
function isTimeline(cells: readonly string[]): boolean {
  return (
    cells.length > 1 &&
    cells.every((cell, at) => /^(19|20)\d\d(-|$)/.test(cell) && cell > (cells[at - 1] ?? ''))
  );
}

function hasHeader(rows: readonly Row[], at: number, findings: Findings): boolean {
  const row = rows[at]!;
  const overValues = cellsOverValues(rows, at);
  const labels = overValues.filter(isLabel).length;
  const data = overValues.filter(isDatum);
  if (labels > 0 && labels >= data.length) return true;
  if (
    labels > 0 ||
    (isTimeline(data) &&
      !isTimeline(cellsOverValues(rows, Math.min(at + 1, rows.length - 1))) &&
      filledCells(row).some(isLabel))
  ) {
    findings.ask(`The first row, ${shownRow(row, findings)}, could be names or data.`, [
      { label: 'It is the header', options: { header: true } },
      { label: 'It is data', options: { header: false } },
    ]);
    return true;
  }
  if (data.length > 0 || (at === rows.length - 1 && filledCells(row).some(isDatum))) return false;
  const header = !looksLikeRowsBelow(rows, at);
  findings.note(
    'header-guessed',
    `The columns hold only text, so it is a guess that ${shownRow(row, findings)} is ${header ? 'the header' : 'data'}.`,
    { label: header ? 'It is data' : 'It is the header', options: { header: !header } },
  );
  return header;
}

/** Units, or the lower half of a header: words where every later row has values. */
function isSecondHeader(rows: readonly Row[], at: number): boolean {
  if (at + 1 >= rows.length) return false;
  const overValues = cellsOverValues(rows, at);
  const isSparse = filledCells(rows[at]!).length === overValues.length;
  const isWords = overValues.every((cell) => isLabel(cell) && !/\d\d/.test(cell));
  return isWords && overValues.length > (isSparse ? 0 : 1);
}

/** `rows` are the first rows that are not blank. */
export function findTableTop(rows: readonly Row[], findings: Findings): TableTop {
  const { options } = findings;
  const at = options.skipRows === undefined ? firstTableRow(rows) : 0;
  const first = rows[at];
  if (!first) return { start: at };
  if (rows.slice(0, at).some((row) => !isCodeFence(row))) {
    findings.note(
      'title-rows',
      `The table starts at ${findings.place(first.line)}. What is above it, from ${shownRow(rows[0]!, findings)}, is left out.`,
      {
        label: 'Keep it',
        options: { skipRows: 0 },
      },
    );
  }
  const { header = hasHeader(rows, at, findings) } = options;
  findings.settle({ header, skipRows: options.skipRows ?? first.line - 1 });
  if (!header) return { start: at };
  const second = rows[at + 1];
  let { secondRow = 'data' } = options;
  if (options.secondRow === undefined && isSecondHeader(rows, at + 1)) {
    secondRow = 'skip';
    findings.ask(
      `Below the header, ${shownRow(second!, findings)} looks like units or more names, not data.`,
      [
        { label: 'Leave it out', options: { secondRow: 'skip' } },
        { label: 'Use it as the header', options: { secondRow: 'names' } },
        { label: 'It is data', options: { secondRow: 'data' } },
      ],
    );
  }
  const headings = first.cells.map(
    (cell, column) => (secondRow === 'names' && second?.cells[column]?.trim()) || cell.trim(),
  );
  return { headings, start: at + (secondRow === 'data' ? 1 : 2) };
}
