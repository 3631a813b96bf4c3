import {
  int64Vector,
  mayBeInt64,
  numericVector,
  storageFor,
  type Vector,
  vectorOf,
} from '../../columns/vector.ts';
import { setWords, WORD_RANGE } from '../../columns/words.ts';
import { addExact, wrapToBigint } from '../../types/exact.ts';
import type { HiveType } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';

/** Decoded integers or moments: doubles, with the values that are past 2^53 kept aside. */
export class Exacts {
  /** NaN where the value is kept aside. */
  readonly numbers: Float64Array;
  /** Those that fit in 64 bits, and the same memory as pairs of words. */
  #int64: { readonly values: BigInt64Array; readonly words: Int32Array } | undefined;
  /** Those that do not. */
  #wider: (bigint | undefined)[] | undefined;

  constructor(length: number) {
    this.numbers = new Float64Array(length);
  }

  get(index: number): Exact {
    const value = this.numbers[index]!;
    return Number.isNaN(value) ? (this.#wider?.[index] ?? this.#int64!.values[index]!) : value;
  }

  set(index: number, value: Exact): void {
    if (typeof value === 'number') this.numbers[index] = value;
    else if (BigInt.asIntN(64, value) === value) this.#setAside(index).values[index] = value;
    else {
      this.numbers[index] = Number.NaN;
      (this.#wider ??= new Array<bigint | undefined>(this.numbers.length).fill(undefined))[index] = value;
    }
  }

  /** Sets a signed 64-bit integer. */
  setWords(index: number, low: number, high: number): void {
    const value = (high | 0) * WORD_RANGE + (low >>> 0);
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) this.numbers[index] = value;
    else {
      const { words } = this.#setAside(index);
      words[2 * index] = low;
      words[2 * index + 1] = high;
    }
  }

  /** Sets the value at `from` plus `addend`, wrapped around to 64 bits. */
  setSum(index: number, from: number, addend: Exact): void {
    if (
      typeof addend === 'bigint' ||
      !Number.isNaN(this.numbers[from]) ||
      this.#wider?.[from] !== undefined
    ) {
      this.set(index, wrapToBigint(addExact(this.get(from), addend)));
      return;
    }
    const { words } = this.#int64!;
    const low = (words[2 * from]! >>> 0) + (addend >>> 0);
    this.setWords(
      index,
      low,
      words[2 * from + 1]! + Math.floor(addend / WORD_RANGE) + Number(low >= WORD_RANGE),
    );
  }

  toVector(type: HiveType): Vector {
    const { numbers } = this;
    if (!(this.#int64 ?? this.#wider) || !numbers.includes(Number.NaN))
      return numericVector(storageFor(type) === Int32Array ? new Int32Array(numbers) : numbers);
    if (this.#wider || !mayBeInt64(type))
      return vectorOf(
        type,
        Array.from(numbers, (_, index) => this.get(index)),
      );
    const { words } = this.#int64!;
    for (let index = 0; index < numbers.length; index++)
      if (!Number.isNaN(numbers[index])) setWords(words, index, numbers[index]!);
    return int64Vector(words);
  }

  #setAside(index: number): { readonly values: BigInt64Array; readonly words: Int32Array } {
    this.numbers[index] = Number.NaN;
    if (this.#wider) this.#wider[index] = undefined;
    return (this.#int64 ??= int64Vector(new Int32Array(2 * this.numbers.length)));
  }
}
