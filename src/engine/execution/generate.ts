import { asUtf8 } from '../columns/as-utf8.ts';
import { Batch } from '../columns/batch.ts';
import { longestOf } from '../columns/byte-ranges.ts';
import { valuesOf, vectorOf } from '../columns/vector.ts';
import { compileExpression, compileProjection } from '../compiler/evaluate.ts';
import { isVolatile } from '../plan/expression.ts';
import { columnsOf, type Generate } from '../plan/plan.ts';
import { simpleSplitOf } from '../plan/split.ts';
import { executionError } from '../types/error.ts';
import type { Value } from '../types/value.ts';
import type { Batches } from './context.ts';
import { piecesExploder } from './explode-pieces.ts';
import type { Run } from './run.ts';

/** The most rows that a table function may make of one input row, since it makes them all at once. */
const MAX_ROWS_FROM_ONE = 10_000_000;

/** Runs a table function on the rows of a batch, pausing whenever it has made about `limit` rows. */
function* expandRows(
  { bound, columns, outer }: Generate,
  batch: Batch,
  args: Batch,
  limit: number,
): Generator<Batch> {
  const argumentValues = args.columns().map(valuesOf);
  const values = new Array<Value>(args.width);
  for (let row = 0; row < batch.length; ) {
    const sources: number[] = [];
    const made = columns.map((): Value[] => []);
    let before = 0;
    const emit = (...cells: Value[]): void => {
      if (sources.push(row) - before > MAX_ROWS_FROM_ONE)
        throw executionError(
          `a table function makes at most ${MAX_ROWS_FROM_ONE.toLocaleString('en')} rows of one row`,
        );
      for (let index = 0; index < made.length; index++) made[index]!.push(cells[index] ?? null);
    };
    for (; row < batch.length && sources.length < limit; row++) {
      before = sources.length;
      for (let index = 0; index < values.length; index++) values[index] = argumentValues[index]![row]!;
      bound.body(emit, ...(values as never[]));
      if (outer && sources.length === before) emit();
    }
    const vectors = columns.map(({ type }, index) => vectorOf(type, made[index]!));
    yield batch.take(new Int32Array(sources)).beside(new Batch(sources.length, vectors));
  }
}

export async function* generate(plan: Generate, run: Run): Batches {
  const columns = columnsOf(plan.input);
  const { batchSize } = run.context;
  const argumentsOf = compileProjection(plan.args, columns);
  const split = /^(pos)?explode$/.test(plan.name) && !plan.outer ? simpleSplitOf(plan.args[0]) : undefined;
  const textsOf = split && !isVolatile(split.call) && compileExpression(split.call.args[0]!, columns);
  const explode = split && piecesExploder(split.splitter, plan.name === 'posexplode', batchSize);
  for await (const batch of run.open(plan.input)) {
    const texts = textsOf && asUtf8(textsOf(batch));
    // A text shorter than the row limit cannot exceed it. A longer one takes the general path, which checks.
    if (texts && longestOf(texts) < MAX_ROWS_FROM_ONE) yield* explode!(batch, texts);
    else yield* expandRows(plan, batch, argumentsOf(batch), batchSize);
  }
}
