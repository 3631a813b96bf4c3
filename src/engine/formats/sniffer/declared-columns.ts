/** What the first lines of a file show, where a table says which columns to expect. */

import { type Field, isNumeric } from '../../types/type.ts';
import { type Fields, isName, isValue } from './fields.ts';
import { sniffHeader, valueColumns } from './header.ts';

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
  const sampled = rows.length > 3 && columns.length > 1 ? valueColumns(rows.slice(-3), columns.length) : [];
  return [...columns.keys()].filter((i) => {
    const { type } = columns[i]!;
    const isDeclared = isNumeric(type) || type.kind === 'date' || type.kind === 'timestamp';
    return isDeclared || sampled.includes(i);
  });
}

/** How many of a file's first lines stand above the data: titles, empty lines and the names of the columns. */
export function countHeaderLines(rows: readonly Fields[], columns: readonly Field[]): number {
  const numbers = numberColumns(rows, columns);
  const [first = [], ...rest] = rows;
  // Where all columns are text and the table has its own names for them, only the lines below can tell.
  const isAllText = numbers.length === 0 && columns.length > 1 && first.length === columns.length;
  if (isAllText && rest.length > 1 && sniffHeader(first, rest) === 'header') return 1;
  const width = Math.min(columns.length, rows.at(-1)?.length ?? 0);
  const firstData = rows.findIndex(
    (fields) => fields.length >= width && numbers.some((i) => isValue(fields[i])),
  );
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  // The pieces of a value with a line break in it are short too, and each has one of its quotes.
  const isBroken = above.some((fields) => fields.join('').split('"').length % 2 === 0);
  const isTitle = (fields: Fields): boolean =>
    columns.length > 1 &&
    fields.length < width &&
    isName(fields[0]) &&
    !numbers.some((i) => isValue(fields[i]));
  const isHeader = (fields: Fields): boolean =>
    namesColumns(fields, columns) ||
    (firstData >= 0 && !isBroken && (isTitle(fields) || numbers.every((i) => isName(fields[i]))));
  return above.findLastIndex(isHeader) + 1;
}

/** Whether a line that is skipped as a header has a value in each column that holds numbers or dates, as the rows do. */
export function isSkippedRow(skipped: Fields, rows: readonly Fields[], columns: readonly Field[]): boolean {
  const numbers = numberColumns(rows, columns);
  return (
    numbers.length > 0 && numbers.every((i) => isValue(skipped[i])) && sniffHeader(skipped, rows) === 'data'
  );
}

/** The first column that a header has in another place. Most columns must be named in it. */
export function misplacedColumn(header: Fields, columns: readonly Field[]): number | undefined {
  const names = header.map(simplify);
  const places = columns.map(({ name }) => names.indexOf(simplify(name)));
  if (2 * places.filter((place) => place >= 0).length <= columns.length) return undefined;
  const misplaced = places.findIndex((place, i) => place >= 0 && names[i] !== names[place]);
  return misplaced < 0 ? undefined : misplaced;
}
