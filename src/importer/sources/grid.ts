import { type Chunk, ChunkBuilder } from '../chunk.ts';
import { type Findings, previewOf } from '../findings.ts';
import { shownRow, Tally } from './shown-rows.ts';
import { checkWidth, filledCells, type Row, type Source } from './source.ts';
import { countFooterRows, MAX_FOOTER_ROWS } from './table-end.ts';
import { findTableTop } from './table-top.ts';

const TOP_ROWS = 60;
/** A table of up to this many cells may be a report, so all of it is looked at for totals. */
const REPORT_CELLS = 20_000;
/** What is drawn between the rows of a table in Markdown, or of one that Beeline has printed. */
const RULE = /^[ :+]*---[-:+ ]*$/;
const INNER_SEPARATORS = [
  [/,/, 'commas'],
  [/;/, 'semicolons'],
  [/ {2}/, 'runs of spaces'],
] as const;

/** Old programs end a file with Ctrl-Z. */
function isFilled({ cells, isStated }: Row): boolean {
  return isStated || cells.some((cell) => cell.trim() !== '' && cell !== '\x1a');
}

function isCodeFence(row: Row): boolean {
  return /^```\w*$/.test(filledCells(row).join());
}

function isRule({ cells }: Row): boolean {
  return cells.every((cell) => cell === '' || RULE.test(cell));
}

/** Warns if each line is one value that holds separators, as when a spreadsheet took the file for one column. */
function noteUncutLines(rows: readonly Row[], findings: Findings): void {
  if (rows.length < 2 || rows.some((row) => filledCells(row).length > 1)) return;
  const found = INNER_SEPARATORS.find(([pattern]) =>
    rows.every((row) => pattern.test(filledCells(row)[0] ?? '')),
  );
  if (!found) return;
  findings.note(
    'one-column',
    `Each line is read as one value, though all hold ${found[1]}, as ${shownRow(rows[0]!, findings)} does. If those separate fields, save the file again with a cell for each.`,
  );
}

/** The table among the rows of a text file or a sheet, without the titles above it and the totals below. */
export class GridSource implements Source {
  readonly headings: string[] = [];
  readonly chunks: AsyncIterable<Chunk>;
  readonly #findings: Findings;
  readonly #builder = new ChunkBuilder();
  readonly #short = new Tally();
  readonly #long = new Tally();
  readonly #repeatedHeaders = new Tally();
  #header?: readonly string[];
  /** The header's width, or without one, the first row's. */
  #width = 0;

  constructor(rows: AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>, findings: Findings) {
    this.#findings = findings;
    this.chunks = this.#read(rows);
  }

  async *#read(pieces: AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>): AsyncGenerator<Chunk> {
    const { skipRows = 0, skipFooter = 0 } = this.#findings.options;
    const heldBack = Math.max(MAX_FOOTER_ROWS, skipFooter) + 1;
    let waiting: Row[] = [];
    let hasStarted = false;
    for await (const piece of pieces) {
      const isDrawn = this.#findings.options.delimiter?.includes('|');
      for (const row of piece) {
        if (row.line > skipRows && isFilled(row) && !(isDrawn && isRule(row))) waiting.push(row);
      }
      const mayBeReport =
        waiting.length < TOP_ROWS || waiting.length * waiting.at(-1)!.cells.length < REPORT_CELLS;
      if (!hasStarted && mayBeReport) continue;
      if (!hasStarted) waiting = this.#start(waiting);
      hasStarted = true;
      for (const row of waiting.splice(0, waiting.length - heldBack)) this.#add(row);
      yield* this.#builder.take();
    }
    if (!hasStarted && waiting.length > 0) waiting = this.#start(waiting);
    for (const row of this.#withoutFooter(waiting)) this.#add(row);
    this.#builder.end();
    yield* this.#builder.take();
    this.#report();
  }

  #start(first: readonly Row[]): Row[] {
    const rows = first.length > 1 && isCodeFence(first[0]!) ? first.slice(1) : first;
    checkWidth(Math.max(...rows.slice(0, TOP_ROWS).map(({ cells }) => cells.length)), 'the top of the file');
    const { headings, start } = findTableTop(rows.slice(0, TOP_ROWS), this.#findings);
    this.#header = headings;
    this.#width = (headings ?? rows[start]?.cells ?? []).length;
    this.headings.push(...(headings ?? []));
    if (this.#findings.options.format === 'CSV') noteUncutLines(rows.slice(0, TOP_ROWS), this.#findings);
    return rows.slice(start);
  }

  #add(row: Row): void {
    let { cells, values } = row;
    const header = this.#header;
    if (cells.length < this.#width) this.#short.add(row);
    else if (cells.length > this.#width) {
      checkWidth(cells.length, this.#findings.place(row.line));
      if (cells.slice(this.#width).join('').trim() === '') {
        cells = cells.slice(0, this.#width);
        values = values?.slice(0, this.#width);
      } else {
        this.#long.add(row);
        if (this.#findings.options.longRows === 'skip') return;
      }
    }
    if (
      header &&
      cells[0] === header[0] &&
      header.length > 1 &&
      header.every((name, at) => cells[at] === name)
    )
      return this.#repeatedHeaders.add(row);
    this.#builder.add(values ?? cells, row.line);
  }

  #withoutFooter(last: readonly Row[]): readonly Row[] {
    const rows = last.length > 0 && isCodeFence(last.at(-1)!) ? last.slice(0, -1) : last;
    const count = countFooterRows(rows, this.#width, this.#findings);
    return rows.slice(0, Math.max(0, rows.length - count));
  }

  #report(): void {
    const findings = this.#findings;
    const model = `the ${this.#width} of the ${this.#header ? 'header' : 'first row'}`;
    if (this.#short.first)
      findings.note(
        'short-rows',
        `Fewer fields than ${model}, with the rest NULL: ${this.#short.described(findings)}.`,
      );
    if (this.#repeatedHeaders.first)
      findings.note(
        'repeated-header',
        `Left out for repeating the header: ${this.#repeatedHeaders.described(findings)}.`,
      );
    if (!this.#long.first) return;
    const message = `More fields than ${model}: ${this.#long.described(findings)}. A delimiter in a value without quotes shifts the fields after it.`;
    if (findings.options.longRows) return findings.note('long-rows', message);
    const [headings, rows] = [this.#header, [this.#long.first.cells]];
    findings.ask(message, [
      {
        label: 'Add columns for them',
        options: { longRows: 'keep' },
        preview: previewOf(rows, { headings }),
      },
      {
        label: 'Leave such rows out',
        options: { longRows: 'skip' },
        preview: previewOf([], { headings, leftOut: rows }),
      },
    ]);
  }
}
