import { decodeUtf8 } from '../types/bytes.ts';
import { outOfMemory } from '../types/too-large.ts';
import { decodeTexts, viewOf } from './byte-ranges.ts';
import { commonPrefix, compareBytes, copyText, decodeExtent } from './utf8.ts';
import { type Utf8Vector, utf8Vector } from './vector.ts';

const MAX_BYTES = 500_000_000;
const NO_BYTES = new Uint8Array(0);
const NO_VIEW = viewOf(NO_BYTES);
const encoder = new TextEncoder();

/**
 * A mutable UTF-8 string: a range of a vector's bytes, or of its own buffer. A loop reuses one object for all rows,
 * so nothing is allocated, and a function that is handed it must not keep it.
 */
export class Utf8Text {
  bytes: Uint8Array = NO_BYTES;
  view: DataView = NO_VIEW;
  start = 0;
  end = 0;
  /** True if the text is known to be ASCII, so that a byte is a character. */
  isAscii = true;
  #ownBytes: Uint8Array = NO_BYTES;
  #ownView: DataView = NO_VIEW;
  /** How many bytes at the start of the own buffer hold texts saved by `keep`. */
  #kept = 0;
  #keptAreAscii = true;

  /** For reading the rows of a vector, by setting `start` and `end`. */
  static over({ bytes, isAscii }: Utf8Vector): Utf8Text {
    return Object.assign(new Utf8Text(), { bytes, view: viewOf(bytes), isAscii });
  }

  static of(text: string): Utf8Text {
    return new Utf8Text().clear().appendString(text);
  }

  get length(): number {
    return this.end - this.start;
  }

  /** Makes this text a substring of `whole`, without a copy. */
  pointInto(whole: Utf8Text, start: number, end: number): this {
    this.bytes = whole.bytes;
    this.view = whole.view;
    this.isAscii = whole.isAscii;
    this.start = start;
    this.end = end;
    return this;
  }

  /** Empties this text, so that it can be appended to. */
  clear(): this {
    this.bytes = this.#ownBytes;
    this.view = this.#ownView;
    this.isAscii = true;
    this.start = this.end = this.#kept;
    return this;
  }

  /** Saves a text, which may be this one, after those already saved in the own buffer. Returns its end offset. */
  keep(text: Utf8Text): number {
    const { view, start, end, isAscii } = text;
    if (text !== this || view !== this.#ownView) {
      this.clear().reserve(end - start);
      copyText(view, start, end, this.view, this.#kept);
    }
    if (!isAscii) this.#keptAreAscii = false;
    return (this.#kept += end - start);
  }

  /** The texts saved by `keep`, as a vector that shares the buffer. The caller supplies their ranges. */
  keptAs(starts: Int32Array, ends: Int32Array): Utf8Vector {
    const bytes = this.#ownBytes.subarray(0, this.#kept);
    return utf8Vector({ bytes, starts, ends, length: starts.length }, this.#keptAreAscii);
  }

  /** As `keptAs`, but copies the bytes and empties the buffer for reuse. */
  takeKept(starts: Int32Array, ends: Int32Array): Utf8Vector {
    const kept = this.keptAs(starts, ends);
    [this.#kept, this.#keptAreAscii] = [0, true];
    return { ...kept, bytes: kept.bytes.slice() };
  }

  /** Makes room to append so many bytes. */
  reserve(count: number): void {
    if (this.end + count > this.bytes.length) this.#grow(this.end + count);
  }

  append(other: Utf8Text): this {
    const count = other.end - other.start;
    this.reserve(count);
    copyText(other.view, other.start, other.end, this.view, this.end);
    this.end += count;
    if (!other.isAscii) this.isAscii = false;
    return this;
  }

  appendString(text: string): this {
    this.reserve(text.length);
    const { bytes, end } = this;
    let bits = 0;
    for (let at = 0; at < text.length; at++) bits |= bytes[end + at] = text.charCodeAt(at);
    if (bits < 0x80) this.end = end + text.length;
    else {
      this.reserve(3 * text.length);
      this.end += encoder.encodeInto(text, this.bytes.subarray(end)).written;
      this.isAscii = false;
    }
    return this;
  }

  equals(other: Utf8Text): boolean {
    const length = this.end - this.start;
    return (
      length === other.end - other.start &&
      commonPrefix(this.view, this.start, other.view, other.start, length) === length
    );
  }

  compare(other: Utf8Text): number {
    if (this.end > this.start && other.end > other.start) {
      const first = this.bytes[this.start]! - other.bytes[other.start]!;
      if (first !== 0) return first;
    }
    return compareBytes(this.view, this.start, this.end, other.view, other.start, other.end);
  }

  /** Whether the bytes at offset `at` are those of `part`. The caller checks that `part` fits there. */
  holdsAt(part: Utf8Text, at: number): boolean {
    const length = part.end - part.start;
    return commonPrefix(this.view, at, part.view, part.start, length) === length;
  }

  toString(): string {
    return decodeUtf8(this.bytes.subarray(this.start, this.end));
  }

  #grow(size: number): void {
    if (size > MAX_BYTES) throw outOfMemory('The texts that it makes are too large together.');
    const larger = new Uint8Array(Math.min(MAX_BYTES, Math.max(256, 2 * size)));
    larger.set(this.bytes.subarray(0, this.end));
    this.bytes = this.#ownBytes = larger;
    this.view = this.#ownView = viewOf(larger);
  }
}

/** A vector's rows as strings, for functions without `onBytes`. All are decoded at once, on first use. */
export class Utf8Strings {
  readonly #vector: Utf8Vector;
  #text: string | undefined;
  #offset = 0;
  #strings: (string | null)[] | undefined;

  constructor(vector: Utf8Vector) {
    this.#vector = vector;
  }

  /** The string of a row, which must not be NULL. */
  at(row: number, start: number, end: number): string {
    if (this.#text !== undefined) return this.#text.substring(start - this.#offset, end - this.#offset);
    if (this.#strings) return this.#strings[row]!;
    const extent = decodeExtent(this.#vector);
    if (extent) [this.#text, this.#offset] = [extent.text, extent.offset];
    else this.#strings = decodeTexts(this.#vector);
    return this.at(row, start, end);
  }
}
