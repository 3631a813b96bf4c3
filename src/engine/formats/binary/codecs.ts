import { deflateSync, gunzipSync, gzipSync, inflateSync, unzlibSync, zlibSync } from 'fflate';
import { decompress as unzstd } from 'fzstd';
import { snappyUncompress } from 'hyparquet/src/snappy.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { crc32 } from '../../types/crc32.ts';
import { ByteReader } from './byte-reader.ts';
import { ensure, Unreadable } from './damage.ts';

export type Transform = (bytes: Uint8Array) => Uint8Array;

export interface Codec {
  readonly decompress: Transform;
  /** Absent if we can only read it. */
  readonly compress?: Transform;
}

/** Higher levels cost several times as much and save little on encoded columns. */
const FAST = { level: 2 } as const;
const SNAPPY_MAX_RATIO = 32;
const DEFLATE_MAX_RATIO = 1032;
const IMPOSSIBLE_SIZE = 'a compressed block claims an impossible size';

export const UNCOMPRESSED = { compress: (bytes) => bytes, decompress: (bytes) => bytes } satisfies Codec;

export const RAW_DEFLATE = {
  compress: (bytes) => deflateSync(bytes, FAST),
  decompress: (bytes) => inflateSync(bytes),
} satisfies Codec;

export const ZLIB = {
  compress: (bytes) => zlibSync(bytes, FAST),
  decompress: (bytes) => unzlibSync(bytes),
} satisfies Codec;

export const GZIP = {
  compress: (bytes) => gzipSync(bytes, { ...FAST, mtime: 0 }),
  decompress(bytes) {
    // The library allocates what the last four bytes ask for, and checks nothing.
    const trailer = new ByteReader(bytes.subarray(-8));
    const checksum = trailer.int32(true) >>> 0;
    ensure(trailer.int32(true) >>> 0 <= DEFLATE_MAX_RATIO * bytes.length, IMPOSSIBLE_SIZE);
    const out = gunzipSync(bytes);
    ensure(crc32(out) === checksum, 'a block has the wrong checksum');
    return out;
  },
} satisfies Codec;

export const SNAPPY = {
  compress: snappyCompress,
  decompress(bytes) {
    const length = Number(new ByteReader(bytes).varint());
    ensure(length <= SNAPPY_MAX_RATIO * bytes.length, IMPOSSIBLE_SIZE);
    const out = new Uint8Array(length);
    snappyUncompress(bytes, out);
    return out;
  },
} satisfies Codec;

export const ZSTD: Codec = { decompress: (bytes) => unzstd(bytes) };

/** The codec of that name, among those that a format allows. */
export function decompressorFor(codecs: ReadonlyMap<string, Codec>, name: string): Transform {
  const codec = codecs.get(name);
  if (!codec) throw new Unreadable(`it is compressed with ${name}, which Skep does not have`);
  return codec.decompress;
}

/** The codec to write with. One that we cannot write gives way to `fallback`: files name their own codec. */
export function chooseCompressor(
  codecs: ReadonlyMap<string, Codec>,
  wanted: string,
  fallback: string,
): { readonly name: string; readonly compress: Transform } {
  const name = codecs.get(wanted)?.compress ? wanted : fallback;
  return { name, compress: codecs.get(name)!.compress! };
}
