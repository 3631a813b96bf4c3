import type { Batch } from '../../columns/batch.ts';
import { firstRows } from '../../columns/byte-index.ts';
import { withRoom } from '../../columns/scratch.ts';
import { gatherIntegers } from '../../columns/take.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { columnsIn, isVolatile } from '../../plan/expression.ts';
import { distinctExpressions } from '../../plan/identity.ts';
import { type Aggregate, columnsOf, type Expand } from '../../plan/plan.ts';
import { expressionsOf } from '../../plan/traverse.ts';
import type { KeyFilter } from '../join/key-filter.ts';
import { KeyIndex } from '../keys/key-index.ts';
import type { Run } from '../run.ts';
import { runFinder, type Runs } from './runs.ts';

/** A batch to aggregate: all its `rows`, and the fewer head rows whose keys decide their groups. */
export interface Pass extends Runs {
  readonly rows: Batch;
}

export function passMaker(plan: Aggregate): (rows: Batch) => Pass {
  const runsOf = runFinder(
    plan.keys.map(({ expression }) => expression),
    columnsOf(plan.input),
  );
  return (rows) => ({ rows, ...(runsOf(rows) ?? { heads: rows, spread: (groups) => groups }) });
}

async function* overRuns(plan: Aggregate, run: Run, filters: readonly KeyFilter[]): AsyncGenerator<Pass> {
  const passOver = passMaker(plan);
  for await (const rows of run.open(plan.input, filters)) yield passOver(rows);
}

const NO_IDS = new Int32Array(0);

/** ROLLUP and its kin: rows are grouped once by all keys, and only those groups are looked up for each set. */
async function* overSets(plan: Expand, run: Run, isFull: () => boolean): AsyncGenerator<Pass> {
  const columns = columnsOf(plan.input);
  const keys = distinctExpressions(plan.sets.flat().filter(({ kind }) => kind !== 'literal'));
  const keysOf = compileProjection(keys, columns);
  const index = run.own(new KeyIndex(keys.map(({ type }) => type)));
  const memory = run.holdings.reserve();
  const sets = plan.sets.map((set) => ({
    copy: compileProjection([...columns, ...set], columns),
    groupOfId: new Int32Array(0),
  }));
  // Once memory is full, each row is looked up for each set.
  let isPlain = false;
  for await (const rows of run.open(plan.input)) {
    const known = index.size;
    const ids = isPlain ? NO_IDS : index.insert(keysOf(rows).columns(), rows.length);
    const fresh = rows.take(firstRows(ids, known, index.size));
    memory.resize(index.bytes + index.size * sets.length * Int32Array.BYTES_PER_ELEMENT);
    for (const set of sets) {
      const spread = (groups: Int32Array): Int32Array => {
        (set.groupOfId = withRoom(set.groupOfId, index.size)).set(groups, known);
        return gatherIntegers(set.groupOfId, ids);
      };
      isPlain ||= isFull() || memory.isOver;
      yield isPlain
        ? { rows, heads: set.copy(rows), spread: (groups) => groups }
        : { rows, heads: set.copy(fresh), spread };
      await run.context.checkpoint();
    }
  }
  const { profile } = run.context;
  const input = profile.get(plan.input)!;
  profile.set(plan, { ...input, rows: input.rows * sets.length, firstRows: undefined });
}

/** Whether the grouping sets supply all of an aggregate's keys, and none of its arguments. */
function groupsBySets({ keys, aggregates }: Aggregate, input: Expand): boolean {
  const copies = columnsIn(input.columns);
  const args = columnsIn(aggregates.flatMap((call) => call.args));
  return (
    !input.conditions &&
    !expressionsOf(input).some(isVolatile) &&
    keys.every(({ expression }) => expression.kind === 'column' && copies.has(expression.id)) &&
    input.columns.every(({ id }) => !args.has(id))
  );
}

/** Once `isFull` is true, `spread` may be given any numbers for the heads, and not only their groups. */
export function passesOver(
  plan: Aggregate,
  run: Run,
  filters: readonly KeyFilter[],
  isFull: () => boolean,
): AsyncIterable<Pass> {
  const { input } = plan;
  return input.kind === 'expand' && groupsBySets(plan, input)
    ? overSets(input, run, isFull)
    : overRuns(plan, run, filters);
}
