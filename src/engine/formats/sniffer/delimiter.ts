/** What separates the fields of a text file, judged from its first lines. */

import { valueColumns } from './header.ts';

const DELIMITERS = ['\t', '\x01', '::', ',', ';', '|'];
/** Values often hold these, so only a table's number of columns can show that one separates fields. */
const RARE_DELIMITERS = [':', '~', '^', '#', '$', ' '];

/** Stands for a whole quoted field, whose delimiters and line breaks are text. */
const QUOTED = '\ufffc';
const LEAST_FIT = 0.4;
/** A delimiter that cuts this share of the lines into equally many fields may be the true one. */
const LEAST_EVENNESS = 0.8;
const NUMBER_WITH_COMMAS =
  /^["\s]*[-+(]?\p{Sc}?[\d.\s]*\d(?:,\d+|(?:,\d{3})+(?:\.\d+)?)\s*[\p{Sc}%)]?["\s]*$/u;

/** Some lines, as one delimiter cuts them. */
export interface Cut {
  readonly delimiter: string;
  readonly rows: readonly (readonly string[])[];
  /** The commonest number of fields among the lines that are cut at all, or else 1. */
  readonly width: number;
  /** The share of the lines that have that width. */
  readonly evenness: number;
  /** From 0 to 1: the mean of that share and of the share of lines that are cut at all. */
  readonly fit: number;
}

/** The lines of a text, without empty ones, code fences and `#` comments, and with each quoted field masked. */
export function linesToSniff(text: string, quote = '"'): string[] {
  const mark = `\\u{${(quote.codePointAt(0) ?? 0).toString(16)}}`;
  const quoted = new RegExp(String.raw`(?<=^|[\s\x01,;|:~^])(?:${mark}[^${mark}]*${mark})+`, 'gu');
  const lines = text
    .replace(quoted, QUOTED)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== '' && !line.startsWith('```'));
  const uncommented = lines.filter((line) => !line.startsWith('#'));
  return uncommented.length > 0 ? uncommented : lines;
}

export function cutAt(delimiter: string, lines: readonly string[]): Cut {
  const rows = lines.map((line) => line.split(delimiter));
  const widths = rows.map(({ length }) => length).filter((width) => width > 1);
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [1, 0];
  const share = (some: number): number => some / lines.length || 0;
  return { delimiter, rows, width, evenness: share(count), fit: share(count + widths.length) / 2 };
}

/** Whether every comma stands inside a number, as in `2,5`, once the lines are cut at the delimiter. */
export function hasDecimalCommas(lines: readonly string[], delimiter: string): boolean {
  const fields = lines.flatMap((line) => line.split(delimiter)).filter((field) => field.includes(','));
  return fields.length > 0 && fields.every((field) => NUMBER_WITH_COMMAS.test(field));
}

function hasWholeQuotes({ rows }: Cut): boolean {
  return rows.flat().every((field) => !field.includes(QUOTED) || field.trim() === QUOTED);
}

/** Whether the lines show that one delimiter is only text within the fields that another one makes. */
function isInside(inner: Cut, outer: Cut, lines: readonly string[]): boolean {
  if (hasWholeQuotes(inner) !== hasWholeQuotes(outer)) return hasWholeQuotes(outer);
  if (outer.delimiter === '\x01') return true;
  if (inner.delimiter !== ',') return false;
  // `7,90;85` may as well be an id and a list, so a number with a comma must stand further on too.
  const isFurtherOn = outer.rows.some((fields) => fields.slice(1).join('').includes(','));
  const hasValues = ({ rows, width }: Cut): boolean => valueColumns(rows, width).length > 0;
  const isProse =
    !lines.some((line) => /,(?! \p{L})/u.test(line)) &&
    (outer.delimiter === '\t' || (hasValues(outer) && !hasValues(inner)));
  return isProse || (isFurtherOn && hasDecimalCommas(lines, outer.delimiter));
}

/** The cuts that the lines allow, the likeliest first: none for a single column, and several if they leave doubt. */
export function sniffDelimiter(lines: readonly string[]): Cut[] {
  const cuts = DELIMITERS.map((delimiter) => cutAt(delimiter, lines)).sort((a, b) => b.fit - a.fit);
  const best = cuts[0]!;
  if (best.fit < LEAST_FIT) return [];
  // A heading over numbers such as `1,5`.
  if (best.delimiter === ',' && best.rows[0]!.length === 1 && hasDecimalCommas(lines, '\n')) return [];
  const isRival = ({ rows, evenness }: Cut): boolean =>
    evenness >= LEAST_EVENNESS * best.evenness &&
    best.rows.every((fields, line) => fields.length === 1 || rows[line]!.length > 1);
  const rivals = cuts.filter(isRival);
  const left = rivals.filter((cut) => !rivals.some((other) => other !== cut && isInside(cut, other, lines)));
  return left.length > 0 ? left : rivals;
}

/** The delimiter that cuts most lines into a table's number of columns, or else into equally many fields. */
export function delimiterForWidth(lines: readonly string[], columnCount: number): string | undefined {
  const isEven = ({ evenness }: Cut): boolean => evenness > 0.5;
  const likely = sniffDelimiter(lines).filter(isEven);
  const others = [...DELIMITERS, ...RARE_DELIMITERS]
    .map((delimiter) => cutAt(delimiter, lines))
    .filter(isEven);
  return ([...likely, ...others].find(({ width }) => width === columnCount) ?? likely[0])?.delimiter;
}
