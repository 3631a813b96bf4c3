import { encodeUtf8 } from '../../types/bytes.ts';
import type { Codec, Decompress } from '../codecs/codec.ts';
import {
  BZIP2,
  chooseCompressor,
  GZIP,
  LZ4_BLOCK,
  LZO_BLOCK,
  loadDecompressor,
  SNAPPY,
  ZLIB,
  ZSTD,
} from '../codecs/codecs.ts';
import { inHadoopFrames } from '../codecs/hadoop-frames.ts';
import { compressFramedSnappy } from '../codecs/snappy.ts';
import type { ByteReader } from './byte-reader.ts';
import type { ByteWriter } from './byte-writer.ts';
import { ensure } from './damage.ts';
import { checkSync } from './sync.ts';

const PACKAGE = 'org.apache.hadoop.io.compress';

const CODECS = new Map<string, Codec>([
  [`${PACKAGE}.DefaultCodec`, ZLIB],
  [`${PACKAGE}.DeflateCodec`, ZLIB],
  [`${PACKAGE}.GzipCodec`, GZIP],
  [`${PACKAGE}.SnappyCodec`, { ...inHadoopFrames(SNAPPY), compress: compressFramedSnappy }],
  [`${PACKAGE}.ZStandardCodec`, ZSTD],
  [`${PACKAGE}.BZip2Codec`, BZIP2],
  [`${PACKAGE}.Lz4Codec`, inHadoopFrames(LZ4_BLOCK)],
  ['com.hadoop.compression.lzo.LzoCodec', inHadoopFrames(LZO_BLOCK)],
]);

/** Nothing for a file that names no codec. */
export async function loadHadoopDecompressor(className: string | undefined): Promise<Decompress | undefined> {
  return className === undefined ? undefined : loadDecompressor(CODECS, className);
}

/** Nothing unless `hive.exec.compress.output` is on. */
export function hadoopCompressor(
  properties: ReadonlyMap<string, string>,
): ReturnType<typeof chooseCompressor> | undefined {
  const wanted = properties.get('compression.codec');
  return wanted === undefined ? undefined : chooseCompressor(CODECS, wanted, `${PACKAGE}.DefaultCodec`);
}

export function readHadoopText(reader: ByteReader): string {
  return reader.text(reader.vint());
}

export function writeHadoopText(out: ByteWriter, text: string): void {
  const bytes = encodeUtf8(text);
  out.vlong(bytes.length).bytes(bytes);
}

export function readHadoopMetadata(reader: ByteReader): Map<string, string> {
  const metadata = new Map<string, string>();
  for (let left = reader.int32(); left > 0; left--)
    metadata.set(readHadoopText(reader), readHadoopText(reader));
  return metadata;
}

/** Stands where a record's length would, in front of a sync marker. */
export const SYNC_ESCAPE = -1;

/** Steps over a sync marker, if one comes next. */
export function skipSync(reader: ByteReader, sync: Uint8Array): boolean {
  ensure(reader.remaining >= 4, 'it ends in the middle of a record');
  if (reader.view.getInt32(reader.offset) !== SYNC_ESCAPE) return false;
  reader.skip(4);
  checkSync(reader, sync);
  return true;
}
