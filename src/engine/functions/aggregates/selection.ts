/** Up to this many values are sorted. Of more, a sample is. */
const SORTED = 2048;
/** The bounds lie this many places of the sample to each side of the one sought: four standard deviations at most. */
const MARGIN = 2 * Math.sqrt(SORTED);

/** Counts the values below `low` and those equal to each bound, and copies those between, with no branch. */
function sift(values: Float64Array, low: number, high: number, between: Float64Array): number[] {
  let [below, upToLow, count, upToHigh] = [0, 0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    const isAboveLow = Number(value > low);
    between[count] = value;
    below = (below + Number(value < low)) | 0;
    upToLow = (upToLow + 1 - isAboveLow) | 0;
    upToHigh = (upToHigh + Number(value <= high)) | 0;
    count = (count + (isAboveLow & Number(value < high))) | 0;
  }
  return [below, upToLow, count, upToHigh];
}

/**
 * The values that sorting would put at `place` and after it, or at `place` again if that is the last. None may be
 * NaN. As in Floyd and Rivest's method, a sample gives two bounds, and only the values between them are kept.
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
  const between = new Float64Array(values.length + 1);
  const [below, upToLow, count, upToHigh] = sift(values, low, high, between) as [
    number,
    number,
    number,
    number,
  ];
  if (place < below || next >= upToHigh || count > values.length / 2) return bySorting();
  if (next < upToLow || place >= upToLow + count || count === 0)
    return [place < upToLow ? low : high, next < upToLow ? low : high];
  const [first, second] = selectPair(between.subarray(0, count), Math.max(0, place - upToLow));
  return place < upToLow ? [low, first] : [first, next < upToLow + count ? second : high];
}
