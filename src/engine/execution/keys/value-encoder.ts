import { asUtf8, entriesAsUtf8 } from '../../columns/as-utf8.ts';
import { ABSENT, ByteIndex } from '../../columns/byte-index.ts';
import { takeRanges } from '../../columns/byte-ranges.ts';
import { Scratch, withRoom } from '../../columns/scratch.ts';
import {
  boxedVector,
  type Dictionary,
  distinctDictionaries,
  ONLY_NULL,
  valuesOf,
  type Vector,
} from '../../columns/vector.ts';
import { type HiveType, isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Encoder } from './encoder.ts';

/** A text that two complex or binary values share only if they are equal. Lengths keep their parts apart. */
export function fingerprint(value: Value): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (value === null || typeof value !== 'object') return `${value};`;
  if (value instanceof Uint8Array) return `<${value.join()}>`;
  if (Array.isArray(value)) return `[${value.map(fingerprint).join('')}]`;
  return `{${[...(value as ReadonlyMap<Value, Value>)].map(fingerprint).sort().join('')}}`;
}

/** Replaces the codes from `start` on by their entries' ids. Stops at one that has not been looked up, and returns its row. */
function replaceKnown(codes: Int32Array, known: Int32Array, start: number): number {
  for (let row = start | 0; row < codes.length; row++) {
    const entry = known[codes[row]!]!;
    if (entry === 0) return row;
    codes[row] = (entry - 2) | 0;
  }
  return codes.length;
}

/**
 * Numbers the entries that have not been looked up, from `nextId` on in the order first seen, and lists them in
 * `fresh`. Returns how many there are.
 */
function numberUnknown(
  codes: Int32Array,
  known: Int32Array,
  start: number,
  nextId: number,
  fresh: Int32Array,
): number {
  let count = 0;
  for (let row = start; row < codes.length; row++) {
    const code = codes[row]!;
    if (known[code] !== 0) continue;
    known[code] = nextId + count + 2;
    fresh[count++] = code;
  }
  return count;
}

/** Numbers text, binary and complex values. An entry of a dictionary is looked up once, however many rows use it. */
export class ValueEncoder implements Encoder {
  readonly #index = new ByteIndex();
  /** For each entry, its id + 2; 0 until it has been looked up. */
  #known = new WeakMap<Dictionary, Int32Array>();
  #knowsAbsent = false;
  /** A fast path while all values come from one dictionary without duplicates: codes are compared, not text. */
  #sole?: { readonly dictionary: Dictionary; codes: Int32Array; size: number };

  readonly #fresh = new Scratch();
  readonly #isText: boolean;

  constructor(type: HiveType) {
    this.#isText = isText(type);
  }

  get size(): number {
    return (this.#sole ?? this.#index).size;
  }

  get bytes(): number {
    return this.#index.bytes;
  }

  encode(vector: Vector, ids: Int32Array, adding: boolean): void {
    if (vector.kind !== 'dictionary') {
      this.#fillIndex();
      if (adding) this.#forgetAbsent();
      const texts = this.#isText
        ? vector
        : boxedVector(valuesOf(vector).map((value) => value && fingerprint(value)));
      this.#index.encode(asUtf8(texts), ids, adding);
      return;
    }
    const { codes } = vector;
    const dictionary = (vector.dictionary === ONLY_NULL && this.#sole?.dictionary) || vector.dictionary;
    const known = this.#entriesOf(dictionary, adding);
    // Codes come in three widths, and a loop that sees only one is twice as fast.
    ids.set(codes);
    const stopped = replaceKnown(ids, known, 0);
    if (stopped === ids.length) return;
    const room = this.#fresh.integers(ids.length);
    const fresh = room.subarray(0, numberUnknown(ids, known, stopped, this.size, room));
    const sole = this.#sole;
    if (sole && adding) {
      (sole.codes = withRoom(sole.codes, sole.size + fresh.length)).set(fresh, sole.size);
      sole.size += fresh.length;
    } else {
      const found = sole
        ? new Int32Array(fresh.length).fill(ABSENT)
        : this.#lookUp(dictionary, fresh, adding);
      for (let at = 0; at < fresh.length; at++) known[fresh[at]!] = found[at]! + 2;
    }
    replaceKnown(ids, known, stopped);
  }

  release(): void {
    this.#index.release();
  }

  #entriesOf(dictionary: Dictionary, adding: boolean): Int32Array {
    if (adding && this.#knowsAbsent) this.#fillIndex();
    if (adding) this.#forgetAbsent();
    else this.#knowsAbsent = true;
    const isDistinct = distinctDictionaries.has(dictionary);
    if (isDistinct && this.size === 0) this.#sole = { dictionary, codes: new Int32Array(0), size: 0 };
    else if (!isDistinct || dictionary !== this.#sole?.dictionary) this.#fillIndex();
    const known = withRoom(this.#known.get(dictionary) ?? new Int32Array(0), dictionary.length);
    this.#known.set(dictionary, known);
    return known;
  }

  /** Clears the cache of entries' ids if it records any as absent, since those may now be added. */
  #forgetAbsent(): void {
    if (this.#knowsAbsent) this.#known = new WeakMap();
    this.#knowsAbsent = false;
  }

  #fillIndex(): void {
    if (this.#sole) this.#lookUp(this.#sole.dictionary, this.#sole.codes.subarray(0, this.#sole.size), true);
    this.#sole = undefined;
  }

  #lookUp(dictionary: Dictionary, codes: Int32Array, adding: boolean): Int32Array {
    const ids = new Int32Array(codes.length);
    this.#index.encode(takeRanges(entriesAsUtf8(dictionary), codes), ids, adding);
    return ids;
  }
}
