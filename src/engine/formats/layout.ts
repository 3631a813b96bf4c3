import { fieldsInZone } from '../types/instant.ts';
import type { FileLayout } from './format.ts';

type Properties = ReadonlyMap<string, string>;

/** Settings that a writer heeds where its table has no property of that name. */
const WRITER_SETTINGS = [
  'orc.compress',
  'parquet.compression',
  'avro.output.codec',
  'hive.output.file.extension',
  'mapreduce.output.fileoutputformat.compress.type',
];

/** Properties that Hive keeps for its own records. They change with every write, and no format reads them. */
const BOOKKEEPING =
  /^(comment|EXTERNAL|transient_lastDdlTime|last_modified_\w+|numFiles|numRows|totalSize|rawDataSize|COLUMN_STATS_ACCURATE)$/;

/** Settings that, when on, count as properties of every table. */
const READER_FLAGS = [
  'hive.lazysimple.extended_boolean_literal',
  'orc.force.positional.evolution',
  'parquet.column.index.access',
];

export const RECORD_DELIMITER = 'textinputformat.record.delimiter';

/** How a table's or a partition's files are read. Where both name a property, TBLPROPERTIES wins. */
export function readingLayout(
  storage: Pick<FileLayout, 'columns'> & { readonly serdeProperties: Properties },
  tableProperties: Properties,
  setting: (key: string) => string | undefined,
): FileLayout {
  const properties = new Map(storage.serdeProperties);
  for (const [key, value] of tableProperties) if (!BOOKKEEPING.test(key)) properties.set(key, value);
  for (const key of READER_FLAGS) if (setting(key)?.toLowerCase() === 'true') properties.set(key, 'true');
  const recordEnd = setting(RECORD_DELIMITER);
  if (recordEnd) properties.set(RECORD_DELIMITER, recordEnd);
  return { columns: storage.columns, properties };
}

/** How they are written: the same, and compressed if the session says so. */
export function writingLayout(...args: Parameters<typeof readingLayout>): FileLayout {
  const [, , setting] = args;
  const { columns, properties: own } = readingLayout(...args);
  const properties = new Map(own);
  for (const key of WRITER_SETTINGS) {
    const value = setting(key);
    if (value && !properties.has(key)) properties.set(key, value);
  }
  if (setting('hive.exec.compress.output')?.toLowerCase() === 'true') {
    properties.set('compression.codec', setting('mapreduce.output.fileoutputformat.compress.codec')!);
  }
  // Instants are written in UTC: a file is then the same for every session, and no hour in it is ambiguous.
  return { columns: fieldsInZone(columns, undefined), properties };
}
