import type { Batch } from '../../columns/batch.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { valueAt, valuesOf, type Vector } from '../../columns/vector.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import type { OperatorProfile } from '../../execution/context.ts';
import type { KeyIndex } from '../../execution/keys/key-index.ts';
import { reducerOf } from '../../execution/sort/shuffle.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { columnsOf, type Plan } from '../../plan/plan.ts';
import { printExpression } from '../../plan/print-expression.ts';
import { printerFor } from '../../types/print.ts';
import { sourceName } from '../source-name.ts';
import type { Cells, PictureInput, SentRow } from './picture.ts';

export const KEYS_SHOWN = 3;
export const ROWS_FOR_EACH_KEY = 3;
export const COLUMNS_SHOWN = 4;
const CELL_CHARACTERS = 40;

/** A plan that has run. */
export interface Run {
  readonly profile: ReadonlyMap<Plan, OperatorProfile>;
  readonly reducers: number;
}

/** The expressions by which a picture shows the rows of one input. */
export interface Layout {
  readonly keys: readonly Expression[];
  readonly others: readonly Expression[];
}

function shortened(text: string): string {
  return text.length > CELL_CHARACTERS ? `${text.slice(0, CELL_CHARACTERS)}…` : text;
}

/** Rows that an operator put out. They are named by their places here. */
export class Sample {
  readonly batch: Batch;
  readonly columns: readonly Column[];
  /** Whether these are all the operator's rows. */
  readonly isWhole: boolean;

  constructor(batch: Batch, columns: readonly Column[], isWhole: boolean) {
    this.batch = batch;
    this.columns = columns;
    this.isWhole = isWhole;
  }

  /** An operator's sample from the profile; undefined if it kept no rows, as when it never ran. */
  static of(plan: Plan, { profile }: Run): Sample | undefined {
    const { firstRows, rows, isFinished } = profile.get(plan) ?? {};
    if (!firstRows) return undefined;
    const columns = columnsOf(plan);
    const batch = concatenateBatches(
      columns.map(({ type }) => type),
      firstRows,
    );
    return new Sample(batch, columns, isFinished === true && batch.length === rows);
  }

  get rows(): number[] {
    return [...Array(this.batch.length).keys()];
  }

  take(rows: readonly number[]): Batch {
    return this.batch.take(Int32Array.from(rows));
  }

  compute(expressions: readonly Expression[], rows?: readonly number[]): Vector[] {
    return compileProjection(expressions, this.columns)(rows ? this.take(rows) : this.batch).columns();
  }

  print(expressions: readonly Expression[], rows: readonly number[], fit = shortened): Cells[] {
    const vectors = this.compute(expressions, rows);
    const printers = expressions.map(({ type }) => printerFor(type));
    return rows.map((_, row) =>
      vectors.map((vector, at) => {
        const value = valueAt(vector, row);
        return value === null ? null : fit(printers[at]!(value));
      }),
    );
  }

  /** The rows of each key, at the number that `index` gives the key. */
  rowsByKey(keys: readonly Expression[], index: KeyIndex): number[][] {
    const ids = index.insert(this.compute(keys), this.batch.length).subarray(0, this.batch.length);
    const groups = Array.from({ length: index.size }, (): number[] => []);
    ids.forEach((id, row) => groups[id]!.push(row));
    return groups;
  }

  reducersOf(rows: readonly number[], keys: readonly Expression[], reducers: number): number[] {
    return valuesOf(this.compute([reducerOf(keys, reducers)], rows)[0]!) as number[];
  }

  send(rows: readonly number[], { keys, others }: Layout, reducers: readonly number[], input = 0): SentRow[] {
    return this.print([...keys, ...others], rows).map((cells, at) => ({
      key: cells.slice(0, keys.length),
      cells: cells.slice(keys.length),
      reducer: reducers[at]!,
      input,
    }));
  }
}

/** All that an operator made, with the rows that were then dropped early. */
export function rowsMadeBy(plan: Plan, { profile }: Run): number {
  const { rows = 0, droppedEarly = 0 } = profile.get(plan) ?? {};
  return rows + droppedEarly;
}

export function describeInput(plan: Plan, { keys, others }: Layout, run: Run): PictureInput {
  return {
    name: sourceName(plan),
    keyColumns: keys.map(printExpression),
    columns: others.map(printExpression),
    rows: rowsMadeBy(plan, run),
  };
}

export function inOrderRead(rows: Iterable<number>): number[] {
  return [...rows].sort((a, b) => a - b);
}
