import { type ByteRanges, totalBytes } from '../../columns/byte-ranges.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import { matchesAt } from '../delimited/fields.ts';
import type { FieldTable } from '../text/cut-lines.ts';

/** One character each. */
export interface CsvDialect {
  readonly separator: string;
  readonly quote: string;
  readonly escape: string;
}

/** Fields without their quotes and escapes, one byte apart. */
export interface CsvTable extends FieldTable {
  /** Rows that end within quotes. They lack that last field. */
  readonly unclosed: readonly number[];
  /** Rows with an escape character that escapes nothing, and is dropped. */
  readonly strayEscapes: readonly number[];
}

const ORDINARY = 0;
const SEPARATOR = 1;
const QUOTE = 2;
const ESCAPE = 3;
/** The first byte of a special character that has several. */
const UNDECIDED = 4;

function isBlank(bytes: Uint8Array, start: number, end: number): boolean {
  return end > start && bytes.subarray(start, end).every((byte) => byte === 0x20 || byte === 0x09);
}

/** Cuts lines as opencsv 2.3 does, with its oddities, which are many. */
export class CsvCutter {
  /** The bytes of each kind of special character. */
  readonly #marks: readonly Uint8Array[];
  readonly #kinds = new Uint8Array(0x100);
  #text = new Uint8Array(0);
  #size = 0;
  #droppedEscape = false;

  constructor({ separator, quote, escape }: CsvDialect) {
    this.#marks = [' ', separator, quote, escape].map(encodeUtf8);
    for (const [kind, mark] of this.#marks.entries())
      this.#kinds[mark[0]!] = mark.length > 1 ? UNDECIDED : kind;
  }

  cut(lines: ByteRanges): CsvTable {
    const { bytes, length } = lines;
    this.#text = new Uint8Array(totalBytes(lines) + length);
    this.#size = 0;
    const starts = new Int32Array(length);
    const firstFields = new Int32Array(length + 1);
    const fieldEnds: number[] = [];
    const unclosed: number[] = [];
    const strayEscapes: number[] = [];
    for (let row = 0; row < length; row++) {
      starts[row] = this.#size;
      const start = lines.starts[row]!;
      const end = lines.ends[row]!;
      if (end > start && !this.#cutLine(bytes, start, end, fieldEnds)) unclosed.push(row);
      if (this.#droppedEscape) strayEscapes.push(row);
      this.#droppedEscape = false;
      firstFields[row + 1] = fieldEnds.length;
    }
    return {
      bytes: this.#text,
      length,
      starts,
      firstFields,
      fieldEnds: new Int32Array(fieldEnds),
      unclosed,
      strayEscapes,
    };
  }

  #kindAt(bytes: Uint8Array, at: number, end: number): number {
    const kind = at < end ? this.#kinds[bytes[at]!]! : ORDINARY;
    return kind === UNDECIDED ? this.#longKindAt(bytes, at) : kind;
  }

  #longKindAt(bytes: Uint8Array, at: number): number {
    return Math.max(
      ORDINARY,
      this.#marks.findLastIndex((mark) => matchesAt(bytes, at, mark)),
    );
  }

  /** False if the line ends within quotes. */
  #cutLine(bytes: Uint8Array, start: number, end: number, fieldEnds: number[]): boolean {
    const text = this.#text;
    const kinds = this.#kinds;
    const marks = this.#marks;
    let size = this.#size;
    let fieldStart = size;
    let inQuotes = false;
    let inField = false;
    let afterSeparator = -1;
    for (let at = start; at < end; ) {
      const runStart = at;
      while (at < end && kinds[bytes[at]!] === ORDINARY) text[size++] = bytes[at++]!;
      inField ||= at > runStart;
      if (at === end) break;
      const kind = this.#kindAt(bytes, at, end);
      const next = at + marks[kind]!.length;
      const nextKind = kind === QUOTE || kind === ESCAPE ? this.#kindAt(bytes, next, end) : ORDINARY;
      if (kind === SEPARATOR) afterSeparator = next;
      if (kind === SEPARATOR && !inQuotes) {
        fieldEnds.push(size);
        fieldStart = ++size;
        inField = false;
      } else if (kind <= SEPARATOR) {
        while (at < next) text[size++] = bytes[at++]!;
        inField = true;
      } else if ((inQuotes || inField) && (nextKind === QUOTE || nextKind === kind)) {
        for (const byte of marks[nextKind]!) text[size++] = byte;
        at = next + marks[nextKind]!.length;
        continue;
      } else if (kind === QUOTE) {
        // A quote inside a field is kept, unless only spaces came before it, or it is among the line's first three.
        if (at > start + 2 && at !== afterSeparator && next < end && nextKind !== SEPARATOR) {
          if (isBlank(text, fieldStart, size)) size = fieldStart;
          else while (at < next) text[size++] = bytes[at++]!;
        }
        inQuotes = !inQuotes;
        inField = !inField;
      } else this.#droppedEscape = true;
      at = next;
    }
    if (!inQuotes) fieldEnds.push(size);
    this.#size = size + 1;
    return !inQuotes;
  }
}
