// Running an operator on one part of its rows at a time, and putting the parts' rows back in order.
import { Batch } from '../../columns/batch.ts';
import { numericVector } from '../../columns/vector.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan, Values } from '../../plan/plan.ts';
import { BIGINT } from '../../types/type.ts';
import { BatchSizer, needsBatchSizer } from '../batch-sizer.ts';
import type { Batches } from '../context.ts';
import { holdingIn, type Run } from '../run.ts';
import { Sorter } from '../sort/sorter.ts';
import { mergeRuns } from './merge-runs.ts';
import { SpillFile } from './spill-file.ts';

export type Operator<Kind extends Plan> = (plan: Kind, run: Run) => Batches;

/** Stands in a plan for rows that `runOnPart` hands in. */
export function placeholder(columns: readonly Column[]): Values {
  return { kind: 'values', columns, rows: [] };
}

/** Runs an operator with the given rows as its inputs, and then releases all that it held. */
export async function* runOnPart<Kind extends Plan>(
  operator: Operator<Kind>,
  plan: Kind,
  run: Run,
  rowsOf: (input: Plan) => Batches | Iterable<Batch>,
): Batches {
  const holdings = run.holdings.nested();
  const sizer = needsBatchSizer(plan) ? new BatchSizer(run.context) : undefined;
  async function* open(input: Plan): Batches {
    for await (const batch of rowsOf(input)) yield* batch.split(run.context.batchSize);
  }
  const batches = operator(plan, {
    ...run,
    ...holdingIn(holdings),
    open: (input) => (sizer ? sizer.pieces(open(input)) : open(input)),
  });
  for await (const batch of batches) {
    sizer?.finish(batch);
    await run.context.checkpoint();
    if (batch.length > 0) yield batch;
  }
  holdings.release();
}

/** Numbers the rows of a stream, so that their order can be restored. */
export class RowNumbers {
  readonly column: Column = newColumn('row', BIGINT);
  count = 0;

  /** The batch with the numbers as its last column. */
  addTo(batch: Batch): Batch {
    const numbers = new (this.count + batch.length < 2 ** 31 ? Int32Array : Float64Array)(batch.length);
    for (let row = 0, first = this.count; row < numbers.length; row++) numbers[row] = first + row;
    this.count += batch.length;
    return batch.beside(new Batch(batch.length, [numericVector(numbers)]));
  }
}

/**
 * The rows of all parts in the order that the operator gives in memory: that of the columns `numbers`, by which each
 * part is sorted already. If nothing above can see the order, the parts simply follow one another.
 */
export async function* inOriginalOrder(
  parts: AsyncIterable<Batches> | Iterable<Batches>,
  columns: readonly Column[],
  numbers: readonly Column[],
  run: Run,
  purpose: string,
): Batches {
  if (!run.isOrderSeen()) {
    for await (const part of parts) yield* part;
    return;
  }
  const keys = numbers.map((expression) => ({ expression, descending: false, nullsFirst: false }));
  const sorter = new Sorter(keys, columns);
  const runs: SpillFile[] = [];
  for await (const part of parts)
    runs.push(await new SpillFile(run.holdings, sorter.types, purpose).fill(part));
  yield* mergeRuns(runs, sorter, run.holdings, purpose);
}
