import { Batch } from '../../columns/batch.ts';
import { type NumericVector, valueAt, vectorOf } from '../../columns/vector.ts';
import type { BoundAggregate } from '../../functions/definition.ts';
import { ascending } from '../../plan/build.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import { INT } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Batches } from '../context.ts';
import type { Run } from '../run.ts';
import { Sorter } from '../sort/sorter.ts';
import { SpillingSort } from './spilling-sort.ts';

/**
 * The results of an aggregate that needs only its values in order, as a percentile does. A sort can pause and spill,
 * so a group may have any number of values. The rows have the value first and the group last.
 */
export async function* resultsBySorting(
  { fold, returns }: BoundAggregate,
  sources: readonly (Batches | Iterable<Batch>)[],
  groupCount: number,
  value: Column,
  { holdings, context }: Run,
): Batches {
  const group = newColumn('group', INT);
  const sorter = new Sorter([ascending(group), ascending(value)], [value, group]);
  const sort = new SpillingSort(sorter, holdings, 'sort the values of a percentile');
  const counts = new Float64Array(groupCount);
  for (const source of sources) {
    for await (const batch of source) {
      const rows = batch.project([0, batch.width - 1]);
      const [values, groups] = [rows.column(0), (rows.column(1) as NumericVector).values];
      for (let row = 0; row < rows.length; row++) if (valueAt(values, row) !== null) counts[groups[row]!]!++;
      await sort.add(rows);
      await context.checkpoint();
    }
  }
  const results: Value[] = [];
  let [current, reader] = [0, fold.sorted!.reader(counts[0]!)];
  const moveTo = (next: number): void => {
    for (; current < next; reader = fold.sorted!.reader(counts[++current] ?? 0))
      results.push(reader.result());
  };
  const takeResults = (): Batch => new Batch(results.length, [vectorOf(returns, results.splice(0))]);
  for await (const whole of sort.sorted()) {
    for (const rows of whole.split(context.batchSize)) {
      const [values, groups] = [rows.column(0), (rows.column(1) as NumericVector).values];
      for (let row = 0; row < rows.length; row++) {
        if (groups[row] !== current) moveTo(groups[row]!);
        const next = valueAt(values, row);
        if (next !== null) reader.add(Number(next));
      }
      if (results.length > 0) yield takeResults();
      await context.checkpoint();
    }
  }
  moveTo(groupCount);
  yield takeResults();
}
