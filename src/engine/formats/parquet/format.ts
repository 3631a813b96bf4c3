import { reportingDamage } from '../binary/damage.ts';
import { groupingWriter } from '../binary/grouping-writer.ts';
import { openParquet, openParquetAsStated } from './reader.ts';
import { ParquetEncoder } from './writer.ts';

export const parquetFormat = reportingDamage('Parquet', {
  open: openParquet,
  createWriter: (layout, sink, queue) => groupingWriter(layout, sink, new ParquetEncoder(layout), queue),
  partEncoder(layout) {
    const encoder = new ParquetEncoder(layout);
    return (rows) => encoder.group(rows);
  },
  openAsStated: openParquetAsStated,
});
