import type { Histogram } from './histogram.ts';

/** What a quantile needs to know of some values in ascending order. */
export interface OrderedValues {
  readonly count: number;
  /** The value at a place next to one of the quantiles. */
  valueAt(place: number): number;
  /** A histogram in which a quantile's bin, and the centre before it, are those of a bin for each value. */
  histogramAt(fraction: number): Histogram;
}

/**
 * Reads a known number of values in ascending order, and keeps only what some quantiles need: an exact histogram in
 * which neighbouring bins that no quantile falls in have been merged into the last of them.
 */
export class QuantileReader implements OrderedValues {
  readonly count: number;
  readonly centres: number[] = [];
  readonly heights: number[] = [];
  /** The places in the order at which the quantiles may lie, the greatest first. */
  readonly #places: number[];
  #added = 0;
  #isLastWanted = false;
  #isPreviousWanted = true;

  constructor(fractions: readonly number[], count: number) {
    this.count = count;
    const around = (fraction: number): number[] =>
      [-2, -1, 0, 1].map((step) => Math.floor(fraction * count) + step);
    this.#places = [...new Set(fractions.flatMap(around))]
      .filter((place) => place >= 0)
      .sort((a, b) => b - a);
  }

  add(value: number): void {
    const { centres, heights } = this;
    if (value !== centres[centres.length - 1]) {
      if (!this.#isLastWanted && !this.#isPreviousWanted) {
        centres[centres.length - 2] = centres.pop()!;
        heights[heights.length - 2]! += heights.pop()!;
      }
      this.#isPreviousWanted = this.#isLastWanted || centres.length === 0;
      this.#isLastWanted = false;
      centres.push(value);
      heights.push(0);
    }
    heights[heights.length - 1]!++;
    if (this.#added++ !== this.#places[this.#places.length - 1]) return;
    this.#places.pop();
    this.#isLastWanted = true;
  }

  histogramAt(): Histogram {
    return this;
  }

  valueAt(place: number): number {
    return this.centres[this.heights.findIndex((height) => (place -= height) < 0)]!;
  }
}
