import type { Batch } from '../columns/batch.ts';
import { concatenateBatches } from '../columns/concatenate.ts';
import { compilePredicate, compileProjection } from '../compiler/evaluate.ts';
import type { Expression } from '../plan/expression.ts';
import { columnsOf, type Expand } from '../plan/plan.ts';
import type { Batches } from './context.ts';
import type { Run } from './run.ts';

const BATCHES_HELD = 16;

/** A counting sort of the copies, set after set, by the input row that each was made from. */
function inRowOrder(
  selections: readonly Int32Array[],
  length: number,
): { rows: Int32Array; copies: Int32Array } {
  const starts = new Int32Array(length + 1);
  for (const selected of selections) for (const row of selected) starts[row + 1]!++;
  for (let row = 1; row <= length; row++) starts[row]! += starts[row - 1]!;
  const rows = new Int32Array(starts[length]!);
  const copies = new Int32Array(rows.length);
  let copy = 0;
  for (const selected of selections) {
    for (const row of selected) {
      rows[starts[row]!] = row;
      copies[starts[row]!++] = copy++;
    }
  }
  return { rows, copies };
}

/** An `Expand` with conditions. A set is computed only for the rows that meet its condition. */
export async function* interleave(
  { input, columns, sets }: Expand,
  conditions: readonly Expression[],
  run: Run,
): Batches {
  const inputColumns = columnsOf(input);
  const selects = conditions.map((condition) => compilePredicate(condition, inputColumns));
  const computes = sets.map((set) => compileProjection(set, inputColumns));
  const types = columns.map(({ type }) => type);
  // The copies that are held at once fill only a few batches.
  const step = Math.ceil((BATCHES_HELD * run.context.batchSize) / sets.length);
  const copy = (batch: Batch): Batch => {
    const selections = selects.map((select) => select(batch));
    const parts = selections.flatMap((selected, set) =>
      selected.length > 0 ? [computes[set]!(batch.take(selected))] : [],
    );
    const { rows, copies } = inRowOrder(selections, batch.length);
    return batch.take(rows).beside(concatenateBatches(types, parts).take(copies));
  };
  for await (const whole of run.open(input)) for (const batch of whole.split(step)) yield copy(batch);
}
