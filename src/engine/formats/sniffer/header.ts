/** Whether a row names the columns, judged from the rows below it. */

import { type Fields, isName, isText, isValue, kindOf } from './fields.ts';

export type RowRole = 'header' | 'data';

/** Up to this many rows of units or further names may lie between a header and its data. */
export const MAX_SUBHEADERS = 3;
const LEAST_VALUE_SHARE = 0.9;
/** Words that name a column, and are hardly ever a value. */
const USUAL_NAME =
  /^(?:(?:.+[ _.]|first|last|sur|user)?(?:name|id)|(?:col|column|field) ?_?\d+|address|category|city|code|country|date|department|description|e-?mail|gender|key|label|phone|product|region|state|status|text|title|type|url|value)$/i;
const YEAR = /^(?:19|20)\d\d$/;

/** The cells of each column that are not missing, from the first row that has a value on. */
function columnsOf(rows: readonly Fields[], width: number): string[][] {
  const start = rows.slice(0, MAX_SUBHEADERS + 1).findIndex((fields) => fields.some(isValue));
  const body = rows.slice(Math.max(start, 0));
  return Array.from({ length: width }, (_, at) =>
    body.map((fields) => fields[at]?.trim() ?? '').filter((cell) => kindOf(cell) !== 'missing'),
  );
}

function isUsualName(cell: string): boolean {
  return USUAL_NAME.test(cell.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
}

function holdsValues(column: readonly string[]): boolean {
  return column.length > 0 && column.filter(isValue).length >= LEAST_VALUE_SHARE * column.length;
}

/** The positions of the columns that hold numbers, dates or truth values. */
export function valueColumns(rows: readonly Fields[], width: number): number[] {
  return columnsOf(rows, width).flatMap((column, at) => (holdsValues(column) ? [at] : []));
}

/** `AB-12` and `XY-907` have the same pattern. */
function patternOf(text: string): string {
  return text.replace(/[\p{L} .]+/gu, 'a').replace(/\d+/g, '9');
}

/** 0, 1, 2 or 1, 2, 3, as programs number rows and columns. */
function isCounting(cells: readonly string[]): boolean {
  return [0, 1].some((from) => cells.length > 0 && cells.every((cell, at) => cell === String(from + at)));
}

function roleOverValues(cell: string, column: readonly string[]): RowRole | undefined {
  const kind = kindOf(cell);
  if (kind === 'text') return isName(cell) ? 'header' : undefined;
  if (kind === 'date' && column.every((other) => kindOf(other) === 'number')) return 'header';
  return YEAR.test(cell) && !column.some((other) => YEAR.test(other)) ? undefined : 'data';
}

function roleOverText(cell: string, column: readonly string[], isLowerCaseRow: boolean): RowRole | undefined {
  if (isValue(cell)) return 'data';
  if (isUsualName(cell) && !column.some(isUsualName)) return 'header';
  const [pattern = '', ...others] = new Set(column.map(patternOf));
  if (others.length === 0 && /[9@]/.test(pattern)) {
    if (patternOf(cell) === pattern) return 'data';
    if (column.length > 2 && isText(cell) && !/[\d@]/.test(cell)) return 'header';
  }
  const isCapitalised = column.length > 1 && column.every((other) => /^\p{Lu}/u.test(other));
  return isLowerCaseRow && isCapitalised ? 'header' : undefined;
}

/** Nothing if the rows prove neither, as with `Ann,Oslo` over `Bo,Rome`. Each column gives its own evidence. */
export function sniffHeader(row: Fields, rest: readonly Fields[]): RowRole | undefined {
  const cells = row.map((cell) => cell?.trim() ?? '');
  const below = rest.filter((fields) => fields.join() !== row.join());
  const columns = columnsOf(below, cells.length);
  const isLowerCaseRow = cells.length > 1 && cells.every((cell) => /^(?:\p{Ll}[\p{Ll}\d_]*)?$/u.test(cell));
  const numbersIn = (fields: Fields = []): string[] => fields.filter(isValue) as string[];
  const numbers = numbersIn(cells);
  const mayNumberColumns =
    isCounting(numbers) &&
    (numbers[0] === '0' ? numbers.length > 1 : numbers.length > 2 && cells.some(isText)) &&
    !isCounting(numbersIn(below[0]));
  const roles = cells.map((cell, at) => {
    const column = columns[at]!;
    // pandas and R leave the name of their row numbers empty.
    if (cell === '') return at === 0 && isCounting(column) ? 'header' : undefined;
    if (mayNumberColumns && isValue(cell)) return undefined;
    if (column.includes(cell)) return 'data';
    return holdsValues(column) ? roleOverValues(cell, column) : roleOverText(cell, column, isLowerCaseRow);
  });
  const count = (role: RowRole): number => roles.filter((each) => each === role).length;
  if (count('header') > 0) return count('header') > 2 * count('data') ? 'header' : undefined;
  const gaps = cells.filter((cell, at) => cell === '' && columns[at]!.length > 0).length;
  return count('data') > 0 || 2 * gaps > cells.length ? 'data' : undefined;
}
