import { counted } from '../../engine/statements/errors.ts';
import { type Chunk, ChunkBuilder } from '../chunk.ts';
import type { Findings } from '../findings.ts';
import { checkWidth, type Row, type Source } from './source.ts';
import { filledCells, findTableTop, hasGapAbove, isCodeFence, isLabel, shownRow } from './table-top.ts';

const TOP_ROWS = 60;
const MAX_FOOTER_ROWS = 8;
const TOTAL =
  /^(?:(?:grand |sub)?totals?|totale|totaal|sum|summe|gesamt|итого|всего|合计|总计|合計)(?: ?:| \(.*\))?$/i;

function isFilled({ cells }: Row): boolean {
  return cells.some((cell) => cell.trim() !== '');
}

/** How often something was seen, and where first. */
class Tally {
  count = 0;
  first?: Row;

  add(row: Row): void {
    this.count++;
    this.first ??= row;
  }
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
      for (const row of piece) if (row.line > skipRows && isFilled(row)) waiting.push(row);
      if (!hasStarted && waiting.length < TOP_ROWS) continue;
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

  #start(rows: readonly Row[]): Row[] {
    checkWidth(Math.max(...rows.slice(0, TOP_ROWS).map(({ cells }) => cells.length)), 'the top of the file');
    const { headings, start } = findTableTop(rows.slice(0, TOP_ROWS), this.#findings);
    this.#header = headings;
    this.#width = (headings ?? rows[start]?.cells ?? []).length;
    this.headings.push(...(headings ?? []));
    return rows.slice(start);
  }

  #add(row: Row): void {
    let { cells } = row;
    const header = this.#header;
    if (cells.length < this.#width) this.#short.add(row);
    else if (cells.length > this.#width) {
      checkWidth(cells.length, this.#findings.place(row.line));
      if (cells.slice(this.#width).join('').trim() === '') cells = cells.slice(0, this.#width);
      else {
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
    this.#builder.add(cells, row.line);
  }

  #withoutFooter(last: readonly Row[]): readonly Row[] {
    const rows = last.length > 0 && isCodeFence(last.at(-1)!) ? last.slice(0, -1) : last;
    const { skipFooter = this.#askAboutFooter(rows) } = this.#findings.options;
    return rows.slice(0, Math.max(0, rows.length - skipFooter));
  }

  /** A row of totals, and remarks that stand alone below an empty row. */
  #askAboutFooter(rows: readonly Row[]): number {
    const isRemark = (row: Row): boolean =>
      this.#width > 1 && filledCells(row).length === 1 && isLabel(filledCells(row)[0]!);
    let start = rows.findLastIndex((row) => !isRemark(row)) + 1;
    while (start > 0 && start < rows.length && !hasGapAbove(rows, start)) start++;
    if (start > 1 && TOTAL.test(filledCells(rows[start - 1]!)[0]!) && this.#width > 1) start--;
    const count = rows.length - start;
    if (start === 0 || count === 0) return 0;
    this.#findings.ask(
      `The end of the file, from ${shownRow(rows[start]!, this.#findings)}, looks like totals or remarks, not data.`,
      [
        { label: 'Leave it out', options: { skipFooter: count } },
        { label: 'It is data', options: { skipFooter: 0 } },
      ],
    );
    return count;
  }

  #report(): void {
    const findings = this.#findings;
    const described = ({ count, first }: Tally): string =>
      `${counted(count, 'row')}, first ${shownRow(first!, findings)}`;
    const model = `the ${this.#width} of the ${this.#header ? 'header' : 'first row'}`;
    if (this.#short.first)
      findings.note(
        'short-rows',
        `Fewer fields than ${model}, with the rest NULL: ${described(this.#short)}.`,
      );
    if (this.#repeatedHeaders.first)
      findings.note(
        'repeated-header',
        `Left out for repeating the header: ${described(this.#repeatedHeaders)}.`,
      );
    if (!this.#long.first) return;
    const message = `More fields than ${model}: ${described(this.#long)}. A delimiter in a value without quotes shifts the fields after it.`;
    if (findings.options.longRows) return findings.note('long-rows', message);
    findings.ask(message, [
      { label: 'Add columns for them', options: { longRows: 'keep' } },
      { label: 'Leave such rows out', options: { longRows: 'skip' } },
    ]);
  }
}
