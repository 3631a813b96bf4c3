import { boxedVector, valuesOf } from '../engine/batches.ts';
import { parquetFormat } from '../engine/file-formats.ts';
import type { HiveType } from '../engine/values.ts';
import { exactPrinter } from './cells.ts';
import { partsAsText, uniqueNames, withoutTables } from './columns.ts';
import type { Exporter } from './formats.ts';

const UNSTORABLE: readonly HiveType['kind'][] = [
  'void',
  'uniontype',
  'interval_year_month',
  'interval_day_time',
];

/** The file that a Parquet table would hold. A type that Parquet lacks is written as text. */
export const exportParquet: Exporter = async (fields, { sink }) => {
  const conversions = fields.map(({ type }) =>
    partsAsText(type, (part) => (UNSTORABLE.includes(part.kind) ? exactPrinter(part) : undefined)),
  );
  // A table finds its columns in a Parquet file by name, and many readers take a dot for nesting.
  const names = uniqueNames(withoutTables(fields).map((name) => name.replaceAll('.', '_')));
  const columns = fields.map(({ type }, at) => ({ name: names[at]!, type: conversions[at]?.type ?? type }));
  const properties = new Map([['parquet.compression', 'SNAPPY']]);
  const writer = parquetFormat.createWriter({ columns, properties }, sink);
  return {
    write(batch) {
      const vectors = conversions.map((conversion, at) =>
        conversion ? boxedVector(valuesOf(batch.column(at)).map(conversion.convert)) : at,
      );
      return writer.write(batch.project(vectors));
    },
    close: () => writer.close(),
  };
};
