import { valueAt, type Vector } from '../../engine/batches.ts';
import { type HiveType, isDateOrTimestamp, isFloating, isNumeric, type Value } from '../../engine/values.ts';
import type { Bin } from '../results.ts';
import type { Rows } from './source.ts';
import type { StoppableTask } from './stoppable-task.ts';

const MILLIS_PER_DAY = 86_400_000;
const TIME_STEPS = [1, 10, 60, 300, 900, 3600, 10_800, 21_600, 43_200].map((seconds) => seconds * 1000);

/** Whether the type's values have places along an axis. */
export function isMeasurable(type: HiveType): boolean {
  return isNumeric(type) || isDateOrTimestamp(type);
}

/** A value's place along an axis, with times in milliseconds; NaN for NULL and for what is not finite. */
export function placerFor(type: HiveType): (value: Value) => number {
  const factor = type.kind === 'date' ? MILLIS_PER_DAY : 1;
  const divisor = type.kind === 'decimal' ? Number(`1e${type.scale}`) : type.kind === 'timestamp' ? 1000 : 1;
  const wideDivisor = type.kind === 'timestamp' ? 1e6 : divisor;
  return (value) => {
    if (typeof value === 'number') return Number.isFinite(value) ? (value * factor) / divisor : NaN;
    return value === null ? NaN : Number(value) / wideDivisor;
  };
}

export function placesIn(vector: Vector, length: number, place: (value: Value) => number): Float64Array {
  const places = new Float64Array(length);
  for (let row = 0; row < length; row++) places[row] = place(valueAt(vector, row));
  return places;
}

/** 1, 2 or 5 times a power of ten. */
function roundStep(least: number): number {
  const power = Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least)!;
}

/** A round width of at least `least`, and no finer than the type's values. */
function binWidth(type: HiveType, least: number): number {
  if (isDateOrTimestamp(type)) {
    const short = type.kind === 'timestamp' ? TIME_STEPS.find((step) => step >= least) : undefined;
    return short ?? roundStep(Math.max(1, least / MILLIS_PER_DAY)) * MILLIS_PER_DAY;
  }
  const finest = isFloating(type) ? 1e-300 : Number(`1e-${type.kind === 'decimal' ? type.scale : 0}`);
  return roundStep(Math.max(least, finest));
}

interface Distribution {
  readonly bins: readonly Bin[];
  /** The rows that have a place, and their mean. */
  readonly count: number;
  readonly mean: number;
}

/** A column's values counted in at most about `mostBins` bins of one round width. */
export async function distributionOf(
  rows: Rows,
  column: number,
  mostBins: number,
  task: StoppableTask,
): Promise<Distribution> {
  const { type } = rows.fields[column]!;
  const place = placerFor(type);
  const visit = async (take: (places: Float64Array) => void): Promise<void> => {
    for await (const piece of task.read(rows, [column])) take(placesIn(piece.column(0), piece.length, place));
  };

  const seen = { least: Infinity, greatest: -Infinity, count: 0, sum: 0 };
  await visit((places) => {
    for (const value of places) {
      if (Number.isNaN(value)) continue;
      seen.least = Math.min(seen.least, value);
      seen.greatest = Math.max(seen.greatest, value);
      seen.sum += value;
      seen.count++;
    }
  });
  const { least, greatest, count, sum } = seen;
  if (count === 0) return { bins: [], count, mean: NaN };

  const wanted = Math.min(mostBins, Math.ceil(2 * Math.sqrt(count)));
  // Edges must differ within the digits that they are rounded to.
  const spread = greatest / wanted - least / wanted || 1;
  const width = binWidth(type, Math.max(spread, Math.abs(least) * 1e-13));
  const edge = (step: number): number => Number((step * width).toPrecision(15));
  // 0.3 / 0.1 is just under 3, yet 0.3 belongs to the bin that starts there.
  const stepOf = (value: number): number => Math.floor(value / width + 1e-9);
  const first = stepOf(least);
  const counts = new Float64Array(stepOf(greatest) - first + 1);
  await visit((places) => {
    for (const value of places) if (!Number.isNaN(value)) counts[stepOf(value) - first]!++;
  });
  const bins = Array.from(counts, (inBin, at) => ({
    start: edge(first + at),
    end: edge(first + at + 1),
    count: inBin,
  }));
  return { bins, count, mean: sum / count };
}
