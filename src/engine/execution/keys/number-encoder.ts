import { ABSENT } from '../../columns/byte-index.ts';
import { asIntegers } from '../../columns/integers.ts';
import { Scratch } from '../../columns/scratch.ts';
import { int64Vector, mayBeInt64, type NumericVector, valuesOf, type Vector } from '../../columns/vector.ts';
import { setWords } from '../../columns/words.ts';
import { type HiveType, isFloating } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { DirectTable } from './direct-table.ts';
import type { Encoder } from './encoder.ts';
import { type WordKeys, WordTable } from './word-table.ts';

/** The tags of keys that are not their own word. NULL's is 1, so a vector's `nulls` serve as its tags. */
const [NULL_TAG, SUBSTITUTE_TAG] = [1, 2];

/** Numbers the values of a numeric column: directly while they are close integers, then by hashing their 64 bits. */
export class NumberEncoder implements Encoder {
  readonly #type: HiveType;
  #table: DirectTable | WordTable = new DirectTable();
  /** Words for the values that have none of their own: nanoseconds, and DECIMALs past 64 bits. */
  readonly #substitutes = new Map<bigint, number>();
  readonly #integers = new Scratch();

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
      this.#table = new WordTable(1);
      this.#table.encode(this.#keysOfValues(keys, true), new Int32Array(keys.length), true);
    }
    this.#table.encode(this.#keysOf(vector, adding), ids, adding);
  }

  release(): void {
    if (this.#table instanceof WordTable) this.#table.release();
  }

  #encodeDirectly(
    table: DirectTable,
    { values, nulls }: NumericVector,
    ids: Int32Array,
    adding: boolean,
  ): boolean {
    const integers = asIntegers(values, (length) => this.#integers.integers(length));
    if (!integers) return false;
    if (adding) return table.add(integers, nulls, ids);
    table.find(integers, nulls, ids);
    return true;
  }

  #keysOf(vector: Vector, adding: boolean): WordKeys {
    if (vector.kind === 'int64') return { form: 'int64', columns: [vector.words], tags: vector.nulls };
    if (vector.kind !== 'numeric') return this.#keysOfValues(valuesOf(vector), adding);
    const { values, nulls: tags } = vector;
    if (values instanceof Int32Array && !isFloating(this.#type))
      return { form: 'int32', columns: [values], tags };
    const doubles = values instanceof Float64Array ? values : Float64Array.from(values);
    return { form: isFloating(this.#type) ? 'double' : 'whole double', columns: [doubles], tags };
  }

  #keysOfValues(values: readonly Value[], adding: boolean): WordKeys {
    const tags = Uint8Array.from(values, (value) => (value === null ? NULL_TAG : 0));
    if (isFloating(this.#type)) return { form: 'double', columns: [Float64Array.from(values, Number)], tags };
    const { values: wide, words } = int64Vector(new Int32Array(2 * values.length));
    values.forEach((value, row) => {
      if (typeof value !== 'bigint') setWords(words, row, Number(value));
      else if (mayBeInt64(this.#type) && BigInt.asIntN(64, value) === value) wide[row] = value;
      else {
        setWords(words, row, this.#substituteFor(value, adding));
        tags[row] = SUBSTITUTE_TAG;
      }
    });
    return { form: 'int64', columns: [words], tags };
  }

  #substituteFor(value: bigint, adding: boolean): number {
    if (adding && !this.#substitutes.has(value)) this.#substitutes.set(value, this.#substitutes.size);
    return this.#substitutes.get(value) ?? ABSENT;
  }
}
