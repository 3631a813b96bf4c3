import { withRoom } from '../../columns/scratch.ts';
import {
  type Codes,
  type Dictionary,
  distinctDictionaries,
  type Vector,
  valuesOf,
} from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import type { Encoder } from './encoder.ts';
import { TextTable } from './text-table.ts';
import { ABSENT } from './tuple-table.ts';

const BYTES_PER_KEY = 64;

/** A text that two complex or binary values share only if they are equal. Lengths keep their parts apart. */
function fingerprint(value: Value): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (value === null || typeof value !== 'object') return `${value};`;
  if (value instanceof Uint8Array) return `<${value.join()}>`;
  if (Array.isArray(value)) return `[${value.map(fingerprint).join('')}]`;
  return `{${[...(value as ReadonlyMap<Value, Value>)].map(fingerprint).sort().join('')}}`;
}

/** Stops at the first entry that has not been looked up, and returns its row. A call within it would slow the loop. */
function copyKnown(codes: Codes, known: Int32Array, ids: Int32Array, start: number): number {
  for (let row = start; row < ids.length; row++) {
    const entry = known[codes[row]!]!;
    if (entry === 0) return row;
    ids[row] = (entry - 2) | 0;
  }
  return ids.length;
}

/** Numbers text, binary and complex values. An entry of a dictionary is looked up once, however many rows use it. */
export class ValueEncoder implements Encoder {
  bytes = 0;
  readonly #table = new TextTable();
  /** For each entry, its id + 2; 0 until it has been looked up. */
  #known = new WeakMap<Dictionary, Int32Array>();
  #knowsAbsent = false;
  /** While all values come from one dictionary whose entries differ, a new code is a new value: no text is needed. */
  #sole?: { readonly dictionary: Dictionary; readonly codes: number[] };

  get size(): number {
    return this.#sole ? this.#sole.codes.length : this.#table.size;
  }

  encode(vector: Vector, ids: Int32Array, adding: boolean): void {
    if (vector.kind !== 'dictionary') {
      this.#fillTable();
      const values = valuesOf(vector);
      for (let row = 0; row < ids.length; row++) ids[row] = this.#idOf(values[row]!, adding);
      return;
    }
    const { dictionary, codes } = vector;
    const known = this.#entriesOf(dictionary, adding);
    const sole = this.#sole?.codes;
    for (
      let row = copyKnown(codes, known, ids, 0);
      row < ids.length;
      row = copyKnown(codes, known, ids, row)
    ) {
      const code = codes[row]!;
      const id = !sole ? this.#idOf(dictionary[code]!, adding) : adding ? sole.push(code) - 1 : ABSENT;
      known[code] = id + 2;
    }
  }

  #entriesOf(dictionary: Dictionary, adding: boolean): Int32Array {
    const forgets = adding && this.#knowsAbsent;
    if (forgets) this.#known = new WeakMap();
    this.#knowsAbsent = !adding;
    const isDistinct = distinctDictionaries.has(dictionary);
    if (isDistinct && this.size === 0) this.#sole = { dictionary, codes: [] };
    else if (forgets || !isDistinct || dictionary !== this.#sole?.dictionary) this.#fillTable();
    const known = withRoom(this.#known.get(dictionary) ?? new Int32Array(0), dictionary.length);
    this.#known.set(dictionary, known);
    return known;
  }

  #fillTable(): void {
    if (!this.#sole) return;
    const { dictionary, codes } = this.#sole;
    this.#sole = undefined;
    for (const code of codes) this.#idOf(dictionary[code]!, true);
  }

  #idOf(value: Value, adding: boolean): number {
    const key = value === null || typeof value === 'string' ? value : fingerprint(value);
    const { size } = this.#table;
    const id = this.#table.idOf(key, adding);
    if (id === size) this.bytes += BYTES_PER_KEY + (key?.length ?? 0);
    return id;
  }
}
