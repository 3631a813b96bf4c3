import { decodeUtf8 } from '../types/bytes.ts';
import { outOfMemory } from '../types/too-large.ts';
import { copyBytes, decodeTexts, viewOf } from './byte-ranges.ts';
import { commonPrefix, compareBytes, decodeExtent } from './utf8.ts';
import { type Utf8Vector, utf8Vector } from './vector.ts';

const MAX_BYTES = 500_000_000;
const NO_BYTES = new Uint8Array(0);
const NO_VIEW = viewOf(NO_BYTES);
const encoder = new TextEncoder();

/**
 * One text as UTF-8: a stretch of somebody else's bytes, or of a buffer of its own. A loop moves one object from row
 * to row, so nothing is allocated, and whoever is handed it must not keep it.
 */
export class Utf8Text {
  bytes: Uint8Array = NO_BYTES;
  view: DataView = NO_VIEW;
  start = 0;
  end = 0;
  /** If so, a byte is a character. */
  isAscii = true;
  #ownBytes: Uint8Array = NO_BYTES;
  #ownView: DataView = NO_VIEW;
  /** The own bytes before this are earlier texts, which `keep` has kept. */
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

  /** Becomes a part of another text. */
  pointInto(whole: Utf8Text, start: number, end: number): this {
    this.bytes = whole.bytes;
    this.view = whole.view;
    this.isAscii = whole.isAscii;
    this.start = start;
    this.end = end;
    return this;
  }

  /** Becomes empty, and ready to be appended to. */
  clear(): this {
    this.bytes = this.#ownBytes;
    this.view = this.#ownView;
    this.isAscii = true;
    this.start = this.end = this.#kept;
    return this;
  }

  /** Adds a text, which may be this one, to those kept in the own bytes. Returns where it ends there. */
  keep(text: Utf8Text): number {
    const { view, start, end, isAscii } = text;
    if (text !== this || view !== this.#ownView) {
      this.clear().reserve(end - start);
      copyBytes(view, start, end, this.view, this.#kept);
    }
    if (!isAscii) this.#keptAreAscii = false;
    return (this.#kept += end - start);
  }

  /** The kept texts, whose ranges the caller knows, without a copy. */
  keptAs(starts: Int32Array, ends: Int32Array): Utf8Vector {
    const bytes = this.#ownBytes.subarray(0, this.#kept);
    return utf8Vector({ bytes, starts, ends, length: starts.length }, this.#keptAreAscii);
  }

  /** As `keptAs`, with a copy, after which none are kept. */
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
    copyBytes(other.view, other.start, other.end, this.view, this.end);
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
    return compareBytes(this.view, this.start, this.end, other.view, other.start, other.end);
  }

  /** Whether `part` stands at this place of the bytes. There must be room for it. */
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

/** The rows of a vector as strings, for the functions that know no bytes. All are decoded at once, on first use. */
export class Utf8Strings {
  readonly #vector: Utf8Vector;
  #text: string | undefined;
  #offset = 0;
  #strings: (string | null)[] | undefined;

  constructor(vector: Utf8Vector) {
    this.#vector = vector;
  }

  /** For a row that is not NULL. */
  at(row: number, start: number, end: number): string {
    if (this.#text !== undefined) return this.#text.substring(start - this.#offset, end - this.#offset);
    if (this.#strings) return this.#strings[row]!;
    const extent = decodeExtent(this.#vector);
    if (extent) [this.#text, this.#offset] = [extent.text, extent.offset];
    else this.#strings = decodeTexts(this.#vector);
    return this.at(row, start, end);
  }
}
