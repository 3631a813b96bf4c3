import { reportingDamage } from '../binary/damage.ts';
import { groupingWriter } from '../binary/grouping-writer.ts';
import type { Format } from '../format.ts';
import type { RowCodec } from '../row-codec.ts';
import { BYTES_CLASS, openSequenceFile, TEXT_CLASS } from './reader.ts';
import { SequenceFileEncoder } from './writer.ts';

/** Each row is the value of one record, as the SerDe makes it: text, or bytes. */
export function sequenceFileFormat(codec: RowCodec, values: 'text' | 'bytes'): Format {
  const valueClass = values === 'text' ? TEXT_CLASS : BYTES_CLASS;
  return reportingDamage('SequenceFile', {
    open: (file, layout) => openSequenceFile(file, codec.createDecoder(layout)),
    createWriter: (layout, sink) =>
      groupingWriter(
        layout,
        sink,
        new SequenceFileEncoder(layout.properties, codec.createEncoder(layout), valueClass),
      ),
  });
}
