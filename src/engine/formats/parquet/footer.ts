import { type FileMetaData, parquetMetadata, parquetSchema, type SchemaElement } from 'hyparquet';
import type { Field } from '../../types/type.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { ensure, Unreadable } from '../binary/damage.ts';
import { WRITER_ZONE_KEY, type WriterClock } from '../binary/writer-clock.ts';
import type { FileSource } from '../format.ts';
import { type Shape, shapesOf } from './shape.ts';

/** The length of the metadata, and the magic number. */
const TRAILER_BYTES = 8;

/** Where Hive notes whether dates before 1582 are Gregorian. */
export const PROLEPTIC_KEY = 'writer.date.proleptic';

export interface Footer {
  readonly metadata: FileMetaData;
  readonly shapes: readonly Shape[];
  readonly fields: readonly Field[];
}

/** How the writer turned the dates or times of a column into numbers. */
export function clockOf({ metadata }: Footer, element: SchemaElement): WriterClock {
  const notes = new Map(metadata.key_value_metadata?.map(({ key, value }) => [key, value]));
  return {
    zone: element.type === 'INT96' ? notes.get(WRITER_ZONE_KEY) : undefined,
    julian: notes.get(PROLEPTIC_KEY) === 'false' || notes.has('org.apache.spark.legacyDateTime'),
  };
}

/** From the start of the metadata to the end of the file. */
export async function readFooterBytes(file: FileSource): Promise<Uint8Array> {
  const trailer = new ByteReader(await file.read(file.size - TRAILER_BYTES, file.size));
  const [length, magic] = [trailer.int32(true), trailer.text(4)];
  if (magic === 'PARE') throw new Unreadable('it is encrypted');
  ensure(magic === 'PAR1', 'it does not end with the magic number');
  return file.read(file.size - TRAILER_BYTES - length, file.size);
}

export async function readFooter(file: FileSource): Promise<Footer> {
  const bytes = await readFooterBytes(file);
  const metadata = parquetMetadata(new Uint8Array(bytes).buffer, { geoparquet: false });
  const rows = metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n);
  // Some writers leave the file's own count at zero.
  ensure(rows === metadata.num_rows || metadata.num_rows === 0n, 'its row groups do not add up to its rows');
  const root = parquetSchema(metadata);
  const shapes = shapesOf(root);
  return {
    metadata,
    shapes,
    fields: shapes.map(({ type }, at) => ({ name: root.children[at]!.element.name, type })),
  };
}
