import { Batch, concatenate, type Vector } from '../../engine/batches.ts';
import { allOf, type Column, compilePredicate, newColumn, Sorter } from '../../engine/operators.ts';
import type { Arrangement } from '../results.ts';
import { conditionOf, mayShow, shows } from './conditions.ts';
import type { Rows } from './source.ts';
import type { StoppableTask } from './stoppable-task.ts';

/** Kept, so that each further arrangement costs only a list of row numbers. */
const joined = new WeakMap<Rows, Batch>();

async function asOneBatch(rows: Rows, task: StoppableTask): Promise<Batch> {
  if (joined.has(rows)) return joined.get(rows)!;
  const vectors: Vector[] = [];
  for (const [at, { type }] of rows.fields.entries()) {
    vectors.push(
      concatenate(
        type,
        rows.batches.map((batch) => batch.column(at)),
      ),
    );
    await task.checkpoint();
  }
  return joined.set(rows, new Batch(rows.rowCount, vectors)).get(rows)!;
}

/** Gives 1 for each row of a batch in which some cell shows the text. */
function compileSearch(text: string, columns: readonly Column[]): (batch: Batch) => Uint8Array {
  const searches = columns.flatMap((column, at) =>
    mayShow(column.type, text) ? [{ at, find: compilePredicate(shows(column, text), [column]) }] : [],
  );
  return (batch) => {
    const marks = new Uint8Array(batch.length);
    for (const { at, find } of searches) {
      const found = find(batch.project([at]));
      for (let i = 0; i < found.length; i++) marks[found[i]!] = 1;
    }
    return marks;
  };
}

async function matchingRows(
  rows: Rows,
  columns: readonly Column[],
  { filters, search }: Arrangement,
  task: StoppableTask,
): Promise<Int32Array> {
  const conditions = filters.map((filter) => conditionOf(filter, columns[filter.column]!));
  const filter = compilePredicate(allOf(conditions), columns);
  const find = search === '' ? undefined : compileSearch(search, columns);
  const matches = new Int32Array(rows.rowCount);
  let [count, offset] = [0, 0];
  for await (const piece of task.read(rows, [...columns.keys()])) {
    const passed = filter(piece);
    const marks = find?.(passed.length < piece.length ? piece.take(passed) : piece);
    for (let i = 0; i < passed.length; i++)
      if (!marks || marks[i] === 1) matches[count++] = offset + passed[i]!;
    offset += piece.length;
  }
  return matches.slice(0, count);
}

export async function arrange(rows: Rows, arrangement: Arrangement, task: StoppableTask): Promise<Rows> {
  const { fields } = rows;
  const { filters, search, sort } = arrangement;
  const columns = fields.map(({ name, type }) => newColumn(name, type));
  let batch = await asOneBatch(rows, task);
  if (filters.length > 0 || search !== '')
    batch = batch.take(await matchingRows(rows, columns, arrangement, task));
  if (sort.length > 0 && batch.length > 0) {
    task.progress = { done: 0 };
    const keys = sort.map(({ column, descending }) => ({
      expression: columns[column]!,
      descending,
      nullsFirst: false,
    }));
    batch = (await new Sorter(keys, columns).sort(batch, task.checkpoint)).batch;
  }
  return { fields, batches: [batch], rowCount: batch.length };
}
