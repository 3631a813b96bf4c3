import { constantVector, valuesOf } from '../../columns/vector.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { chooseCompressor } from '../codecs/codecs.ts';
import { convertVector, matchFields } from '../binary/evolution.ts';
import type { GroupEncoder } from '../binary/grouping-writer.ts';
import { createSync } from '../binary/sync.ts';
import { WRITER_ZONE_KEY } from '../binary/writer-clock.ts';
import type { FileLayout } from '../format.ts';
import { CODEC_KEY, CODECS, encodeHeader, PROLEPTIC_KEY, SCHEMA_KEY, writeBytes } from './container.ts';
import { fieldEncoder } from './encode-value.ts';
import { columnsOf, parseTableSchema, schemaTextOf } from './table-schema.ts';

const BLOCK_BYTES = 64_000;

/** `avro.output.codec` counts only while `hive.exec.compress.output` is on. */
function wantedCodec(properties: FileLayout['properties']): string {
  return properties.has('compression.codec')
    ? (properties.get('avro.output.codec')?.toLowerCase() ?? 'deflate')
    : 'null';
}

export function avroEncoder(layout: FileLayout): GroupEncoder {
  const schemaText = schemaTextOf(layout);
  const schema = parseTableSchema(schemaText);
  const [fields, encoders] = [columnsOf(schema), schema.fields.map(fieldEncoder)];
  const places = matchFields(layout.columns, fields, 'name');
  const { name, compress } = chooseCompressor(CODECS, wantedCodec(layout.properties), 'deflate');
  const sync = createSync();
  return {
    header: encodeHeader(
      [
        [SCHEMA_KEY, schemaText],
        [CODEC_KEY, name],
        [WRITER_ZONE_KEY, 'UTC'],
        [PROLEPTIC_KEY, 'true'],
      ],
      sync,
    ),
    group(rows) {
      const vectors = fields.map(({ type }, at) => {
        const column = layout.columns[places[at]!];
        return column
          ? convertVector(rows.column(places[at]!), column.type, type, 'position')
          : constantVector(type, null, rows.length);
      });
      const cells = vectors.map(valuesOf);
      const [out, block] = [new ByteWriter(), new ByteWriter()];
      for (let first = 0, row = 0; first < rows.length; first = row) {
        for (block.length = 0; row < rows.length && block.length < BLOCK_BYTES; row++) {
          for (let at = 0; at < encoders.length; at++) encoders[at]!(block, cells[at]![row]!);
        }
        writeBytes(out.zigzag(row - first), compress(block.written));
        out.bytes(sync);
      }
      return { bytes: out.written };
    },
  };
}
