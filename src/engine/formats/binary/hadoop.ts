import { encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { ByteReader } from './byte-reader.ts';
import { ByteWriter } from './byte-writer.ts';
import {
  type Codec,
  chooseCompressor,
  decompressorFor,
  GZIP,
  SNAPPY,
  type Transform,
  ZLIB,
  ZSTD,
} from './codecs.ts';
import { ensure } from './damage.ts';
import { checkSync } from './sync.ts';

const PACKAGE = 'org.apache.hadoop.io.compress';
/** Must fit the buffer of Hadoop's decompressor. */
const SNAPPY_BLOCK_BYTES = 2 ** 17;

/** Hadoop frames Snappy as blocks: the length of the whole, then chunks with their compressed lengths. */
export const FRAMED_SNAPPY: Required<Codec> = {
  compress(bytes) {
    const out = new ByteWriter();
    for (let start = 0; start === 0 || start < bytes.length; start += SNAPPY_BLOCK_BYTES) {
      const block = bytes.subarray(start, start + SNAPPY_BLOCK_BYTES);
      out.int32(block.length);
      if (block.length === 0) break;
      const chunk = SNAPPY.compress(block);
      out.int32(chunk.length).bytes(chunk);
    }
    return out.written;
  },
  decompress(bytes) {
    const chunks: Uint8Array[] = [];
    for (const reader = new ByteReader(bytes); reader.remaining > 0; ) {
      for (let left = reader.int32(); left > 0; left -= chunks.at(-1)!.length) {
        chunks.push(SNAPPY.decompress(reader.take(reader.int32())));
      }
    }
    return joinBytes(chunks);
  },
};

const CODECS = new Map<string, Codec>([
  [`${PACKAGE}.DefaultCodec`, ZLIB],
  [`${PACKAGE}.DeflateCodec`, ZLIB],
  [`${PACKAGE}.GzipCodec`, GZIP],
  [`${PACKAGE}.SnappyCodec`, FRAMED_SNAPPY],
  [`${PACKAGE}.ZStandardCodec`, ZSTD],
]);

export function hadoopDecompressor(className: string): Transform {
  return decompressorFor(CODECS, className);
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
