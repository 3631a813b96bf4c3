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
import { batchBytes, type Run } from '../run.ts';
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

/** Top-N: keeps the best rows so far, and a compiled filter drops every row that does not beat the last of them. */
async function topRows(input: Batches, sorter: Sorter, limit: number, run: Run): Promise<Batch> {
  const memory = run.reserve('sort its rows');
  let kept: Batch[] = [];
  let keptRows = 0;
  let contenders: ((batch: Batch) => Int32Array) | undefined;
  const trim = async (): Promise<Batch> => {
    const { batch } = await sorter.sort(concatenateBatches(sorter.types, kept), run.context.checkpoint);
    return batch.slice(0, limit);
  };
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
      memory.grow(batchBytes(rows));
      if (keptRows < Math.max(2 * limit, Math.min(run.context.batchSize, FIRST_SLICE_ROWS))) continue;
      const best = await trim();
      [kept, keptRows] = [[best], limit];
      memory.resize(batchBytes(best));
      contenders = compilePredicate(beforeLast(sorter, best), sorter.columns);
    }
  }
  return trim();
}

export async function* sort({ input, keys, limit }: Sort, run: Run): Batches {
  if (limit === 0) return;
  const sorter = new Sorter(keys, columnsOf(input));
  const sorted =
    limit !== undefined && limit <= MAX_TOP_ROWS
      ? await topRows(run.open(input), sorter, limit, run)
      : (await sorter.sortAll(run.open(input), run)).batch;
  yield sorter.dropKeys(sorted).slice(0, limit ?? sorted.length);
}
