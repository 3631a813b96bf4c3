import type { Histogram } from './histogram.ts';
import type { OrderedValues } from './quantile-reader.ts';

/** Up to this many values are sorted. Of more, a sample is. */
const SORTED = 2048;
/** The bounds lie this many places of the sample to each side of the one sought: four standard deviations at most. */
const MARGIN = 2 * Math.sqrt(SORTED);

/** Past this many fractions, one sort costs less than a search for each. */
const MOST_SEARCHES = 12;

/** Copies the values from `low` to `high`, with no branch. Gives how many are below, and how many it has copied. */
function sift(values: Float64Array, low: number, high: number, within: Float64Array): [number, number] {
  let [below, count] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    const isBelow = Number(value < low);
    within[count] = value;
    below = (below + isBelow) | 0;
    count = (count + Number(value <= high) - isBelow) | 0;
  }
  return [below, count];
}

/** How many values are below one and equal to it, and the greatest of the former. NaN is above all. */
function surroundings(values: Float64Array, value: number): { below: number; equal: number; before: number } {
  let [below, equal, before] = [0, 0, -Infinity];
  for (let at = 0; at < values.length; at++) {
    const other = values[at]!;
    const isBelow = Number(other < value);
    below = (below + isBelow) | 0;
    equal = (equal + Number(other === value)) | 0;
    if ((isBelow & Number(other > before)) === 1) before = other;
  }
  return { below, equal, before };
}

/**
 * The values that sorting would put at `place` and after it, or at `place` again if that is the last. As in
 * Floyd and Rivest's method, a sample gives two bounds, and only the values between them are kept.
 */
export function selectPair(values: Float64Array, place: number): [number, number] {
  const next = Math.min(values.length - 1, place + 1);
  const bySorting = (): [number, number] => {
    const sorted = values.toSorted();
    return [sorted[place]!, sorted[next]!];
  };
  if (values.length <= SORTED) return bySorting();
  const sample = new Float64Array(SORTED);
  // A scattered choice keeps sorted and sawtooth input from being the worst case.
  for (let at = 0; at < SORTED; at++)
    sample[at] = values[Math.floor(((at * 0.618033988749895) % 1) * values.length)]!;
  sample.sort();
  const middle = (place / values.length) * SORTED;
  const [low, high] = [
    sample[Math.floor(middle - MARGIN)] ?? -Infinity,
    sample[Math.ceil(middle + MARGIN)] ?? Infinity,
  ];
  const within = new Float64Array(values.length + 1);
  const [below, count] = sift(values, low, high, within);
  if (place < below || next >= below + count) return bySorting();
  const kept = within.subarray(0, count);
  if (count <= values.length / 2) return selectPair(kept, place - below);
  // So many lie within the bounds only if most of them equal one.
  const [lows, highs] = [surroundings(kept, low).equal, low === high ? 0 : surroundings(kept, high).equal];
  if (lows + highs < count / 2) return bySorting();
  const between = (): Float64Array => kept.filter((value) => value > low && value < high);
  const valueAt = (at: number): number =>
    at < lows ? low : at >= count - highs ? high : selectPair(between(), at - lows)[0];
  return [valueAt(place - below), valueAt(next - below)];
}

/** The most values whose quantiles are found in time for Stop. */
export function mostSelected(fractions: number): number {
  return fractions > MOST_SEARCHES ? 1 << 18 : (1 << 24) / Math.max(1, fractions);
}

/** Finds places of the order among values that are in none. It may rearrange them. */
export class SelectedValues implements OrderedValues {
  readonly count: number;
  readonly #values: Float64Array;
  readonly #isSorted: boolean;
  readonly #found = new Map<number, number>();

  constructor(values: Float64Array, fractions: number) {
    this.count = values.length;
    this.#isSorted = values.length <= SORTED || fractions > MOST_SEARCHES;
    this.#values = this.#isSorted ? values.sort() : values;
  }

  valueAt(place: number): number {
    if (this.#isSorted) return this.#values[place]!;
    if (!this.#found.has(place))
      selectPair(this.#values, place).forEach((value, step) => this.#found.set(place + step, value));
    return this.#found.get(place)!;
  }

  histogramAt(fraction: number): Histogram {
    const { count } = this;
    // The fewest values that make up the fraction, as a division rounds.
    let taken = Math.max(1, Math.floor(fraction * count) - 1);
    while (taken / count < fraction) taken++;
    const value = this.valueAt(taken - 1);
    const { below, equal, before } = this.#isSorted
      ? sortedSurroundings(this.#values, taken - 1)
      : surroundings(this.#values, value);
    const heights = [equal || count - below, equal && count - below - equal];
    return below === 0
      ? { centres: [value, Infinity], heights }
      : { centres: [before, value, Infinity], heights: [below, ...heights] };
  }
}

function sortedSurroundings(sorted: Float64Array, place: number): ReturnType<typeof surroundings> {
  let [start, end] = [place, place + 1];
  while (sorted[start - 1] === sorted[place]) start--;
  while (sorted[end] === sorted[place]) end++;
  return { below: start, equal: end - start, before: sorted[start - 1] ?? -Infinity };
}
