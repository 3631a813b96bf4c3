import { type Cell, textOf } from '../../chunk.ts';
import { checkWidth, type Row } from '../source.ts';
import { type NumberReader, statedTime } from './number-format.ts';
import { type Attributes, unsound, type XmlListener } from './package.ts';

/** What the sheets of a workbook share. */
export interface SharedParts {
  readonly strings: readonly string[];
  /** By the number of a cell's style. */
  readonly numberReaders: readonly NumberReader[];
}

interface Place {
  /** From 1. */
  readonly line: number;
  /** From 0. */
  readonly column: number;
}

function placeOf(reference: string): Place {
  const [, letters = '', digits] = /^\$?([A-Z]+)\$?(\d+)$/.exec(reference) ?? [];
  if (!letters) throw unsound(`${reference} is not the name of a cell`);
  const column = Array.from(letters).reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);
  return { line: Number(digits), column: column - 1 };
}

/** What XML cannot hold is spelled as in `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Whether an element holds a piece of a string. Those in `rPh` only tell how Japanese is pronounced. */
export function isStringPiece(name: string, parent: string | undefined): boolean {
  return name === 't' && parent !== 'rPh';
}

/** Collects the cells of one sheet from its XML. */
export class Sheet implements XmlListener {
  /** The first cell with an error, or with a formula that was never calculated. */
  firstWithoutValue?: string;
  /** The first number that its format pads with zeros. */
  firstCode?: { readonly stored: string; readonly code: string; readonly line: number };
  firstMerge?: string;
  width = 0;
  readonly #shared: SharedParts;
  readonly #maxRows: number;
  /** By line, the rows that have a value. */
  readonly #rows = new Map<number, (Cell | undefined)[]>();
  #line = 0;
  #column = -1;
  #cell: Attributes = {};
  #text = '';
  #hasFormula = false;

  constructor(shared: SharedParts, maxRows = Infinity) {
    this.#shared = shared;
    this.#maxRows = maxRows;
  }

  get rowCount(): number {
    return this.#rows.size;
  }

  isDone(): boolean {
    return this.#rows.size > this.#maxRows;
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'c') {
      this.#column = attributes.r ? placeOf(attributes.r).column : this.#column + 1;
      this.#cell = attributes;
      this.#text = '';
      this.#hasFormula = false;
    } else if (name === 'row') {
      this.#line = Number(attributes.r ?? this.#line + 1);
      this.#column = -1;
    } else if (name === 'f') this.#hasFormula = true;
    else if (name === 'mergeCell') this.#merge(attributes.ref ?? '');
  }

  close(name: string, text: string, parent: string | undefined): void {
    if (name === 'v' || isStringPiece(name, parent)) this.#text += text;
    const value = name === 'c' ? this.#value() : '';
    if (value === '') return;
    if (!this.#rows.has(this.#line)) this.#rows.set(this.#line, []);
    this.#rows.get(this.#line)![this.#column] = value;
    if (this.#column >= this.width) checkWidth((this.width = this.#column + 1), `row ${this.#line}`);
  }

  /** All equally wide. */
  *rows(): Generator<Row> {
    for (const [line, given] of this.#rows) {
      const values = Array.from({ length: this.width }, (_, column) => given[column] ?? null);
      yield { cells: values.map((value) => (value === null ? '' : textOf(value))), values, line };
    }
  }

  /** Empty text for no value. */
  #value(): Cell {
    const { t: type = 'n', s: style = 0, r: reference = `in row ${this.#line}` } = this.#cell;
    const text = this.#text;
    if (type === 'e' || (text === '' && this.#hasFormula && type !== 'str'))
      this.firstWithoutValue ??= reference;
    if (type === 'e' || text === '') return '';
    if (type === 'str' || type === 'inlineStr') return unescaped(text);
    if (type === 'b') return text === '1' || text === 'true';
    if (type === 'd') return text.includes('-') ? statedTime(text) : text;
    const shared = type === 's' ? this.#shared.strings[Number(text)] : undefined;
    if (shared !== undefined) return shared;
    if (type === 's' || !Number.isFinite(Number(text))) throw unsound(`the cell ${reference} holds ${text}`);
    const { numberReaders } = this.#shared;
    const value = (numberReaders[Number(style)] ?? numberReaders[0]!)(text);
    if (typeof value === 'string' && value !== text && !value.includes(':'))
      this.firstCode ??= { stored: text, code: value, line: this.#line };
    return value;
  }

  /** Each cell of a merged range gets its value. A row with nothing else in it is a title, and stays one cell. */
  #merge(range: string): void {
    const [first, last = first] = range.split(':').map(placeOf) as [Place, Place?];
    const top = this.#rows.get(first.line);
    const value = top?.[first.column];
    if (!top || value === undefined) return;
    const end = Math.min(last.column + 1, this.width);
    for (let line = first.line; line <= Math.min(last.line, this.#line); line++) {
      const row = this.#rows.get(line);
      if (!row?.some((_, column) => column < first.column || column >= end)) continue;
      for (let column = first.column; column < end; column++) row[column] = value;
      this.firstMerge ??= range;
    }
  }
}
