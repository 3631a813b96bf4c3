import { ABSENT } from '../../columns/byte-index.ts';
import { Scratch } from '../../columns/scratch.ts';
import { lengthOf, valuesOf, type Vector } from '../../columns/vector.ts';
import { numberAt } from '../../columns/words.ts';
import { type HiveType, isMoment } from '../../types/type.ts';

/** A range is listed in each stretch that it touches. Stretches are made longer until the lists are about this short. */
const LISTINGS_PER_RANGE = 8;
const FREE_LISTINGS = 1 << 18;

/** Doubles in the values' order, though two values may get the same one. NULL becomes NaN, and NaN the greatest. */
function positionsOf(vector: Vector, type: HiveType): Float64Array {
  const positions = new Float64Array(lengthOf(vector));
  if (vector.kind === 'numeric') {
    for (let row = 0; row < positions.length; row++)
      positions[row] = Number.isNaN(vector.values[row]) ? Infinity : vector.values[row]!;
  } else if (vector.kind === 'int64') {
    for (let row = 0; row < positions.length; row++) positions[row] = numberAt(vector.words, row);
  } else {
    // A time's `bigint` counts nanoseconds, and its `number` microseconds.
    const unit = isMoment(type) ? 1000n : 1n;
    valuesOf(vector).forEach((value, row) => {
      const position = Number(typeof value === 'bigint' ? value / unit : value);
      positions[row] = value === null ? Number.NaN : Number.isNaN(position) ? Infinity : position;
    });
  }
  const nulls = 'nulls' in vector && vector.nulls;
  if (nulls)
    for (let row = 0; row < positions.length; row++) if (nulls[row] === 1) positions[row] = Number.NaN;
  return positions;
}

/** For each position, the last cut at or below it; `ABSENT` if there is none. */
function locate(cuts: Float64Array, positions: Float64Array, stretches: Int32Array): Int32Array {
  for (let row = 0; row < positions.length; row++) {
    const position = positions[row]!;
    let first = 0;
    for (let left = cuts.length; left > 1; ) {
      const half = left >> 1;
      first += half & -Number(cuts[first + half]! <= position);
      left -= half;
    }
    stretches[row] = cuts[first]! <= position ? first : ABSENT;
  }
  return stretches;
}

/**
 * Finds the ranges that a value may lie in. The line of values is cut at the ranges' low ends, and each stretch
 * lists, in their order, the ranges that touch it. The join's condition then decides.
 */
export class RangeIndex {
  /** The ranges of stretch `id` are `rows[starts[id]]` to `rows[starts[id + 1] - 1]`. */
  readonly starts: Int32Array;
  readonly rows: Int32Array;
  readonly #cuts: Float64Array;
  readonly #type: HiveType;
  readonly #ids = new Scratch();

  constructor(lowEnds: Vector, highEnds: Vector, type: HiveType) {
    const [lows, highs] = [positionsOf(lowEnds, type), positionsOf(highEnds, type)];
    const [firsts, lasts] = [new Int32Array(lows.length), new Int32Array(lows.length)];
    const spanOf = (row: number): number =>
      firsts[row] === ABSENT ? 0 : Math.max(0, lasts[row]! - firsts[row]! + 1);
    let cuts = lows
      .filter((low) => !Number.isNaN(low))
      .sort()
      .filter((low, at, all) => low !== all[at - 1]);
    for (; ; cuts = cuts.filter((_, at) => at % 4 === 0)) {
      locate(cuts, lows, firsts);
      locate(cuts, highs, lasts);
      const listings = firsts.reduce((sum, _, row) => sum + spanOf(row), 0);
      if (listings <= FREE_LISTINGS + LISTINGS_PER_RANGE * lows.length) break;
    }
    const starts = new Int32Array(cuts.length + 2);
    for (let row = 0; row < lows.length; row++)
      for (let step = spanOf(row) - 1; step >= 0; step--) starts[firsts[row]! + step + 2]!++;
    for (let id = 2; id < starts.length; id++) starts[id]! += starts[id - 1]!;
    const rows = new Int32Array(starts.at(-1)!);
    for (let row = 0; row < lows.length; row++)
      for (let step = spanOf(row) - 1; step >= 0; step--) rows[starts[firsts[row]! + step + 1]!++] = row;
    [this.starts, this.rows, this.#cuts, this.#type] = [starts, rows, cuts, type];
  }

  get bytes(): number {
    return this.starts.byteLength + this.rows.byteLength + this.#cuts.byteLength;
  }

  /** Each value's stretch. The array is good until the next call. */
  find([values]: readonly Vector[], length: number): Int32Array {
    return locate(this.#cuts, positionsOf(values!, this.#type), this.#ids.integers(length));
  }
}
