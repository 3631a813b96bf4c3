import { reportingDamage } from '../binary/damage.ts';
import { groupingWriter } from '../binary/grouping-writer.ts';
import { openAvro, readHeader } from './reader.ts';
import { columnsOf } from './table-schema.ts';
import { avroEncoder } from './writer.ts';

export const avroFormat = reportingDamage('Avro', {
  open: openAvro,
  createWriter: (layout, sink) => groupingWriter(layout, sink, avroEncoder(layout)),
  readSchema: async (file) => columnsOf((await readHeader(file)).schema),
});
