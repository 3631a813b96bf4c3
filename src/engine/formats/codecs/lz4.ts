import { decompressBlock } from 'lz4js';
import { joinBytes } from '../../types/bytes.ts';
import type { ByteReader } from '../binary/byte-reader.ts';
import { ensure } from '../binary/damage.ts';
import { MAX_UNPACKED_BYTES, type StreamFactory } from './codec.ts';
import { parseHadoopFrame } from './hadoop-frames.ts';
import { FRAME_END, type FrameParser, pullingStream } from './pulling-stream.ts';

const MAX_RATIO = 255;
/** How far back a match may reach. */
const WINDOW_BYTES = 2 ** 16;

/** Magic numbers of the LZ4 frame format, read big-endian. Neither is a plausible length of a frame of Hadoop's. */
const FRAME_MAGIC = 0x04224d18;
const SKIPPABLE_MAGIC = { mask: 0xf0ffffff, value: 0x502a4d18 };
const FLAG = { dictionary: 1, checksum: 4, size: 8, blockChecksum: 16, independent: 32 } as const;

/** `history` is what came before, for a block whose matches may reach into it. */
export function decompressLz4Block(
  bytes: Uint8Array,
  mostBytes = MAX_UNPACKED_BYTES,
  history: Uint8Array = new Uint8Array(),
): Uint8Array {
  const out = new Uint8Array(history.length + Math.min(mostBytes, MAX_RATIO * bytes.length));
  out.set(history);
  const end = decompressBlock(bytes, out, 0, bytes.length, history.length);
  ensure(end <= out.length, 'a compressed block is longer than it claims');
  return out.subarray(history.length, end);
}

/** Reads a frame of the `lz4` command, from after its magic number. */
function* parseFrame(onData: (bytes: Uint8Array) => void): Generator<number, void, ByteReader> {
  const descriptor = yield 2;
  const [flags, sizes] = [descriptor.byte(), descriptor.byte()];
  ensure(!(flags & FLAG.dictionary), 'it needs a dictionary that is not in the file');
  const blockBytes = 2 ** (8 + 2 * ((sizes >> 4) & 7));
  yield flags & FLAG.size ? 9 : 1;
  let history: Uint8Array = new Uint8Array();
  for (let header = (yield 4).int32(true); header !== 0; header = (yield 4).int32(true)) {
    const { bytes } = yield header & 0x7fffffff;
    // The highest bit marks a block that was left as it is.
    const block = header < 0 ? bytes : decompressLz4Block(bytes, blockBytes, history);
    if (!(flags & FLAG.independent))
      history = joinBytes([history, block.subarray(-WINDOW_BYTES)]).subarray(-WINDOW_BYTES);
    onData(block);
    if (flags & FLAG.blockChecksum) yield 4;
  }
  if (flags & FLAG.checksum) yield 4;
}

function* parseFile(onData: (bytes: Uint8Array) => void): FrameParser {
  for (;;) {
    yield FRAME_END;
    const start = (yield 4).int32();
    if (start === FRAME_MAGIC) yield* parseFrame(onData);
    else if ((start & SKIPPABLE_MAGIC.mask) === SKIPPABLE_MAGIC.value) yield (yield 4).int32(true) >>> 0;
    else yield* parseHadoopFrame(start, decompressLz4Block, onData);
  }
}

/** Both Hadoop and the `lz4` command name their files `.lz4`, and frame them differently. */
export const unlz4Stream: StreamFactory = (onData) => pullingStream(parseFile(onData));
