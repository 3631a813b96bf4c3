import { ABSENT } from '../../columns/byte-index.ts';
import { asIntegers } from '../../columns/integers.ts';
import { Scratch } from '../../columns/scratch.ts';
import {
  boxedVector,
  type Int64Vector,
  mayBeInt64,
  type NumericVector,
  numericVector,
  valuesOf,
  type Vector,
} from '../../columns/vector.ts';
import { WORD_RANGE } from '../../columns/words.ts';
import { type HiveType, isFloating } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { DirectTable } from './direct-table.ts';
import type { Encoder } from './encoder.ts';
import { TupleTable } from './tuple-table.ts';

/** The high word that marks special keys, such as NULL and NaN. No double has it; an integer that does is set aside. */
const SPECIAL = 0x7ff8_dead;
const NULL_KEY = -2;
const NAN_KEY = -3;

const double = new Float64Array(1);
const doubleBits = new Int32Array(double.buffer);

function splitDoubles({ values }: NumericVector, low: Int32Array, high: Int32Array): void {
  for (let row = 0; row < low.length; row++) {
    // Adding 0 makes -0 the same key as 0.
    const value = values[row]! + 0;
    const isNumber = !Number.isNaN(value);
    double[0] = value;
    low[row] = isNumber ? doubleBits[0]! : NAN_KEY;
    high[row] = isNumber ? doubleBits[1]! : SPECIAL;
  }
}

function splitIntegers({ values }: NumericVector, low: Int32Array, high: Int32Array): void {
  for (let row = 0; row < low.length; row++) {
    low[row] = values[row]!;
    high[row] = Math.floor(values[row]! / WORD_RANGE);
  }
}

function splitWords({ words }: Int64Vector, low: Int32Array, high: Int32Array): void {
  for (let row = 0; row < low.length; row++) {
    low[row] = words[2 * row]!;
    high[row] = words[2 * row + 1]!;
  }
}

function markNulls(nulls: Uint8Array, low: Int32Array, high: Int32Array): void {
  for (let row = 0; row < low.length; row++) {
    low[row]! |= NULL_KEY & -nulls[row]!;
    high[row]! |= SPECIAL & -nulls[row]!;
  }
}

/** Numbers the values of a numeric column: directly while they are close integers, then by hashing their two words. */
export class NumberEncoder implements Encoder {
  readonly #type: HiveType;
  #table: DirectTable | TupleTable = new DirectTable();
  /** Substitute low words for integers that cannot be keyed by their own two words. */
  readonly #setAside = new Map<bigint, number>();
  readonly #low = new Scratch();
  readonly #high = new Scratch();

  constructor(type: HiveType) {
    this.#type = type;
  }

  get size(): number {
    return this.#table.size;
  }

  get bytes(): number {
    return this.#table.bytes;
  }

  encode(vector: Vector, ids: Int32Array, adding: boolean): void {
    if (this.#table instanceof DirectTable) {
      if (vector.kind === 'numeric' && this.#encodeDirectly(this.#table, vector, ids, adding)) return;
      const keys = this.#table.keys();
      this.#table = new TupleTable(2);
      this.encode(boxedVector(keys), new Int32Array(keys.length), true);
    }
    const [low, high] = [this.#low.integers(ids.length), this.#high.integers(ids.length)];
    this.#split(vector, low, high, adding);
    this.#table.encode([low, high], ids, adding);
  }

  #encodeDirectly(
    table: DirectTable,
    { values, nulls }: NumericVector,
    ids: Int32Array,
    adding: boolean,
  ): boolean {
    const integers = asIntegers(values, (length) => this.#low.integers(length));
    if (!integers) return false;
    if (adding) return table.add(integers, nulls, ids);
    table.find(integers, nulls, ids);
    return true;
  }

  #split(vector: Vector, low: Int32Array, high: Int32Array, adding: boolean): void {
    if (vector.kind === 'numeric') (isFloating(this.#type) ? splitDoubles : splitIntegers)(vector, low, high);
    else if (vector.kind === 'int64') {
      splitWords(vector, low, high);
      for (let row = high.indexOf(SPECIAL); row >= 0; row = high.indexOf(SPECIAL, row + 1))
        low[row] = this.#placeAside(vector.values[row]!, adding);
    } else return this.#splitValues(valuesOf(vector), low, high, adding);
    if (vector.nulls) markNulls(vector.nulls, low, high);
  }

  #splitValues(values: readonly Value[], low: Int32Array, high: Int32Array, adding: boolean): void {
    const nulls = Uint8Array.from(values, (value) => Number(value === null));
    this.#split(numericVector(Float64Array.from(values, Number), nulls), low, high, adding);
    values.forEach((value, row) => {
      if (typeof value !== 'bigint') return;
      const hasWords = mayBeInt64(this.#type) && BigInt.asIntN(64, value) === value;
      high[row] = hasWords ? Number(value >> 32n) : SPECIAL;
      low[row] = high[row] === SPECIAL ? this.#placeAside(value, adding) : Number(BigInt.asIntN(32, value));
    });
  }

  #placeAside(value: bigint, adding: boolean): number {
    if (adding && !this.#setAside.has(value)) this.#setAside.set(value, this.#setAside.size);
    return this.#setAside.get(value) ?? ABSENT;
  }
}
