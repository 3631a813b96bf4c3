import { Batch } from '../../engine/batches.ts';
import { AVRO, type FileSource, loadFormat, ORC, PARQUET } from '../../engine/file-formats.ts';
import { textRowsOf } from '../../engine/running.ts';
import type { TablePreview } from '../files.ts';
import type { TextRow } from '../queries.ts';

/** Hive's files have no extension, so a format is known by its first bytes. */
const SELF_DESCRIBING = [
  { name: 'ORC', magic: 'ORC', storage: ORC },
  { name: 'Parquet', magic: 'PAR1', storage: PARQUET },
  { name: 'Avro', magic: 'Obj\x01', storage: AVRO },
];

export async function previewTable(file: FileSource, rowLimit: number): Promise<TablePreview | undefined> {
  const start = String.fromCharCode(...(await file.read(0, 4)));
  const known = SELF_DESCRIBING.find(({ magic }) => start.startsWith(magic));
  const format = known && (await loadFormat(known.storage));
  if (!known || !format?.openAsStated) return undefined;
  const reader = await format.openAsStated(file);
  const { columns } = reader;
  const rows: TextRow[] = [];
  let rowCount = 0;
  for (let split = 0; split < reader.splitCount && rowCount <= rowLimit; split++) {
    const { length, vectors } = await reader.read(split, [...columns.keys()]);
    rows.push(...textRowsOf(new Batch(length, vectors).slice(0, rowLimit - rows.length), columns));
    rowCount += length;
  }
  return { format: known.name, columns, rows, truncated: rowCount > rowLimit };
}
