import { reportingDamage } from '../binary/damage.ts';
import { openParquet, openParquetAsStated } from './reader.ts';
import { createParquetWriter } from './writer.ts';

export const parquetFormat = reportingDamage('Parquet', {
  open: openParquet,
  createWriter: createParquetWriter,
  openAsStated: openParquetAsStated,
});
