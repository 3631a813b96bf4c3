import {
  Batch,
  concatenateBatches,
  constantVector,
  numericVector,
  valueAt,
} from '../../../engine/batches.ts';
import { HiveError } from '../../../engine/errors.ts';
import { type AggregateCall, newColumn, Sorter, totalCall } from '../../../engine/operators.ts';
import { type HiveType, INT, printerFor, STRING } from '../../../engine/values.ts';
import { measureLabel, type Pivot, type PivotColumn, type PivotSpec } from '../../pivot.ts';
import type { Rows } from '../source.ts';
import type { StoppableTask } from '../stoppable-task.ts';
import { aggregateLevels, hasWholeColumns, type Level, type Levels } from './levels.ts';
import { asName, distinctNames, headingOf, sourceNames } from './names.ts';

const range = (start: number, end: number): number[] =>
  Array.from({ length: end - start }, (_, at) => start + at);

/** The rows' numbers in Hive's order of all the columns, which puts NULL first. */
async function orderOf(batch: Batch, types: readonly HiveType[], task: StoppableTask): Promise<Int32Array> {
  if (batch.length < 2) return new Int32Array(batch.length);
  const columns = types.map((type) => newColumn('', type));
  const keys = columns.map((expression) => ({ expression, descending: false, nullsFirst: true }));
  return (await new Sorter(keys, columns).sort(batch, task.checkpoint)).order;
}

/** The keys of all levels' rows, level after level. Before each key is its `grouping()`: 1 where it is totalled over. */
function stackedKeys(levels: readonly Level[], types: readonly HiveType[]): Batch {
  const parts = levels.map(({ depth, rows }) =>
    rows
      .keys()
      .project(
        types.flatMap((type, at) => [
          numericVector(new Int32Array(rows.size).fill(Number(at >= depth))),
          at < depth ? at : constantVector(type, null, rows.size),
        ]),
      ),
  );
  return concatenateBatches(withGroupings(types), parts);
}

function withGroupings(types: readonly HiveType[]): HiveType[] {
  return types.flatMap((type) => [INT, type]);
}

/** For each group of `headings`, the measures of the stacked rows of all levels. */
function cellsByHeading(
  { levels, headings }: Levels,
  calls: readonly AggregateCall[],
  keyCount: number,
): Batch[] {
  if (!headings) return [];
  const ofNoRows = calls.map(({ name, column }) =>
    constantVector(column.type, name === 'count' ? 0 : null, 1),
  );
  const cells = concatenateBatches(
    calls.map(({ column }) => column.type),
    [new Batch(1, ofNoRows), ...levels.map((level) => level.cells!.results())],
  );
  const rowCount = levels.reduce((sum, { rows }) => sum + rows.size, 0);
  const picks = range(0, headings.size).map(() => new Int32Array(rowCount));
  let [firstRow, cell] = [0, 1];
  for (const { depth, rows, cells: ofLevel } of levels) {
    const keys = ofLevel!.keys();
    const rowOf = rows.groupsOf(keys.project(range(0, depth)));
    const headingAt = headings.groupsOf(keys.project(range(depth, depth + keyCount)));
    for (let at = 0; at < keys.length; at++) picks[headingAt[at]!]![firstRow + rowOf[at]!] = cell++;
    firstRow += rows.size;
  }
  return picks.map((rows) => cells.take(rows));
}

/** The spec for a batch that has only the columns in `used`. */
function narrowed(spec: PivotSpec, used: readonly number[]): PivotSpec {
  const place = (column: number): number => used.indexOf(column);
  return { ...spec, rows: spec.rows.map(place), columns: spec.columns.map(place) };
}

export async function pivot(
  source: Rows,
  spec: PivotSpec,
  task: StoppableTask,
): Promise<Omit<Pivot, 'table'> & { readonly table: Rows }> {
  const names = sourceNames(source.fields);
  const typeOf = (column: number): HiveType => source.fields[column]!.type;
  const used = [
    ...new Set([...spec.rows, ...spec.columns, ...spec.measures.flatMap(({ column }) => column ?? [])]),
  ];
  const columns = used.map((column) => newColumn(names[column]!, typeOf(column)));
  const calls = spec.measures.map(({ kind, column }) =>
    totalCall(kind === 'distinct' ? 'count' : kind, columns[used.indexOf(column!)], kind === 'distinct'),
  );
  const all = await aggregateLevels(task.read(source, used), columns, calls, narrowed(spec, used), task);
  const { levels, headings } = all;

  const blocks: (Omit<PivotColumn, 'measure'> & { readonly measures: Batch })[] = [];
  if (headings) {
    const [keys, types] = [headings.keys(), spec.columns.map(typeOf)];
    const cells = cellsByHeading(all, calls, types.length);
    for (const group of await orderOf(keys, types, task)) {
      const texts = types.map((type, at) => {
        const value = valueAt(keys.column(at), group);
        return value === null ? null : printerFor(type)(value);
      });
      blocks.push({ keys: texts, heading: headingOf(texts), measures: cells[group]! });
    }
  }
  const measureTypes = calls.map(({ column }) => column.type);
  if (hasWholeColumns(spec)) {
    const measures = concatenateBatches(
      measureTypes,
      levels.map(({ rows }) => rows.results()),
    );
    blocks.push({ heading: headings ? 'Total' : '', measures });
  }
  const values = blocks.flatMap(({ keys, heading }) =>
    calls.map((_, measure) => ({ keys, heading, measure })),
  );

  if (values.length + spec.rows.length === 0)
    throw new HiveError('The result has no rows to make columns of');

  const keyTypes = spec.rows.map(typeOf);
  const keys = stackedKeys(levels, keyTypes);
  const rowTypes = levels
    .slice(0, -1)
    .map(({ depth }) => (depth === 0 ? 'Total' : `Subtotal by ${names[spec.rows[depth - 1]!]}`));
  const marks = concatenateBatches(
    [STRING],
    levels.map(
      ({ depth, rows }) => new Batch(rows.size, [constantVector(STRING, rowTypes[depth] ?? null, rows.size)]),
    ),
  );
  const stacked = blocks.reduce(
    (batch, { measures }) => batch.beside(measures),
    marks.project(rowTypes.length > 0 ? [0] : []).beside(keys.project(keyTypes.map((_, at) => 2 * at + 1))),
  );
  const batch = stacked.take(await orderOf(keys, withGroupings(keyTypes), task));

  // The row keys come first here, so that they keep the names that they have in the result.
  const fieldNames = distinctNames([
    ...spec.rows.map((column) => names[column]!),
    'row_type',
    ...values.map(({ heading, measure }) => {
      const label = heading && calls.length === 1 ? '' : measureLabel(spec.measures[measure]!, names);
      return asName(`${heading} ${label}`.trim());
    }),
  ]);
  const depth = keyTypes.length;
  const fields = [
    ...(rowTypes.length > 0 ? [{ name: fieldNames[depth]!, type: STRING }] : []),
    ...keyTypes.map((type, at) => ({ name: fieldNames[at]!, type })),
    ...values.map(({ measure }, at) => ({ name: fieldNames[depth + 1 + at]!, type: measureTypes[measure]! })),
  ];
  return { table: { fields, batches: [batch], rowCount: batch.length }, rowTypes, values };
}
