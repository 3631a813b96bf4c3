import type { ByteReader } from '../binary/byte-reader.ts';
import { ensure } from '../binary/damage.ts';
import { allAtOnce, type Codec, type Decompress, type StreamFactory } from './codec.ts';
import { FRAME_END, type FrameParser, pullingStream } from './pulling-stream.ts';

/**
 * Reads the rest of a frame of Hadoop's, which holds Snappy, LZ4 and LZO. A frame starts with its unpacked `length`;
 * then come chunks, each after its packed length.
 */
export function* parseHadoopFrame(
  length: number,
  decompress: Decompress,
  onData: (bytes: Uint8Array) => void,
): Generator<number, void, ByteReader> {
  for (let left = length >>> 0; left > 0; ) {
    const size = (yield 4).int32() >>> 0;
    const chunk = decompress((yield size).bytes, left);
    ensure(chunk.length <= left, 'a compressed block is longer than it claims');
    left -= chunk.length;
    onData(chunk);
  }
}

export function hadoopFrameStream(decompress: Decompress): StreamFactory {
  function* parse(onData: (bytes: Uint8Array) => void): FrameParser {
    for (;;) {
      yield FRAME_END;
      yield* parseHadoopFrame((yield 4).int32(), decompress, onData);
    }
  }
  return (onData) => pullingStream(parse(onData));
}

/** A codec of bare blocks, for blocks in Hadoop's frames. */
export function inHadoopFrames(codec: Codec): Codec {
  return { load: async () => allAtOnce(hadoopFrameStream(await codec.load())) };
}
