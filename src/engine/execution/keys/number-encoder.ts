import { asIntegers } from '../../columns/integers.ts';
import { Scratch } from '../../columns/scratch.ts';
import { boxedVector, type NumericVector, type Vector, valuesOf } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import { DirectTable } from './direct-table.ts';
import type { Encoder } from './encoder.ts';
import { ABSENT, TupleTable } from './tuple-table.ts';

/** No number's bits start with this, so it marks the keys that are not numbers. */
const NOT_A_NUMBER = 0x7ff8_dead;
const NULL_KEY = -2;
const NAN_KEY = -3;

const double = new Float64Array(1);
const doubleBits = new Int32Array(double.buffer);

function splitNumbers({ values, nulls }: NumericVector, low: Int32Array, high: Int32Array): void {
  for (let row = 0; row < low.length; row++) {
    // Adding 0 makes -0 the same key as 0.
    const value = values[row]! + 0;
    const isNull = nulls !== null && nulls[row] === 1;
    const isNumber = !isNull && !Number.isNaN(value);
    double[0] = value;
    low[row] = isNumber ? doubleBits[0]! : isNull ? NULL_KEY : NAN_KEY;
    high[row] = isNumber ? doubleBits[1]! : NOT_A_NUMBER;
  }
}

/** Numbers the values of a numeric column: directly while they are close integers, then by hashing their bits. */
export class NumberEncoder implements Encoder {
  #table: DirectTable | TupleTable = new DirectTable();
  readonly #wide = new Map<Value, number>();
  readonly #low = new Scratch();
  readonly #high = new Scratch();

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
    if (vector.kind === 'numeric') splitNumbers(vector, low, high);
    else this.#splitValues(valuesOf(vector), low, high, adding);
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

  #splitValues(values: readonly Value[], low: Int32Array, high: Int32Array, adding: boolean): void {
    const numbers = Float64Array.from(values, Number);
    splitNumbers(
      { kind: 'numeric', values: numbers, nulls: Uint8Array.from(values, (value) => Number(value === null)) },
      low,
      high,
    );
    values.forEach((value, row) => {
      if (typeof value !== 'bigint') return;
      if (adding && !this.#wide.has(value)) this.#wide.set(value, this.#wide.size);
      low[row] = this.#wide.get(value) ?? ABSENT;
      high[row] = NOT_A_NUMBER;
    });
  }
}
