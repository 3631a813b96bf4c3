import { withRoom } from '../../columns/scratch.ts';
import { type Codes, type Dictionary, type Vector, valuesOf } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import type { Encoder } from './encoder.ts';
import { ABSENT } from './tuple-table.ts';

const BYTES_PER_KEY = 64;

/** A Map holds about 16.7 million keys; past this many, they are spread over more than one. */
const KEYS_PER_MAP = 1 << 23;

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
  size = 0;
  bytes = 0;
  readonly #maps = [new Map<Value, number>()];
  /** For each entry, its id + 2; 0 until it has been looked up. */
  #known = new WeakMap<Dictionary, Int32Array>();
  #knowsAbsent = false;

  encode(vector: Vector, ids: Int32Array, adding: boolean): void {
    if (vector.kind !== 'dictionary') {
      const values = valuesOf(vector);
      for (let row = 0; row < ids.length; row++) ids[row] = this.#idOf(values[row]!, adding);
      return;
    }
    if (adding && this.#knowsAbsent) this.#known = new WeakMap();
    this.#knowsAbsent = !adding;
    const { dictionary, codes } = vector;
    const known = withRoom(this.#known.get(dictionary) ?? new Int32Array(0), dictionary.length);
    this.#known.set(dictionary, known);
    for (
      let row = copyKnown(codes, known, ids, 0);
      row < ids.length;
      row = copyKnown(codes, known, ids, row)
    ) {
      known[codes[row]!] = this.#idOf(dictionary[codes[row]!]!, adding) + 2;
    }
  }

  #idOf(value: Value, adding: boolean): number {
    const key = typeof value === 'object' && value !== null ? fingerprint(value) : value;
    const maps = this.#maps;
    for (let map = 0; map < maps.length; map++) {
      const id = maps[map]!.get(key);
      if (id !== undefined) return id;
    }
    if (!adding) return ABSENT;
    if (this.size === maps.length * KEYS_PER_MAP) maps.push(new Map());
    maps[maps.length - 1]!.set(key, this.size);
    this.bytes += BYTES_PER_KEY + (typeof key === 'string' ? key.length : 0);
    return this.size++;
  }
}
