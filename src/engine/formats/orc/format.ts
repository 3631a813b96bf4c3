import { reportingDamage } from '../binary/damage.ts';
import { groupingWriter } from '../binary/grouping-writer.ts';
import { openOrc, openOrcAsStated } from './reader.ts';
import { OrcEncoder } from './writer.ts';

export const orcFormat = reportingDamage('ORC', {
  open: openOrc,
  createWriter: (layout, sink, queue) => groupingWriter(layout, sink, new OrcEncoder(layout), queue),
  partEncoder(layout) {
    const encoder = new OrcEncoder(layout);
    return (rows) => encoder.group(rows);
  },
  openAsStated: openOrcAsStated,
});
