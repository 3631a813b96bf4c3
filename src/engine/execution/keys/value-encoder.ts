import { ABSENT, ByteIndex } from '../../columns/byte-index.ts';
import { encodeTexts } from '../../columns/byte-ranges.ts';
import { withRoom } from '../../columns/scratch.ts';
import {
  type Codes,
  type Dictionary,
  distinctDictionaries,
  valuesOf,
  type Vector,
} from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import type { Encoder } from './encoder.ts';

/** A text that two complex or binary values share only if they are equal. Lengths keep their parts apart. */
function fingerprint(value: Value): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (value === null || typeof value !== 'object') return `${value};`;
  if (value instanceof Uint8Array) return `<${value.join()}>`;
  if (Array.isArray(value)) return `[${value.map(fingerprint).join('')}]`;
  return `{${[...(value as ReadonlyMap<Value, Value>)].map(fingerprint).sort().join('')}}`;
}

/** Gives the rows from `start` on the ids of their entries. Stops at one that has not been looked up, and returns its row. */
function copyKnown(codes: Codes, known: Int32Array, ids: Int32Array, start: number): number {
  for (let row = start; row < ids.length; row++) {
    const entry = known[codes[row]!]!;
    if (entry === 0) return row;
    ids[row] = (entry - 2) | 0;
  }
  return ids.length;
}

/** The codes that have not been looked up, in the order first seen. It marks them, so that each is listed once. */
function unknownCodes(codes: Codes, known: Int32Array, start: number): number[] {
  const unknown: number[] = [];
  for (let row = start; row < codes.length; row++) {
    if (known[codes[row]!] !== 0) continue;
    known[codes[row]!] = 1;
    unknown.push(codes[row]!);
  }
  return unknown;
}

function asText(value: Value): string | null {
  return value === null || typeof value === 'string' ? value : fingerprint(value);
}

/** Numbers text, binary and complex values. An entry of a dictionary is looked up once, however many rows use it. */
export class ValueEncoder implements Encoder {
  readonly #index = new ByteIndex();
  /** For each entry, its id + 2; 0 until it has been looked up. */
  #known = new WeakMap<Dictionary, Int32Array>();
  #knowsAbsent = false;
  /** While all values come from one dictionary whose entries differ, a new code is a new value: no text is needed. */
  #sole?: { readonly dictionary: Dictionary; readonly codes: number[] };

  get size(): number {
    return this.#sole ? this.#sole.codes.length : this.#index.size;
  }

  get bytes(): number {
    return this.#index.bytes;
  }

  encode(vector: Vector, ids: Int32Array, adding: boolean): void {
    if (vector.kind !== 'dictionary') {
      this.#fillIndex();
      if (adding) this.#forgetAbsent();
      this.#index.encode(
        vector.kind === 'utf8' ? vector : encodeTexts(valuesOf(vector).map(asText)),
        ids,
        adding,
      );
      return;
    }
    const { dictionary, codes } = vector;
    const known = this.#entriesOf(dictionary, adding);
    const stopped = copyKnown(codes, known, ids, 0);
    if (stopped === ids.length) return;
    const unknown = unknownCodes(codes, known, stopped);
    const sole = this.#sole?.codes;
    const found = sole
      ? unknown.map((code) => (adding ? sole.push(code) - 1 : ABSENT))
      : this.#lookUp(dictionary, unknown, adding);
    for (let at = 0; at < unknown.length; at++) known[unknown[at]!] = found[at]! + 2;
    copyKnown(codes, known, ids, stopped);
  }

  #entriesOf(dictionary: Dictionary, adding: boolean): Int32Array {
    if (adding && this.#knowsAbsent) this.#fillIndex();
    if (adding) this.#forgetAbsent();
    else this.#knowsAbsent = true;
    const isDistinct = distinctDictionaries.has(dictionary);
    if (isDistinct && this.size === 0) this.#sole = { dictionary, codes: [] };
    else if (!isDistinct || dictionary !== this.#sole?.dictionary) this.#fillIndex();
    const known = withRoom(this.#known.get(dictionary) ?? new Int32Array(0), dictionary.length);
    this.#known.set(dictionary, known);
    return known;
  }

  /** An entry that was absent may be about to be added. */
  #forgetAbsent(): void {
    if (this.#knowsAbsent) this.#known = new WeakMap();
    this.#knowsAbsent = false;
  }

  #fillIndex(): void {
    if (this.#sole) this.#lookUp(this.#sole.dictionary, this.#sole.codes, true);
    this.#sole = undefined;
  }

  #lookUp(dictionary: Dictionary, codes: readonly number[], adding: boolean): Int32Array {
    const ids = new Int32Array(codes.length);
    this.#index.encode(encodeTexts(codes.map((code) => dictionary[code]!)), ids, adding);
    return ids;
  }
}
