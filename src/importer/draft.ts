import type { ColumnEdits, ReadOptions } from '../connection/imports.ts';
import type { Batch } from '../engine/batches.ts';
import {
  type Field,
  type HiveType,
  isPrimitive,
  parseType,
  type PrimitiveType,
  sameType,
  typeName,
} from '../engine/values.ts';
import type { Findings } from './findings.ts';
import { columnNames } from './names.ts';
import { refusal, shown } from './refusal.ts';
import type { Input } from './sources/input.ts';

/** A table that is ready to be made. */
export interface Draft {
  readonly fields: readonly Field[];
  readonly findings: Findings;
  /** Rejects at the first value that its column's type cannot hold. */
  batches(input: Input): AsyncGenerator<Batch>;
  /** Nothing if there are no rows. */
  firstBatch(): Promise<Batch | undefined>;
}

/** What one reading of a whole file has learnt. */
export interface Survey {
  readonly rowCount: number;
  /** `options` may differ from the survey's own in how values are read, not in how rows are found. */
  draft(options: ReadOptions, edits: ColumnEdits): Draft;
}

/** Without types yet. A heading that its name does not give back is kept as the comment. */
export function namedColumns(headings: readonly string[], edits: ColumnEdits): Omit<Field, 'type'>[] {
  return columnNames(headings).map((inferred, at) => {
    const name = edits[at]?.name?.trim().toLowerCase() || inferred;
    const heading = headings[at]!.replace(/^@/, '');
    return { name, comment: heading === '' || heading.toLowerCase() === name ? undefined : heading };
  });
}

/** The type that the user wants instead of the one that was worked out, if any. */
export function editedType(written: string | undefined, inferred: HiveType): PrimitiveType | undefined {
  if (written === undefined) return undefined;
  const type = parseType(written);
  if (sameType(type, inferred)) return undefined;
  if (isPrimitive(type)) return type;
  throw refusal(`a column of ${typeName(inferred)} cannot become ${typeName(type)}`);
}

export function misfit({ name, type }: Field, text: string, place: string): Error {
  return refusal(
    `${shown(text)} (${place}) does not fit ${name}, which is ${typeName(type).toUpperCase()}`,
    'Choose a type that holds it, such as STRING.',
  );
}
