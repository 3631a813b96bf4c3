import {
  type FileMetaData,
  parquetMetadata,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
} from 'hyparquet';
import { constantVector, type Vector } from '../../columns/vector.ts';
import { isDateOrTimestamp } from '../../types/coercion.ts';
import { BIGINT, type Field, isIntegral, isNumeric, isText, STRING } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { loadDecompressor } from '../codecs/codecs.ts';
import { checkedCount, ensure, Unreadable } from '../binary/damage.ts';
import { convertVector, mapVector, matchFields } from '../binary/evolution.ts';
import { missingColumns } from '../binary/missing-columns.ts';
import { restorerFor, WRITER_ZONE_KEY } from '../binary/writer-clock.ts';
import type { FileLayout, FileReader, FileSource } from '../format.ts';
import { CODECS } from './compression.ts';
import { decodeChunk } from './decode-chunk.ts';
import { assemble, type LeafData } from './nesting.ts';
import { type LeafShape, leavesOf, type Shape, shapesOf } from './shape.ts';

/** The length of the metadata, and the magic number. */
const TRAILER_BYTES = 8;

/** Where Hive notes whether dates before 1582 are Gregorian. */
export const PROLEPTIC_KEY = 'writer.date.proleptic';

interface Footer {
  readonly metadata: FileMetaData;
  readonly shapes: readonly Shape[];
  readonly fields: readonly Field[];
}

export async function readFooter(file: FileSource): Promise<Footer> {
  const trailer = new ByteReader(await file.read(file.size - TRAILER_BYTES, file.size));
  const length = trailer.int32(true);
  ensure(trailer.text(4) === 'PAR1', 'it does not end with the magic number');
  const bytes = await file.read(file.size - TRAILER_BYTES - length, file.size);
  const metadata = parquetMetadata(new Uint8Array(bytes).buffer, { geoparquet: false });
  const rows = metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n);
  ensure(rows === metadata.num_rows, 'its row groups do not add up to its rows');
  const root = parquetSchema(metadata);
  const shapes = shapesOf(root);
  return {
    metadata,
    shapes,
    fields: shapes.map(({ type }, at) => ({ name: root.children[at]!.element.name, type })),
  };
}

function isUnsigned({ converted_type: converted, logical_type: logical }: SchemaElement): boolean {
  return converted?.startsWith('UINT') || (logical?.type === 'INTEGER' && !logical.isSigned);
}

/** What Hive does to a leaf's values besides decoding them. */
function adjustmentFor(
  { element, type }: LeafShape,
  metadata: FileMetaData,
): ((value: Exact) => Exact | null) | undefined {
  // Hive has no unsigned types, and gives NULL for a number that has the highest bit set.
  if (isUnsigned(element)) return (value) => (value < 0 ? null : value);
  const notes = new Map(metadata.key_value_metadata?.map(({ key, value }) => [key, value]));
  return restorerFor(type, {
    zone: element.type === 'INT96' ? notes.get(WRITER_ZONE_KEY) : undefined,
    julian: notes.get(PROLEPTIC_KEY) === 'false' || notes.has('org.apache.spark.legacyDateTime'),
  });
}

async function readLeaf(
  file: FileSource,
  metadata: FileMetaData,
  group: RowGroup,
  leaf: LeafShape,
): Promise<LeafData> {
  const chunk = group.columns[leaf.index]?.meta_data;
  ensure(chunk, 'a row group lacks a column');
  ensure(
    leaf.maxRepetition > 0 || chunk.num_values === group.num_rows,
    'a column does not have a value for each row',
  );
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = await file.read(start, start + Number(chunk.total_compressed_size));
  const data = decodeChunk(
    bytes,
    leaf,
    checkedCount(chunk.num_values),
    await loadDecompressor(CODECS, chunk.codec),
  );
  return { ...data, values: mapVector(data.values, leaf.type, adjustmentFor(leaf, metadata)) };
}

/** Hive goes by the table's type more than by the file's annotations. */
function asWanted(shape: Shape, { name, type: wanted }: Field): Shape {
  if (shape.kind !== 'leaf') return shape;
  // Impala and old versions of Hive do not mark text as such.
  if (shape.type.kind === 'binary' && isText(wanted)) return { ...shape, type: STRING };
  if (isDateOrTimestamp(shape.type) && isIntegral(wanted) && shape.element.type !== 'INT96')
    return { ...shape, type: BIGINT };
  if (isNumeric(shape.type) && isDateOrTimestamp(wanted)) {
    throw new Unreadable(
      `its column ${name} holds plain numbers, of no known unit, where the table has ${wanted.kind}`,
    );
  }
  return shape;
}

export async function openParquet(file: FileSource, layout: FileLayout): Promise<FileReader> {
  const { metadata, shapes, fields } = await readFooter(file);
  const byIndex = layout.properties.get('parquet.column.index.access')?.toLowerCase() === 'true';
  const matching = byIndex ? 'position' : 'name';
  const places = matchFields(fields, layout.columns, matching);
  return {
    splitCount: metadata.row_groups.length,
    async read(split, columns) {
      const group = metadata.row_groups[split]!;
      const length = checkedCount(group.num_rows);
      const readColumn = async (at: number): Promise<Vector> => {
        const { type } = layout.columns[at]!;
        if (places[at]! < 0) return constantVector(type, null, length);
        const shape = asWanted(shapes[places[at]!]!, layout.columns[at]!);
        const leaves = await Promise.all(
          leavesOf(shape).map((leaf) => readLeaf(file, metadata, group, leaf)),
        );
        return convertVector(assemble(shape, leaves, length), shape.type, type, matching);
      };
      const vectors = await Promise.all(columns.map(readColumn));
      return { length, vectors, findings: missingColumns(fields, places, columns, length) };
    },
  };
}
