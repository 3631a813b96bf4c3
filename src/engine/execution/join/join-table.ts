import type { Batch } from '../../columns/batch.ts';
import { ABSENT } from '../../columns/byte-index.ts';
import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { compileExpression, compilePredicate, compileProjection } from '../../compiler/evaluate.ts';
import { type Column, type Expression, operation } from '../../plan/expression.ts';
import type { JoinRange } from '../../plan/join-range.ts';
import { columnsOf, type Plan } from '../../plan/plan.ts';
import { BOOLEAN } from '../../types/type.ts';
import { KeyIndex, sharedKeyType } from '../keys/key-index.ts';
import type { Reservation } from '../memory.ts';
import { collect, type Run } from '../run.ts';
import { IntegerSet } from './integer-set.ts';
import type { KeyFilter, KeyValues } from './key-filter.ts';
import { RangeIndex } from './range-index.ts';

/** The rows with key `id` are `rows[starts[id]]` to `rows[starts[id + 1] - 1]`, in their order. */
interface RowLists {
  readonly starts: Int32Array;
  readonly rows: Int32Array;
}

/** The build side of a hash join: the rows that are held in memory, listed by key. */
export interface JoinTable {
  readonly batch: Batch;
  readonly index: Pick<KeyIndex, 'find'>;
  /** The probe keys: what is looked up in the index for each row of the streaming side. */
  readonly sought: readonly Expression[];
  /** Made at first use, since many joins only ask whether a key is there. */
  readonly lists: () => RowLists;
  /** Each row has a key of its own, so a key's id is its row. */
  readonly isUnique: boolean;
  /** The values of one key column, for a `KeyFilter` on the streaming side. */
  readonly keyValues?: (key: number) => KeyValues | undefined;
}

export interface BuildSide {
  readonly plan: Plan;
  readonly keys: readonly { readonly expression: Expression; readonly nullSafe: boolean }[];
  /** The other side's keys. */
  readonly sought: readonly Expression[];
  readonly range?: JoinRange;
  readonly filters: readonly KeyFilter[];
}

/** A counting sort of the rows by their ids. */
function listByKey(ids: Int32Array, keyCount: number): RowLists {
  const starts = new Int32Array(keyCount + 2);
  for (let row = 0; row < ids.length; row++) if (ids[row] !== ABSENT) starts[ids[row]! + 2]!++;
  for (let id = 2; id < starts.length; id++) starts[id]! += starts[id - 1]!;
  const rows = new Int32Array(starts[keyCount + 1]!);
  for (let row = 0; row < ids.length; row++) if (ids[row] !== ABSENT) rows[starts[ids[row]! + 1]!++] = row;
  return { starts, rows };
}

/** As `listByKey`, where each row's id is the row. */
function listEach(length: number): RowLists {
  const starts = new Int32Array(length + 1);
  for (let id = 0; id <= length; id++) starts[id] = id;
  return { starts, rows: starts.subarray(0, length) };
}

/** Finds the rows that can match at all: `=` is never true of NULL. */
function compileMatchable(
  { keys }: BuildSide,
  keyColumns: readonly Column[],
): (keys: Batch) => Int32Array | undefined {
  const strict = keyColumns.filter((_, index) => !keys[index]!.nullSafe);
  if (strict.length === 0) return () => undefined;
  const tests = strict.map((column) => operation('isnotnull', [column], BOOLEAN));
  const select = compilePredicate(operation('and', tests, BOOLEAN), keyColumns);
  return (batch) =>
    batch.columns().every((key) => 'nulls' in key && !key.nulls) ? undefined : select(batch);
}

function rangeTable(
  batch: Batch,
  columns: readonly Column[],
  { value, low, high }: JoinRange,
  memory: Reservation,
): JoinTable {
  const ends = compileProjection([low, high], columns)(batch);
  const index = new RangeIndex(ends.column(0), ends.column(1), value.type);
  memory.resize(index.bytes);
  return { batch, index, sought: [value], lists: () => index, isUnique: false };
}

export async function buildJoinTable(side: BuildSide, run: Run): Promise<JoinTable> {
  const columns = columnsOf(side.plan);
  const purpose = 'hold one side of a join';
  const batch = await collect(
    run.open(side.plan, side.filters),
    columns.map(({ type }) => type),
    run.reserve(purpose),
    run.context.checkpoint,
  );

  if (side.range) return rangeTable(batch, columns, side.range, run.reserve(purpose));
  const expressions = side.keys.map(({ expression }) => expression);
  const keysOf = compileProjection(expressions, columns);
  const matchableOf = compileMatchable(
    side,
    expressions.map(({ type }, id): Column => ({ kind: 'column', id, name: 'key', type })),
  );
  const index = run.own(
    new KeyIndex(expressions.map((key, at) => sharedKeyType(key.type, side.sought[at]!.type))),
  );
  const memory = run.reserve(purpose);
  const ids = new Int32Array(batch.length);
  let start = 0;
  for (const part of batch.split(run.context.batchSize)) {
    const keys = keysOf(part);
    const matchable = matchableOf(keys);
    if (!matchable || matchable.length === part.length)
      ids.set(index.insert(keys.columns(), part.length), start);
    else {
      ids.fill(ABSENT, start, start + part.length);
      const found = index.insert(keys.take(matchable).columns(), matchable.length);
      for (let at = 0; at < found.length; at++) ids[start + matchable[at]!] = found[at]!;
    }
    start += part.length;
    memory.resize(index.bytes + 3 * ids.byteLength);
    await run.context.checkpoint();
  }
  const keyValues = (key: number): KeyValues | undefined => {
    const { expression, nullSafe } = side.keys[key]!;
    const isCheap = !nullSafe && withoutFreeCasts(expression).kind === 'column';
    const set = isCheap && IntegerSet.of(compileExpression(expression, columns)(batch));
    return set ? run.own(set) : index.encoderOf(key);
  };
  const isUnique = index.size === batch.length;
  let lists: RowLists | undefined;
  return {
    batch,
    index,
    sought: side.sought,
    keyValues,
    isUnique,
    lists: () => (lists ??= isUnique ? listEach(batch.length) : listByKey(ids, index.size)),
  };
}
