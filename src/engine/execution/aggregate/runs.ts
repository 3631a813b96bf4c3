import type { Batch } from '../../columns/batch.ts';
import { Scratch } from '../../columns/scratch.ts';
import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { RowLoop } from '../../compiler/row-loop.ts';
import { type RunsState, runsTemplate } from '../../compiler/templates/runs.ts';
import { positionOf } from '../../plan/columns.ts';
import { type Column, columnsIn, type Expression, isVolatile } from '../../plan/expression.ts';
import { isFloating, isPrimitive } from '../../types/type.ts';

/** Shorter runs than this, on average, do not pay for finding them. */
const LEAST_RUN = 4;
const TRIAL_ROWS = 2048;

/** The first rows of a batch's runs, and the way back from them to all its rows. */
export interface Runs {
  readonly heads: Batch;
  /** Expands a number for each run to a number for each row. The next batch overwrites the array. */
  readonly spread: (numbers: Int32Array) => Int32Array;
}

function spread(numbers: Int32Array, runs: Int32Array): Int32Array {
  for (let row = 0; row < runs.length; row++) runs[row] = numbers[runs[row]!]!;
  return runs;
}

/**
 * Finds runs of adjacent rows with equal keys, such as the lines of an invoice, so that a key is computed and
 * looked up once for each run. The finder returns nothing where that would not pay.
 */
export function runFinder(
  keys: readonly Expression[],
  columns: readonly Column[],
): (batch: Batch) => Runs | undefined {
  const read = [...columnsIn(keys).values()];
  const isCheap = keys.length === 1 && withoutFreeCasts(keys[0]!).kind === 'column';
  // 0.0 and -0.0 are equal, yet a function may tell them apart.
  const areComparable = read.length > 0 && read.every(({ type }) => isPrimitive(type) && !isFloating(type));
  if (isCheap || !areComparable || keys.some(isVolatile)) return () => undefined;
  const loop = new RowLoop<number, RunsState>(read, columns, runsTemplate(read));
  const [starts, runs] = [new Scratch(), new Scratch()];
  const positions = read.map((column) => positionOf(column, columns));
  let pays = true;
  let isTried = false;
  return (batch) => {
    pays &&= positions.every((position) => !/^(utf8|int64)$/.test(batch.formOf(position)));
    if (!pays) return undefined;
    const state = { starts: starts.integers(batch.length + 1), runs: runs.integers(batch.length) };
    if (!isTried && batch.length >= TRIAL_ROWS) {
      isTried = true;
      pays = loop.run(batch, state, TRIAL_ROWS) * LEAST_RUN <= TRIAL_ROWS;
      if (!pays) return undefined;
    }
    const count = loop.run(batch, state);
    if (isTried) pays = count * LEAST_RUN <= batch.length;
    return {
      heads: batch.take(state.starts.slice(0, count)),
      spread: (numbers) => spread(numbers, state.runs),
    };
  };
}
