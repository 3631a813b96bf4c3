import { Batch } from '../../columns/batch.ts';
import { firstRows } from '../../columns/byte-index.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { type Aggregate, columnsOf } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import type { KeyFilter } from '../join/key-filter.ts';
import { KeyIndex } from '../keys/key-index.ts';
import { batchBytes, type Run } from '../run.ts';
import { GroupedCalls } from './grouped-calls.ts';
import { passesOver } from './passes.ts';

async function* aggregateAll(plan: Aggregate, run: Run): Batches {
  const calls = run.own(new GroupedCalls(plan.aggregates, columnsOf(plan.input), false));
  const memory = run.reserve('compute its aggregates');
  calls.grow(1);
  for await (const batch of run.open(plan.input)) {
    calls.add(batch, null);
    memory.resize(calls.bytes);
  }
  yield new Batch(1, calls.results(0, 1));
}

async function* aggregateGroups(plan: Aggregate, run: Run, filters: readonly KeyFilter[]): Batches {
  const columns = columnsOf(plan.input);
  const expressions = plan.keys.map(({ expression }) => expression);
  const keysOf = compileProjection(expressions, columns);
  const index = run.own(new KeyIndex(plan.keys.map(({ column }) => column.type)));
  const calls = run.own(new GroupedCalls(plan.aggregates, columns, true));
  const [tableMemory, keyMemory] = [run.reserve('hold its groups'), run.reserve('hold its groups')];
  const groupKeys: Batch[] = [];
  for await (const { rows, heads, spread } of passesOver(plan, run, filters)) {
    const keys = keysOf(heads);
    const known = index.size;
    const groups = index.insert(keys.columns(), keys.length);
    calls.grow(index.size);
    if (plan.aggregates.length > 0) calls.add(rows, spread(groups));
    tableMemory.resize(index.bytes + calls.bytes);
    if (index.size === known) continue;
    const newKeys =
      index.size - known === keys.length ? keys : keys.take(firstRows(groups, known, index.size));
    // With nothing to add up, a group is complete as soon as it is seen.
    if (plan.aggregates.length === 0) yield newKeys;
    else {
      keyMemory.grow(batchBytes(newKeys));
      groupKeys.push(newKeys);
    }
  }
  let start = 0;
  for (const keys of groupKeys) {
    yield keys.beside(new Batch(keys.length, calls.results(start, (start += keys.length))));
  }
}

export function aggregate(plan: Aggregate, run: Run, filters: readonly KeyFilter[]): Batches {
  return plan.keys.length === 0 ? aggregateAll(plan, run) : aggregateGroups(plan, run, filters);
}
