import Papa from 'papaparse';
import type { Findings } from '../findings.ts';
import { refusal, shown } from '../refusal.ts';
import type { Row } from './source.ts';

interface Dialect {
  readonly delimiter: string;
  readonly quote: string;
  readonly escape: string;
  readonly newline: '\n' | '\r';
}

/** Of two that fit equally well the first wins, since `1,5;2,5` has decimal commas. */
const DELIMITERS = ['\t', '\x01', '::', '; ', ';', ' | ', '|', ', ', ','];
const SEPARATOR_LINE = /^"?sep=(.)"?\r?$/im;
const QUOTED = /"[^"]*"/g;
const SAMPLE_ROWS = 200;
const LEAST_FIT = 0.4;
const MAX_ROW_CHARACTERS = 16 << 20;

function parse(text: string, dialect: Dialect, hasMore: boolean): Papa.ParseResult<string[]> {
  const { delimiter, newline, quote, escape } = dialect;
  const config = { delimiter, newline, quoteChar: quote || '"', escapeChar: escape, fastMode: quote === '' };
  return new Papa.Parser(config).parse(text, 0, hasMore) as Papa.ParseResult<string[]>;
}

/** From 0 to 1: how many rows the dialect cuts at all, and how many cleanly into the commonest number of fields. */
function fitOf(head: string, dialect: Dialect): number {
  const { data, errors } = parse(head, dialect, false);
  const damaged = new Set(errors.map(({ row }) => data[row!]));
  const rows = data.slice(0, SAMPLE_ROWS).filter((cells) => cells.join('').trim() !== '');
  const cut = rows.filter((cells) => cells.length > 1);
  const counts = new Map<number, number>();
  for (const cells of cut)
    if (!damaged.has(cells)) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return (Math.max(0, ...counts.values()) + cut.length) / 2 / rows.length || 0;
}

/** A heading over numbers such as `1,5`. */
function isLoneNumberColumn(lines: readonly string[]): boolean {
  const [heading, ...values] = lines.map((line) => line.trim()).filter(Boolean);
  return (
    values.length > 0 && !heading!.includes(',') && values.every((line) => /^-?[\d.]+(,\d+)?$/.test(line))
  );
}

/** Papa Parse's own guess is misled by title rows and decimal commas. */
function guessDelimiter(head: string, dialect: Omit<Dialect, 'delimiter'>, findings: Findings): string {
  if (isLoneNumberColumn(head.split(dialect.newline, SAMPLE_ROWS))) return ';';
  const unquoted = head.replace(QUOTED, 'q');
  // `, ` is a candidate only if no comma stands without its space.
  const candidates = DELIMITERS.filter((delimiter) => {
    const others = unquoted.replaceAll(delimiter, '');
    return others.length < unquoted.length && !(delimiter.endsWith(' ') && others.includes(delimiter.trim()));
  });
  const fits = candidates.map((delimiter) => fitOf(head, { ...dialect, delimiter }));
  const best = Math.max(...fits);
  if (best >= LEAST_FIT) return candidates[fits.indexOf(best)]!;
  // For one column, any delimiter will do that the file does not contain.
  const absent = [',', ';', '\t'].find((delimiter) => !unquoted.includes(delimiter)) ?? '\x01';
  if (!/(^| )[\d.]+( |$)/m.test(unquoted) || fitOf(head, { ...dialect, delimiter: ' ' }) < 0.98)
    return absent;
  findings.ask('Each line has the same number of words, so spaces may separate its fields.', [
    { label: 'Spaces separate fields', options: { delimiter: ' ' } },
    { label: 'Each line is one value', options: { delimiter: absent } },
  ]);
  return ' ';
}

function dialectOf(head: string, findings: Findings): Dialect {
  const { quote = '"' } = findings.options;
  const newline = head.includes('\r') && !head.replace(QUOTED, '').includes('\n') ? '\r' : '\n';
  const isBackslashed = /\\"[^,;|\t\r\n"]/.test(head) && !/[^\\,;|\t\n]""[^,;|\t\r\n]/.test(head);
  const { escape = isBackslashed ? '\\' : quote } = findings.options;
  const declared = SEPARATOR_LINE.exec(head.split(newline, 1)[0]!)?.[1];
  const { delimiter = declared ?? guessDelimiter(head, { quote, escape, newline }, findings) } =
    findings.options;
  if (Papa.BAD_DELIMITERS.includes(delimiter)) throw refusal(`${shown(delimiter)} cannot be the delimiter`);
  findings.settle({ delimiter, quote, escape });
  return { delimiter, quote, escape, newline };
}

function countOf(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function badQuotes(line: number, fault: string): Error {
  return refusal(
    `line ${line} has a quote that ${fault}`,
    'Mend the line, or set quote to "" (Quote Character: none) if quotes are ordinary text in this file.',
  );
}

/** Cuts text that comes in pieces into rows, and knows the line on which each starts. */
class RowCutter {
  readonly #dialect: Dialect;
  #rest = '';
  #line = 1;
  /** A row that is not finished is tried again only at twice its length. */
  #awaited = 0;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** Without a piece, the text has ended. */
  cut(piece?: string): Row[] {
    const text = (this.#rest += piece ?? this.#dialect.newline);
    if (piece !== undefined && text.length < this.#awaited) return [];
    const { data, errors, meta } = parse(text, this.#dialect, true);
    this.#rest = text.slice(meta.cursor);
    this.#awaited = 2 * this.#rest.length;
    const rows = this.#numbered(data, text.slice(0, meta.cursor));
    const damaged = errors.map(({ row }) => rows[row!]).find(Boolean);
    if (damaged) throw badQuotes(damaged.line, 'closes in the middle of a field');
    if (piece === undefined && this.#rest !== '') throw badQuotes(this.#line, 'is never closed');
    if (this.#rest.length > MAX_ROW_CHARACTERS)
      throw refusal(`the row on line ${this.#line} is longer than 16 MB`, 'Is a quote never closed?');
    return rows;
  }

  #numbered(data: string[][], text: string): Row[] {
    const { newline, quote } = this.#dialect;
    const hasBreaks = countOf(text, newline) > data.length;
    const quotedReturn = `\r${quote}`;
    const lines = quote !== '' && text.includes(quotedReturn) ? text.split(newline) : undefined;
    const firstLine = this.#line;
    return data.map((cells) => {
      const line = this.#line++;
      if (hasBreaks) this.#line += countOf(cells.join(''), newline);
      // Lines are cut at LF alone, so that a file may mix its line ends. A CR is data only inside quotes.
      const last = cells[cells.length - 1]!;
      if (last.endsWith('\r') && !lines?.[this.#line - firstLine - 1]!.trimEnd().endsWith(quotedReturn))
        cells[cells.length - 1] = last.slice(0, -1);
      return { cells, line };
    });
  }
}

export async function* delimitedRows(
  head: string,
  pieces: AsyncIterable<string>,
  findings: Findings,
): AsyncGenerator<Row[]> {
  const dialect = dialectOf(head, findings);
  const cutter = new RowCutter(dialect);
  const isDeclared = SEPARATOR_LINE.test(head.split(dialect.newline, 1)[0]!);
  const kept = (rows: Row[]): Row[] => (isDeclared && rows[0]?.line === 1 ? rows.slice(1) : rows);
  for await (const piece of pieces) yield kept(cutter.cut(piece));
  yield kept(cutter.cut());
}
