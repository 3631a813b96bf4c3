import { boxedVector, numericVector, storageFor, type Vector } from '../../columns/vector.ts';
import type { HiveType } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';

/** Decoded integers or moments: doubles, with the rare value that needs a `bigint` kept aside. */
export class Exacts {
  /** NaN where the value is a `bigint`. */
  readonly numbers: Float64Array;
  #wide: Map<number, bigint> | undefined;

  constructor(length: number) {
    this.numbers = new Float64Array(length);
  }

  get(index: number): Exact {
    return this.#wide?.get(index) ?? this.numbers[index]!;
  }

  set(index: number, value: Exact): void {
    if (typeof value === 'number') {
      this.numbers[index] = value;
      this.#wide?.delete(index);
    } else {
      this.numbers[index] = Number.NaN;
      (this.#wide ??= new Map()).set(index, value);
    }
  }

  toVector(type: HiveType): Vector {
    if (this.#wide?.size) return boxedVector(Array.from(this.numbers, (_, index) => this.get(index)));
    return numericVector(storageFor(type) === Int32Array ? new Int32Array(this.numbers) : this.numbers);
  }
}
