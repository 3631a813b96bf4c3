import { reportingDamage } from '../binary/damage.ts';
import { groupingWriter } from '../binary/grouping-writer.ts';
import { openParquet, readFooter } from './reader.ts';
import { ParquetEncoder } from './writer.ts';

export const parquetFormat = reportingDamage('Parquet', {
  open: openParquet,
  createWriter: (layout, sink) => groupingWriter(layout, sink, new ParquetEncoder(layout)),
  readSchema: async (file) => (await readFooter(file)).fields,
});
