import { type Field, isNumeric } from '../../types/type.ts';

/** One line, as the table's SerDe cuts it. */
export type Fields = readonly (string | null)[];

const NUMBER_OR_DATE = /^\s*["']?[-+(]?[$€£]?\.?\d/;

/** What people and programs write where they have no value. */
export const MISSING_VALUE =
  /^\s*(\\N|null|nil|none|nan|#?n\/?a|unknown|missing|[-?.]|--|#[a-z/0]+[!?])\s*$/i;

function simplify(name: string | null | undefined): string {
  return (name ?? '').toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

function isNumberOrDate(field: string | null | undefined): boolean {
  return NUMBER_OR_DATE.test(field ?? '');
}

function isLabel(field: string | null | undefined): boolean {
  return /\p{L}/u.test(field ?? '') && !MISSING_VALUE.test(field!) && !isNumberOrDate(field);
}

function namesColumns(fields: Fields, columns: readonly Field[]): boolean {
  const matches = columns.filter(({ name }, i) => simplify(name) === simplify(fields[i])).length;
  // A name of one letter is as likely to be a value.
  return 2 * matches > columns.length && columns.some(({ name }) => name.length > 1);
}

/** The columns that should hold numbers or dates, by their type or by what the last sampled lines hold. */
function numberColumns(rows: readonly Fields[], columns: readonly Field[]): number[] {
  const last = rows.length > 3 && columns.length > 1 ? rows.slice(-3) : [];
  return [...columns.keys()].filter((i) => {
    const { type } = columns[i]!;
    const isDeclared = isNumeric(type) || type.kind === 'date' || type.kind === 'timestamp';
    return isDeclared || (last.length > 0 && last.every((fields) => isNumberOrDate(fields[i])));
  });
}

/** How many of a file's first lines stand above the data: titles, empty lines and the names of the columns. */
export function countHeaderLines(rows: readonly Fields[], columns: readonly Field[]): number {
  const numbers = numberColumns(rows, columns);
  const width = Math.min(columns.length, rows.at(-1)?.length ?? 0);
  const firstData = rows.findIndex(
    (fields) => fields.length >= width && numbers.some((i) => isNumberOrDate(fields[i])),
  );
  const above = firstData < 0 ? rows : rows.slice(0, firstData);
  // The pieces of a value with a line break in it are short too, and each has one of its quotes.
  const isBroken = above.some((fields) => fields.join('').split('"').length % 2 === 0);
  const isTitle = (fields: Fields): boolean =>
    columns.length > 1 &&
    fields.length < width &&
    isLabel(fields[0]) &&
    !numbers.some((i) => isNumberOrDate(fields[i]));
  const isHeader = (fields: Fields): boolean =>
    namesColumns(fields, columns) ||
    (firstData >= 0 && !isBroken && (isTitle(fields) || numbers.every((i) => isLabel(fields[i]))));
  return above.findLastIndex(isHeader) + 1;
}

/** The first column that a header has in another place. Most columns must be named in it. */
export function misplacedColumn(header: Fields, columns: readonly Field[]): number | undefined {
  const names = header.map(simplify);
  const places = columns.map(({ name }) => names.indexOf(simplify(name)));
  if (2 * places.filter((place) => place >= 0).length <= columns.length) return undefined;
  const misplaced = places.findIndex((place, i) => place >= 0 && names[i] !== names[place]);
  return misplaced < 0 ? undefined : misplaced;
}
