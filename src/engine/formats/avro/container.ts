import { crc32 } from '../../types/crc32.ts';
import { ByteReader, EndOfBytes } from '../binary/byte-reader.ts';
import { ByteWriter, utf8Length } from '../binary/byte-writer.ts';
import { ensure } from '../binary/damage.ts';
import { readSync } from '../binary/sync.ts';
import type { Codec } from '../codecs/codec.ts';
import { BZIP2, RAW_DEFLATE, UNCOMPRESSED, XZ, ZSTD } from '../codecs/codecs.ts';
import { compressSnappy, decompressSnappy } from '../codecs/snappy.ts';

const MAGIC = 'Obj\x01';
export const SCHEMA_KEY = 'avro.schema';
export const CODEC_KEY = 'avro.codec';
/** Where Hive notes whether dates before 1582 are Gregorian. */
export const PROLEPTIC_KEY = 'writer.proleptic';

/** Avro follows a Snappy block with the checksum of its contents. */
const CHECKED_SNAPPY: Codec = {
  compress: (bytes) => new ByteWriter().bytes(compressSnappy(bytes)).int32(crc32(bytes)).written,
  load: async () => (block) => {
    const reader = new ByteReader(block);
    const bytes = decompressSnappy(reader.take(block.length - 4));
    ensure(reader.int32() >>> 0 === crc32(bytes), 'a block has the wrong checksum');
    return bytes;
  },
};

export const CODECS = new Map<string, Codec<Uint8Array | Promise<Uint8Array>>>([
  ['null', UNCOMPRESSED],
  ['deflate', RAW_DEFLATE],
  ['snappy', CHECKED_SNAPPY],
  ['bzip2', BZIP2],
  ['xz', XZ],
  ['zstandard', ZSTD],
]);

/** Items that take no bytes, such as nulls, may outnumber the bytes that are left by this much. */
export const EMPTY_ITEMS = 2 ** 16;

export function readLength(reader: ByteReader): number {
  return Number(reader.zigzag());
}

export function readString(reader: ByteReader): string {
  return reader.text(readLength(reader));
}

export function writeBytes(out: ByteWriter, bytes: Uint8Array): void {
  out.zigzag(bytes.length).bytes(bytes);
}

export function writeString(out: ByteWriter, text: string): void {
  out.zigzag(utf8Length(text)).text(text);
}

/** Arrays and maps come in blocks, up to one of no items. A negative count is followed by a size in bytes. */
export function forEachItem(reader: ByteReader, readItem: () => unknown): void {
  for (let count = readLength(reader); count !== 0; count = readLength(reader)) {
    if (count < 0) readLength(reader);
    if (Math.abs(count) > reader.remaining + EMPTY_ITEMS) throw new EndOfBytes();
    for (let left = Math.abs(count); left > 0; left--) readItem();
  }
}

export function parseHeader(reader: ByteReader): { metadata: Map<string, string>; sync: Uint8Array } {
  reader.skip(MAGIC.length);
  const metadata = new Map<string, string>();
  forEachItem(reader, () => metadata.set(readString(reader), readString(reader)));
  return { metadata, sync: readSync(reader) };
}

export function encodeHeader(metadata: readonly (readonly [string, string])[], sync: Uint8Array): Uint8Array {
  const out = new ByteWriter().text(MAGIC).zigzag(metadata.length);
  for (const text of metadata.flat()) writeString(out, text);
  return out.zigzag(0).bytes(sync).written;
}
