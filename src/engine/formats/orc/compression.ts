import { joinBytes } from '../../types/bytes.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Codec, Transform } from '../codecs/codec.ts';
import {
  BROTLI,
  chooseCompressor,
  LZ4_BLOCK,
  LZO_BLOCK,
  loadDecompressor,
  RAW_DEFLATE,
  SNAPPY,
  UNCOMPRESSED,
  ZSTD,
} from '../codecs/codecs.ts';

/** In the order of their numbers in the postscript. */
const KINDS = ['NONE', 'ZLIB', 'SNAPPY', 'LZO', 'LZ4', 'ZSTD', 'BROTLI'];

const CODECS = new Map<string, Codec>([
  ['NONE', UNCOMPRESSED],
  ['ZLIB', RAW_DEFLATE],
  ['SNAPPY', SNAPPY],
  ['LZO', LZO_BLOCK],
  ['LZ4', LZ4_BLOCK],
  ['ZSTD', ZSTD],
  ['BROTLI', BROTLI],
]);

export const CHUNK_BYTES = 2 ** 18;

/** A compressed stream is a row of chunks. Three bytes give each one's length, and whether it was left as it is. */
export async function loadStreamDecompressor(kind: number, chunkBytes: number): Promise<Transform> {
  const decompress = await loadDecompressor(CODECS, KINDS[kind] ?? `codec ${kind}`);
  if (KINDS[kind] === 'NONE') return decompress;
  return (stream) => {
    const chunks: Uint8Array[] = [];
    for (const reader = new ByteReader(stream); reader.remaining > 0; ) {
      const header = reader.byte() | (reader.byte() << 8) | (reader.byte() << 16);
      const chunk = reader.take(header >> 1);
      chunks.push(header & 1 ? chunk : decompress(chunk, chunkBytes));
    }
    return joinBytes(chunks);
  };
}

export function streamCompressor(wanted: string): { readonly kind: number; readonly compress: Transform } {
  const { name, compress } = chooseCompressor(CODECS, wanted.toUpperCase(), 'ZLIB');
  const inChunks: Transform = (stream) => {
    const out = new ByteWriter();
    for (let start = 0; start < stream.length; start += CHUNK_BYTES) {
      const original = stream.subarray(start, start + CHUNK_BYTES);
      const compressed = compress(original);
      const chunk = compressed.length < original.length ? compressed : original;
      const header = (chunk.length << 1) | Number(chunk === original);
      out
        .byte(header)
        .byte(header >> 8)
        .byte(header >> 16)
        .bytes(chunk);
    }
    return out.written;
  };
  return { kind: KINDS.indexOf(name), compress: name === 'NONE' ? compress : inChunks };
}
