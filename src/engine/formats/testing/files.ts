import { Batch } from '../../columns/batch.ts';
import { valuesOf, vectorOf } from '../../columns/vector.ts';
import { joinBytes } from '../../types/bytes.ts';
import { parseType } from '../../types/parse-type.ts';

/** `columns` is written as the fields of a struct: `a:int,b:string`. */
export function layoutOf(columns, properties = {}) {
  const fields = typeof columns === 'string' ? parseType(`struct<${columns}>`).fields : columns;
  return { columns: fields, properties: new Map(Object.entries(properties)) };
}

/** Counts the bytes that are read from it. */
export function sourceOf(bytes, path = '/data/part-0') {
  return {
    path,
    size: bytes.length,
    bytesRead: 0,
    async read(start, end) {
      this.bytesRead += end - start;
      return bytes.subarray(start, end);
    },
  };
}

export async function writeRows(format, layout, rows, batchSize = 4096) {
  const parts = [];
  const writer = format.createWriter(layout, async (bytes) => void parts.push(bytes));
  const vectors = layout.columns.map(({ type }, at) =>
    vectorOf(
      type,
      rows.map((row) => row[at]),
    ),
  );
  for (const batch of new Batch(rows.length, vectors).split(batchSize)) await writer.write(batch);
  await writer.close();
  return joinBytes(parts);
}

export async function readRows(format, layout, file, columns = layout.columns.map((_, at) => at)) {
  const reader = await format.open(file instanceof Uint8Array ? sourceOf(file) : file, layout);
  const rows = [];
  for (let split = 0; split < reader.splitCount; split++) {
    const { length, vectors } = await reader.read(split, columns);
    const values = vectors.map(valuesOf);
    if (values.some((column) => column.length !== length)) throw new Error('A vector has the wrong length');
    for (let row = 0; row < length; row++) rows.push(values.map((column) => column[row]));
  }
  return rows;
}
