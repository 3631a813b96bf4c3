import { allocateRanges, NULL_END } from '../../columns/byte-ranges.ts';
import { constantVector, type Vector, vectorOf } from '../../columns/vector.ts';
import { joinBytes } from '../../types/bytes.ts';
import { type Field, isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { byteStringVector } from '../binary/byte-strings.ts';
import { checkedCount, ensure } from '../binary/damage.ts';
import { convertVector, matchFields } from '../binary/evolution.ts';
import { checkSync, parseAt, splitAtSyncs } from '../binary/sync.ts';
import { WRITER_ZONE_KEY, type WriterClock } from '../binary/writer-clock.ts';
import type { Decompress } from '../codecs/codec.ts';
import { loadDecompressor } from '../codecs/codecs.ts';
import type { FileLayout, FileReader, FileSource, StatedFile } from '../format.ts';
import {
  CODEC_KEY,
  CODECS,
  EMPTY_ITEMS,
  PROLEPTIC_KEY,
  parseHeader,
  readLength,
  SCHEMA_KEY,
} from './container.ts';
import { choose } from './decode-scalar.ts';
import { decoderFor, placeOf, statedSchema } from './decode-value.ts';
import { defaultOf } from './defaults.ts';
import { parseFileSchema, type RecordField, type RecordSchema, type Schema, withoutNull } from './schema.ts';
import { hiveTypeOf, parseTableSchema, schemaTextOf } from './table-schema.ts';

/** Collects one field of each record. Its vector is made only if somebody wants it. */
interface Collector {
  readonly read: (row: number) => void;
  readonly finish: () => Vector;
}

/** Text stays bytes until its dictionary is built. */
function textCollector(reader: ByteReader, written: Schema, wanted: Schema, length: number): Collector {
  const ranges = allocateRanges(reader.bytes, length);
  const branches = written.kind === 'union' ? written.branches : undefined;
  return {
    read(row) {
      if (branches && choose(reader, branches).kind === 'null') {
        ranges.ends[row] = NULL_END;
      } else {
        ranges.starts[row] = reader.skip(readLength(reader));
        ranges.ends[row] = reader.offset;
      }
    },
    finish: () => byteStringVector(hiveTypeOf(wanted), ranges),
  };
}

function collectorFor(
  reader: ByteReader,
  written: Schema,
  wanted: Schema,
  length: number,
  clock: WriterClock,
): Collector {
  const type = hiveTypeOf(wanted);
  if (withoutNull(written).kind === 'string' && isText(type))
    return textCollector(reader, written, wanted, length);
  const decode = decoderFor(written, wanted, clock);
  const values = new Array<Value>(length);
  return {
    read(row) {
      values[row] = decode(reader);
    },
    finish: () => vectorOf(type, values),
  };
}

/** A block is a count of records, their size and bytes, and a sync marker. */
async function readBlocks(
  reader: ByteReader,
  sync: Uint8Array,
  decompress: Decompress<Uint8Array | Promise<Uint8Array>>,
): Promise<{ records: ByteReader; length: number }> {
  const blocks: Uint8Array[] = [];
  let length = 0;
  while (reader.remaining > 0) {
    const count = readLength(reader);
    const block = await decompress(reader.take(readLength(reader)));
    checkSync(reader, sync);
    length += checkedCount(count, block.length + EMPTY_ITEMS);
    blocks.push(block);
  }
  return { records: new ByteReader(joinBytes(blocks)), length: checkedCount(length) };
}

type Header = ReturnType<typeof parseHeader> & { readonly end: number; readonly schema: RecordSchema };

async function readHeader(file: FileSource): Promise<Header> {
  const header = await parseAt(file, 0, parseHeader);
  return { ...header, schema: parseFileSchema(header.metadata.get(SCHEMA_KEY) ?? '') };
}

/** Where a column's values come from: a field of the reading schema, and its place in the file's, or -1. */
interface ColumnSource {
  readonly field: RecordField;
  readonly place: number;
}

async function readerOf(
  file: FileSource,
  header: Header,
  wantedColumns: readonly Field[],
  sources: readonly (ColumnSource | undefined)[],
): Promise<FileReader> {
  const decompress = await loadDecompressor(CODECS, header.metadata.get(CODEC_KEY) ?? 'null');
  const clock = {
    zone: header.metadata.get(WRITER_ZONE_KEY),
    julian: header.metadata.get(PROLEPTIC_KEY) === 'false',
  };
  const splits = splitAtSyncs(file, header);
  return {
    splitCount: splits.count,
    async read(split, columns) {
      const { records, length } = await readBlocks(await splits.read(split), header.sync, decompress);
      const wanted = new Map(columns.map((at) => [sources[at]?.place, sources[at]?.field.schema]));
      const collectors = header.schema.fields.map(({ schema }, place) =>
        collectorFor(records, schema, wanted.get(place) ?? schema, length, clock),
      );
      for (let row = 0; row < length; row++) {
        for (let place = 0; place < collectors.length; place++) collectors[place]!.read(row);
      }
      ensure(records.remaining === 0, 'a block has more bytes than its records need');

      const vectors = columns.map((at) => {
        const [{ type }, source] = [wantedColumns[at]!, sources[at]];
        if (!source) return constantVector(type, null, length);
        const stored = hiveTypeOf(source.field.schema);
        const vector =
          collectors[source.place]?.finish() ?? constantVector(stored, defaultOf(source.field), length);
        return convertVector(vector, stored, type, 'name');
      });
      return { length, vectors };
    },
  };
}

export async function openAvro(file: FileSource, layout: FileLayout): Promise<FileReader> {
  const header = await readHeader(file);
  const { fields } = parseTableSchema(schemaTextOf(layout));
  const sources = matchFields(fields, layout.columns, 'name').map((at) => {
    const field = fields[at];
    return field && { field, place: placeOf(field, header.schema) };
  });
  return readerOf(file, header, layout.columns, sources);
}

export async function openAvroAsStated(file: FileSource): Promise<StatedFile> {
  const header = await readHeader(file);
  const { fields } = statedSchema(header.schema) as RecordSchema;
  const columns = fields.map(({ name, schema }) => ({ name, type: hiveTypeOf(schema) }));
  const sources = fields.map((field, place) => ({ field, place }));
  return { ...(await readerOf(file, header, columns, sources)), columns };
}
