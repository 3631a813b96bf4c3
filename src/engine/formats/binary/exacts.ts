import { numericVector, storageFor, type Vector, vectorOf } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';

/** Decoded integers or moments: doubles, with the values that need a `bigint` kept aside. */
export class Exacts {
  /** NaN where the value is a `bigint`. */
  readonly numbers: Float64Array;
  #wide: (bigint | undefined)[] | undefined;

  constructor(length: number) {
    this.numbers = new Float64Array(length);
  }

  get(index: number): Exact {
    return this.#wide?.[index] ?? this.numbers[index]!;
  }

  set(index: number, value: Exact): void {
    if (typeof value === 'number') {
      this.numbers[index] = value;
      if (this.#wide) this.#wide[index] = undefined;
    } else {
      this.numbers[index] = Number.NaN;
      (this.#wide ??= new Array<bigint | undefined>(this.numbers.length).fill(undefined))[index] = value;
    }
  }

  toVector(type: HiveType): Vector {
    if (this.#wide)
      return vectorOf(
        type,
        this.#wide.map((wide, index) => wide ?? this.numbers[index]!),
      );
    return numericVector(storageFor(type) === Int32Array ? new Int32Array(this.numbers) : this.numbers);
  }
}
