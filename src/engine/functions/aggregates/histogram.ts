import { JavaRandom } from '../../types/java/random.ts';

/** Centres in ascending order, and how many values each stands for. */
export interface Histogram {
  readonly centres: number[];
  readonly heights: number[];
}

/** Hive's seed for choosing among gaps of equal size. */
const SEED = 31_183;

function mergeClosest({ centres, heights }: Histogram, random: JavaRandom): void {
  let [at, least, ties] = [0, centres[1]! - centres[0]!, 1];
  for (let i = 1; i < centres.length - 1; i++) {
    const gap = centres[i + 1]! - centres[i]!;
    if (gap < least) [at, least, ties] = [i, gap, 1];
    else if (gap === least && random.nextDouble() <= 1 / ++ties) at = i;
  }
  const height = heights[at]! + heights[at + 1]!;
  centres.splice(
    at,
    2,
    centres[at]! * (heights[at]! / height) + (centres[at + 1]! / height) * heights[at + 1]!,
  );
  heights.splice(at, 2, height);
}

/** The streaming histogram of Ben-Haim and Tom-Tov: with one bin too many, the two closest become one. */
export function streamedHistogram(values: readonly number[], bins: number): Histogram {
  const histogram: Histogram = { centres: [], heights: [] };
  const { centres, heights } = histogram;
  const random = new JavaRandom(SEED);
  for (const value of values) {
    const at = centres.findLastIndex((centre) => centre < value) + 1;
    if (centres[at] === value) {
      heights[at]!++;
      continue;
    }
    centres.splice(at, 0, value);
    heights.splice(at, 0, 1);
    if (centres.length > bins) mergeClosest(histogram, random);
  }
  return histogram;
}

/** Takes each bin's values as spread evenly between the centre before it and its own. */
export function quantileOf({ centres, heights }: Histogram, fraction: number): number {
  const total = heights.reduce((sum, height) => sum + height);
  let [bin, below] = [0, 0];
  while ((below + heights[bin]!) / total < fraction) below += heights[bin++]!;
  if (bin === 0) return centres[0]!;
  return (
    centres[bin - 1]! + ((fraction * total - below) * (centres[bin]! - centres[bin - 1]!)) / heights[bin]!
  );
}
