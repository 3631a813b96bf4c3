import { snappyUncompress } from 'hyparquet/src/snappy.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { ensure } from '../binary/damage.ts';
import type { StreamFactory, Transform } from './codec.ts';
import { hadoopFrameStream } from './hadoop-frames.ts';

const MAX_RATIO = 32;
/** Must fit the buffer of Hadoop's decompressor. */
const FRAME_BYTES = 2 ** 17;

export const compressSnappy: Transform = snappyCompress;

export function decompressSnappy(bytes: Uint8Array): Uint8Array {
  const length = Number(new ByteReader(bytes).varint());
  ensure(length <= MAX_RATIO * bytes.length, 'a compressed block claims an impossible size');
  const out = new Uint8Array(length);
  snappyUncompress(bytes, out);
  return out;
}

/** In Hadoop's frames, of one chunk each. */
export function compressFramedSnappy(bytes: Uint8Array): Uint8Array {
  const out = new ByteWriter();
  for (let start = 0; start === 0 || start < bytes.length; start += FRAME_BYTES) {
    const block = bytes.subarray(start, start + FRAME_BYTES);
    out.int32(block.length);
    if (block.length === 0) break;
    const chunk = compressSnappy(block);
    out.int32(chunk.length).bytes(chunk);
  }
  return out.written;
}

export const unsnappyStream = hadoopFrameStream(decompressSnappy);

export const snappyStream: StreamFactory = (onData) => ({
  push(bytes) {
    if (bytes.length > 0) onData(compressFramedSnappy(bytes));
  },
});
