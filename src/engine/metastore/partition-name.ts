import type { Field } from '../types/type.ts';

/** The folder of the rows whose partition value is NULL or empty. */
export const DEFAULT_PARTITION = '__HIVE_DEFAULT_PARTITION__';

export type PartitionValues = readonly (string | null)[];

/** The characters that Hive writes as `%XX` in a folder's name. */
const UNSAFE = /[\x00-\x1f"#%'*/:=?\\\x7f{[\]^]/g;

function escapeName(text: string): string {
  return text.replace(UNSAFE, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

export function unescapeName(text: string): string {
  return text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** `day=20201123/hour=7`: what SHOW PARTITIONS prints, and the partition's folder below its table's. */
export function partitionName(columns: readonly Pick<Field, 'name'>[], values: PartitionValues): string {
  return values
    .map((value, i) => `${escapeName(columns[i]!.name)}=${value ? escapeName(value) : DEFAULT_PARTITION}`)
    .join('/');
}

/** The column and value that a folder's name stands for, if it is of the form `column=value`. */
export function parsePartitionFolder(name: string): { column: string; value: string | null } | undefined {
  const [, column, value] = /^([^=]+)=([^=]+)$/.exec(name) ?? [];
  if (column === undefined || value === undefined) return undefined;
  return {
    column: unescapeName(column).toLowerCase(),
    value: value === DEFAULT_PARTITION ? null : unescapeName(value),
  };
}
