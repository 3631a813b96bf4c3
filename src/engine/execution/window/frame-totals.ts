import type { Numbers, NumericVector, Vector } from '../../columns/vector.ts';
import { methodFor } from '../../compiler/templates/accumulate.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { finishNumbers } from '../aggregate/finish.ts';
import type { Frames } from './frames.ts';

/** Cells for each row, laid out as an accumulator's for a group: rows, NULLs and total. */
const STRIDE = 3;

/** The sum of the rows before each row; undefined unless every one of them is exact. */
function runningSums(values: Numbers): Float64Array | undefined {
  const sums = new Float64Array(values.length + 1);
  let sum = 0;
  for (let row = 0; row < values.length; row++) {
    sum += values[row]!;
    if (Math.trunc(values[row]!) !== values[row] || Math.abs(sum) > 2 ** 52) return undefined;
    sums[row + 1] = sum;
  }
  return sums;
}

function runningNulls(nulls: Uint8Array): Int32Array {
  const counts = new Int32Array(nulls.length + 1);
  for (let row = 0, count = 0; row < nulls.length; row++) counts[row + 1] = count += nulls[row]!;
  return counts;
}

function differences(
  { frameStart, frameEnd }: Frames,
  sums: Float64Array | null,
  nulls: Int32Array | null,
): Float64Array {
  const cells = new Float64Array(STRIDE * frameStart.length);
  for (let row = 0; row < frameStart.length; row++) {
    const start = frameStart[row]!;
    const end = Math.max(start, frameEnd[row]!);
    cells[STRIDE * row] = end - start;
    if (nulls !== null) cells[STRIDE * row + 1] = nulls[end]! - nulls[start]!;
    if (sums !== null) cells[STRIDE * row + 2] = sums[end]! - sums[start]!;
  }
  return cells;
}

/**
 * `count`, `sum` and `avg` over any frame, as differences of running totals. Fractions would round differently that
 * way, so for them, and for any other aggregate, this gives nothing.
 */
export function frameTotals(
  call: AggregateCall,
  args: readonly Vector[],
  frames: Frames,
): Vector | undefined {
  const method = methodFor(call);
  const isTotal = method === 'count' || method === 'exact-sum' || method === 'floating-sum';
  if (!isTotal || call.distinct || args.length > 1 || args.some(({ kind }) => kind !== 'numeric'))
    return undefined;
  const [argument] = args as readonly NumericVector[];
  const sums = method === 'count' ? null : runningSums(argument!.values);
  if (sums === undefined) return undefined;
  const cells = differences(frames, sums, argument?.nulls ? runningNulls(argument.nulls) : null);
  return finishNumbers({ call, method, offset: 1 }, cells, STRIDE);
}
