import type { Batch } from '../../columns/batch.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { valueAt } from '../../columns/vector.ts';
import { compilePredicate } from '../../compiler/evaluate.ts';
import { positionOf } from '../../plan/columns.ts';
import { allOf, anyOf, comparison, FALSE, isNull, not } from '../../plan/conditions.ts';
import { type Expression, literal } from '../../plan/expression.ts';
import { columnsOf, type Sort, type SortKey } from '../../plan/plan.ts';
import type { Value } from '../../types/value.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { SpillingSort } from '../spill/spilling-sort.ts';
import { Sorter } from './sorter.ts';

/** Past this, keeping the best rows so far costs more than sorting them all. */
const MAX_TOP_ROWS = 100_000;
const FIRST_SLICE_ROWS = 512;

/** A condition that a row's key sorts before `value` or, with `orLevel`, equals it. */
function ahead(
  { expression: key, descending, nullsFirst }: SortKey,
  value: Value,
  orLevel: boolean,
): Expression {
  if (value === null)
    return anyOf([...(nullsFirst ? [] : [not(isNull(key))]), ...(orLevel ? [isNull(key)] : [])]);
  const test = comparison(`${descending ? '>' : '<'}${orLevel ? '=' : ''}`, key, literal(value, key.type));
  return nullsFirst ? anyOf([test, isNull(key)]) : test;
}

/** True for the rows that come strictly before the last of a sorted batch. Most fail on the first key alone. */
function beforeLast({ keys, columns }: Sorter, sorted: Batch): Expression {
  return keys.reduceRight<Expression>((byLaterKeys, key) => {
    const value = valueAt(sorted.column(positionOf(key.expression, columns)), sorted.length - 1);
    if (byLaterKeys === FALSE) return ahead(key, value, false);
    return allOf([ahead(key, value, true), anyOf([ahead(key, value, false), byLaterKeys])]);
  }, FALSE);
}

/**
 * Top-N: keeps the best rows so far, and a compiled filter drops every row that does not beat the last of them.
 * Gives the rows that may be among the first `limit`, with their keys. If the best outgrow memory, all go on as they come.
 */
async function* topCandidates(input: Batches, sorter: Sorter, limit: number, run: Run): Batches {
  const memory = run.holdings.reserve();
  let kept: Batch[] = [];
  let keptRows = 0;
  let contenders: ((batch: Batch) => Int32Array) | undefined;
  let fits = true;
  // Slices start small, so that there is a bound to beat early on.
  let sliceRows = FIRST_SLICE_ROWS;
  for await (const batch of input) {
    const withKeys = sorter.addKeys(batch);
    for (
      let start = 0;
      start < batch.length;
      start += sliceRows, sliceRows = Math.min(sliceRows * 8, 2 ** 30)
    ) {
      const slice = withKeys.slice(start, start + sliceRows);
      const rows = contenders ? slice.take(contenders(slice)) : slice;
      if (rows.length === 0) continue;
      kept.push(rows);
      keptRows += rows.length;
      memory.add(rows);
      if (fits && keptRows >= Math.max(2 * limit, Math.min(run.context.batchSize, FIRST_SLICE_ROWS))) {
        const sorted = await sorter.sort(concatenateBatches(sorter.types, kept), run.context.checkpoint);
        const best = sorted.batch.slice(0, limit);
        [kept, keptRows] = [[best], limit];
        memory.release();
        memory.add(best);
        contenders = compilePredicate(beforeLast(sorter, best), sorter.columns);
      }
      // Fewer rows than a first slice are never worth spilling, and they give the bound.
      fits &&= !memory.isOver || keptRows < Math.min(run.context.batchSize, FIRST_SLICE_ROWS);
      if (fits) continue;
      memory.release();
      yield* kept.splice(0);
    }
  }
  memory.release();
  yield* kept.splice(0);
}

export async function* sort({ input, keys, limit = Infinity }: Sort, run: Run): Batches {
  if (limit === 0) return;
  const sorter = new Sorter(keys, columnsOf(input));
  const rows = new SpillingSort(sorter, run.holdings, 'sort its rows');
  if (limit > MAX_TOP_ROWS) await rows.addAll(run.open(input));
  else for await (const batch of topCandidates(run.open(input), sorter, limit, run)) await rows.add(batch);
  for await (const batch of rows.sorted()) {
    yield sorter.dropKeys(batch).slice(0, limit);
    if ((limit -= batch.length) <= 0) return;
  }
}
