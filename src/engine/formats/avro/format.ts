import { reportingDamage } from '../binary/damage.ts';
import { groupingWriter } from '../binary/grouping-writer.ts';
import { openAvro, openAvroAsStated } from './reader.ts';
import { avroEncoder } from './writer.ts';

export const avroFormat = reportingDamage('Avro', {
  open: openAvro,
  createWriter: (layout, sink) => groupingWriter(layout, sink, avroEncoder(layout)),
  openAsStated: openAvroAsStated,
});
