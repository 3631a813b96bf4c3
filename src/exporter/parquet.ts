import { Batch, boxedVector, valuesOf } from '../engine/batches.ts';
import {
  type ByteSink,
  createParquetWriter,
  type FileWriter,
  parquetFormat,
  type TimestampForm,
} from '../engine/file-formats.ts';
import type { Field, HiveType } from '../engine/values.ts';
import { exactPrinter } from './cells.ts';
import { partsAsText, uniqueNames, withoutTables } from './columns.ts';
import type { Exporter, ExportTarget } from './exporter.ts';
import { TimestampSurvey } from './timestamp-survey.ts';

function hasParquetType({ kind }: HiveType): boolean {
  switch (kind) {
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'float':
    case 'double':
    case 'decimal':
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
    case 'date':
    case 'timestamp':
    case 'timestamplocaltz':
    case 'array':
    case 'map':
    case 'struct':
      return true;
    case 'void':
    case 'uniontype':
    case 'interval_year_month':
    case 'interval_day_time':
      return false;
  }
}

const PROPERTIES = new Map([['parquet.compression', 'SNAPPY']]);

/** `forms` says how each column's timestamps are written. A type that Parquet lacks is written as text. */
function writerOf(
  fields: readonly Field[],
  sink: ByteSink,
  forms: readonly (TimestampForm | 'text')[] = [],
): FileWriter {
  const conversions = fields.map(({ type }, at) =>
    partsAsText(type, (part) =>
      !hasParquetType(part) ||
      ((part.kind === 'timestamp' || part.kind === 'timestamplocaltz') && forms[at] === 'text')
        ? exactPrinter(part)
        : undefined,
    ),
  );
  const columns = fields.map(({ name, type }, at) => ({ name, type: conversions[at]?.type ?? type }));
  const timestamps = forms.map((form) => (form === 'text' ? 'int96' : form));
  const writer = createParquetWriter({ columns, properties: PROPERTIES }, sink, timestamps);
  return {
    write(batch) {
      const vectors = conversions.map((conversion, at) =>
        conversion ? boxedVector(valuesOf(batch.column(at)).map(conversion.convert)) : at,
      );
      return writer.write(batch.project(vectors));
    },
    close: () => writer.close(),
  };
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Writes a Parquet file anew, with its timestamps in other forms. */
async function rewrite(
  draft: Blob,
  forms: readonly (TimestampForm | 'text')[],
  { sink, note }: ExportTarget,
): Promise<void> {
  const reader = await parquetFormat.openAsStated!({
    path: 'the export',
    size: draft.size,
    read: (start, end) => bytesOf(draft.slice(start, end)),
  });
  const writer = writerOf(reader.columns, sink, forms);
  for (let split = 0; split < reader.splitCount; split++) {
    const { length, vectors } = await reader.read(split, [...reader.columns.keys()]);
    await writer.write(new Batch(length, vectors));
  }
  await writer.close();
  for (const [at, { name }] of reader.columns.entries()) {
    if (forms[at] === 'text')
      note(
        `${name} is written as text: no timestamp that other programs read from Parquet holds both its nanoseconds and its years.`,
      );
  }
}

/**
 * The file that a Parquet table would hold, unless other programs would misread its timestamps. Only the last row
 * settles that, so a result with timestamps is first written to Blobs, which a browser keeps outside the page's memory.
 */
export const exportParquet: Exporter = async (selected, target) => {
  // A table finds its columns in a Parquet file by name, and many readers take a dot for nesting.
  const names = uniqueNames(withoutTables(selected).map((name) => name.replaceAll('.', '_')));
  const fields = selected.map(({ type }, at) => ({ name: names[at]!, type }));
  const surveys = fields.map(({ type }) => TimestampSurvey.of(type));
  if (!surveys.some(Boolean)) return writerOf(fields, target.sink);

  const parts: Blob[] = [];
  const draft = writerOf(fields, async (bytes) => void parts.push(new Blob([bytes as BlobPart])));
  return {
    write(batch) {
      for (const [at, survey] of surveys.entries()) survey?.add(batch.column(at));
      return draft.write(batch);
    },
    async close() {
      await draft.close();
      const forms = surveys.map((survey) => survey?.form ?? 'int96');
      if (forms.some((form) => form !== 'int96')) return rewrite(new Blob(parts), forms, target);
      for (const part of parts) await target.sink(await bytesOf(part));
    },
  };
};
