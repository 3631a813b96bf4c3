import type { Findings } from '../findings.ts';
import { shown } from '../refusal.ts';
import { isMissing, isValue } from '../values/text-profile.ts';
import type { Row } from './source.ts';

/** Where a table starts among the first rows of a file. */
interface TableTop {
  /** Absent if the table has no header. */
  readonly headings?: readonly string[];
  /** The position of the first row of data. */
  readonly start: number;
}

const MAX_TITLE_ROWS = 30;
const MAX_DETAIL_ROWS = 5;
const MAX_EXTRA_HEADERS = 3;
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

/** A lone piece of text, or a comment. In a table of two columns, an empty corner makes a lone cell a header. */
function isTitle(row: Row, first: Row): boolean {
  const [text, ...more] = filledCells(row);
  if (text!.startsWith('# ') && row.cells.length !== first.cells.length) return true;
  return more.length === 0 && isLabel(text!) && (filledCells(first).length > 2 || !row.cells[1]?.trim());
}

/** Whether the table could start at this row, with only titles, comments or details such as `By, Ann` above it. */
function couldStartTable(rows: readonly Row[], at: number): boolean {
  const cells = filledCells(rows[at]!);
  const width = cells.length;
  if (at === 0 || width < 2) return false;
  const above = rows.slice(0, at);
  const widest = Math.max(...above.map((row) => filledCells(row).length));
  const overValues = cellsOverValues(rows, at);
  const isSetApart =
    hasGapAbove(rows, at) &&
    (cells.every(isLabel) || (isLabel(cells[0]!) && isTimeline(cells.filter(isDatum))));
  const isHeader = 2 * cells.filter(isLabel).length > width && overValues.some(isLabel);
  // Right above data, a lone cell with all its delimiters is a row whose other values are missing.
  const mayBeData =
    !isHeader && !hasGapAbove(rows, at) && above.at(-1)!.cells.length === rows[at]!.cells.length;
  if (above.every((row) => isTitle(row, rows[at]!))) return !mayBeData || (cells.every(isLabel) && width > 2);
  if (!isHeader) return isSetApart && 2 * widest <= width;
  return widest < width || (isSetApart && widest === 2 && at <= MAX_DETAIL_ROWS);
}

function firstTableRow(rows: readonly Row[]): number {
  const start = rows.slice(0, MAX_TITLE_ROWS).findLastIndex((_, at) => couldStartTable(rows, at));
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
  const next = cellsOverValues(rows, Math.min(at + 1, rows.length - 1));
  const isSparse = filledCells(row).length < row.cells.length / 2;
  const isOverTimeline = isTimeline(data) && !isTimeline(next) && filledCells(row).some(isLabel);
  if (isOverTimeline || (labels > 0 && !looksLikeRowsBelow(rows, at))) {
    findings.ask(`The first row, ${shownRow(row, findings)}, could be names or data.`, [
      { label: 'It is the header', options: { header: true } },
      { label: 'It is data', options: { header: false } },
    ]);
    return true;
  }
  if (data.length > 0 || (at === rows.length - 1 && filledCells(row).some(isDatum))) return false;
  const header = !isSparse && !looksLikeRowsBelow(rows, at);
  findings.note(
    'header-guessed',
    `It is a guess that ${shownRow(row, findings)} is ${header ? 'the header' : 'data'}: no column of numbers or dates tells.`,
    { label: header ? 'It is data' : 'It is the header', options: { header: !header } },
  );
  return header;
}

/** Units, or the lower half of a header: words where every later row has values. */
function isSecondHeader(rows: readonly Row[], at: number): boolean {
  if (at + 1 >= rows.length) return false;
  const { cells } = rows[at]!;
  const overValues = cellsOverValues(rows, at);
  const isSparse = filledCells(rows[at]!).filter((cell) => !isMissing(cell)).length === overValues.length;
  // A survey's choices stand below a question that spans them.
  const fillsGaps =
    cells[0] === '' && cells.some((cell, column) => cell && rows[at - 1]!.cells[column] === '');
  const isWords = overValues.every(
    (cell) => isLabel(cell) && (!/\d\d/.test(cell) || /\p{L}{2} \p{L}{2}|^\{"/u.test(cell)),
  );
  return isWords && overValues.length > (isSparse || fillsGaps ? 0 : 1);
}

/** A survey's export has the wording of its questions below the header, and may have their ids below that. */
function countSecondHeaders(rows: readonly Row[], at: number): number {
  let count = 0;
  while (count < MAX_EXTRA_HEADERS && isSecondHeader(rows, at + count)) count++;
  return count;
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
  // The spaces are the layout's, as in `a, b, c`.
  if (first.cells[1] && first.cells.slice(1).every((cell) => /^( |$)/.test(cell)))
    findings.settle({ trim: true });
  if (!header) return { start: at };
  const second = rows[at + 1];
  let { secondRow = 'data' } = options;
  const extra = countSecondHeaders(rows, at + 1);
  if (options.secondRow === undefined && extra > 0) {
    secondRow = 'skip';
    findings.ask(
      `Below the header, ${shownRow(second!, findings)} ${extra > 1 ? `and ${extra - 1} more look` : 'looks'} like units or more names, not data.`,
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
  return { headings, start: at + 1 + (secondRow === 'data' ? 0 : Math.max(extra, 1)) };
}
