import { Batch } from '../columns/batch.ts';
import { boxedVector } from '../columns/vector.ts';
import { type Field, STRING } from '../types/type.ts';

/** What a statement answers with. The session reads the batches before it commits. */
export interface Rows {
  readonly columns: readonly Field[];
  readonly batches: AsyncIterable<Batch> | Iterable<Batch>;
}

export type TextRow = readonly (string | null)[];

/** The answer of a SHOW or DESCRIBE: all STRING. A short row is filled with NULLs. */
export function listing(names: readonly string[], rows: readonly TextRow[]): Rows {
  const vectors = names.map((_, column) => boxedVector(rows.map((row) => row[column] ?? null)));
  return {
    columns: names.map((name) => ({ name, type: STRING })),
    batches: rows.length > 0 ? [new Batch(rows.length, vectors)] : [],
  };
}

/** A listing of one column. */
export function lines(name: string, values: readonly string[]): Rows {
  return listing(
    [name],
    values.map((value) => [value]),
  );
}
