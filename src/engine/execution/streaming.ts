import { Batch } from '../columns/batch.ts';
import { vectorOf } from '../columns/vector.ts';
import { compilePredicate, compileProjection, evaluateConstant } from '../compiler/evaluate.ts';
import type { Expression } from '../plan/expression.ts';
import {
  columnsOf,
  type Expand,
  type Filter,
  type Limit,
  type Plan,
  type Union,
  type Values,
} from '../plan/plan.ts';
import type { Batches } from './context.ts';
import { interleave } from './interleave.ts';
import { filtersForBranch, type KeyFilter } from './join/key-filter.ts';
import type { Run } from './run.ts';

// The operators that hold nothing: each batch goes out before the next comes in.

export async function* values({ columns, rows }: Values): Batches {
  const vectors = columns.map(({ type }, index) =>
    vectorOf(
      type,
      rows.map((row) => evaluateConstant(row[index]!)),
    ),
  );
  yield new Batch(rows.length, vectors);
}

export async function* filter(
  { input, condition }: Filter,
  run: Run,
  filters: readonly KeyFilter[],
): Batches {
  const select = compilePredicate(condition, columnsOf(input));
  for await (const batch of run.open(input, filters)) {
    const rows = select(batch);
    yield rows.length === batch.length ? batch : batch.take(rows);
  }
}

export async function* project(
  input: Plan,
  expressions: readonly Expression[],
  run: Run,
  filters?: readonly KeyFilter[],
): Batches {
  const compute = compileProjection(expressions, columnsOf(input));
  for await (const batch of run.open(input, filters)) yield compute(batch);
}

export async function* expand(plan: Expand, run: Run): Batches {
  const { input, sets, conditions } = plan;
  if (conditions) return yield* interleave(plan, conditions, run);
  const columns = columnsOf(input);
  const projections = sets.map((set) => compileProjection([...columns, ...set], columns));
  for await (const batch of run.open(input)) for (const compute of projections) yield compute(batch);
}

export async function* limit({ input, offset, count }: Limit, run: Run): Batches {
  if (count === 0) return;
  let seen = 0;
  for await (const batch of run.open(input)) {
    if (seen + batch.length > offset) yield batch.slice(Math.max(0, offset - seen), offset + count - seen);
    seen += batch.length;
    if (seen >= offset + count) return;
  }
}

export async function* union(plan: Union, run: Run, filters: readonly KeyFilter[]): Batches {
  for (const input of plan.inputs) yield* run.open(input, filtersForBranch(plan, input, filters));
}
