import type { Findings } from '../findings.ts';
import { refusal } from '../refusal.ts';
import { Comments } from './comments.ts';
import { type Dialect, dialectOf, parse, SEPARATOR_LINE } from './dialect.ts';
import type { Row } from './source.ts';
import type { FileText } from './text.ts';

const MAX_ROW_CHARACTERS = 16 << 20;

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
  readonly #comments: Comments;
  #isAboveTable = true;
  #rest = '';
  #line = 1;
  /** The length at which an unfinished row is parsed again. It doubles, so that a long row is not quadratic. */
  #awaited = 0;

  constructor(dialect: Dialect, comments: Comments) {
    this.#comments = comments;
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
    return this.#withoutComments(rows, text);
  }

  /** Only the text shows whether `#1` or an empty field stood in quotes, which make it data. */
  #withoutComments(rows: readonly Row[], text: string): Row[] {
    const { mark } = this.#comments;
    let lines: string[] | undefined;
    const isQuoted = ({ line }: Row): boolean =>
      (lines ??= text.split(this.#dialect.newline))[line - rows[0]!.line]![0] === this.#dialect.quote;
    const kept: Row[] = [];
    for (const row of rows) {
      const first = row.cells[0]!;
      if (first === '' && row.cells.length === 1) kept.push({ ...row, isStated: isQuoted(row) });
      else if (mark === '' || !first.startsWith(mark) || isQuoted(row)) {
        kept.push(row);
        this.#isAboveTable &&= row.cells.join('') === '';
      } else if (!this.#comments.takes(row, this.#isAboveTable, kept.at(-1))) kept.push(row);
    }
    return kept;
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
  { head, pieces }: FileText,
  fileName: string,
  findings: Findings,
): AsyncGenerator<Row[]> {
  const { width, ...dialect } = dialectOf(head, fileName, findings);
  const comments = new Comments(width, findings);
  const cutter = new RowCutter(dialect, comments);
  const isDeclared = SEPARATOR_LINE.test(head);
  const kept = (rows: Row[]): Row[] => (isDeclared && rows[0]?.line === 1 ? rows.slice(1) : rows);
  for await (const piece of pieces()) yield kept(cutter.cut(piece));
  yield kept(cutter.cut());
  comments.report();
}
