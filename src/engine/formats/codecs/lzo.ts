import { ByteReader } from '../binary/byte-reader.ts';
import { ensure } from '../binary/damage.ts';
import { MAX_UNPACKED_BYTES } from './codec.ts';
import { hadoopFrameStream } from './hadoop-frames.ts';

const MAX_RATIO = 256;
/** A far match of this distance ends the block. */
const END_DISTANCE = 16_384;
/** In place of the count of literals before an instruction: four or more. */
const MANY = 4;
const UNDECODABLE = 'a compressed block cannot be decoded';

/** A length in the bits of `mask`. If those are zero, each zero byte that follows adds 255, and another byte ends it. */
function readLength(reader: ByteReader, code: number, mask: number): number {
  if (code & mask) return code & mask;
  let [length, byte] = [mask, reader.byte()];
  for (; byte === 0; byte = reader.byte()) length += 255;
  return length + byte;
}

/**
 * Decodes LZO1X, from the description of its bit stream in Linux's documentation: the libraries for it are under the
 * GPL. Each instruction copies earlier output and then up to three literals, or a longer run of literals.
 */
export function decompressLzoBlock(bytes: Uint8Array, mostBytes = MAX_UNPACKED_BYTES): Uint8Array {
  const reader = new ByteReader(bytes);
  const out = new Uint8Array(Math.min(mostBytes, MAX_RATIO * bytes.length));
  let end = 0;
  let literals = 0;
  const copyLiterals = (count: number): void => {
    ensure(end + count <= out.length, UNDECODABLE);
    out.set(reader.take(count), end);
    end += count;
    literals = Math.min(count, MANY);
  };
  const copyMatch = (distance: number, length: number, literalBits: number): void => {
    ensure(distance <= end && end + length <= out.length, UNDECODABLE);
    for (const last = end + length; end < last; end++) out[end] = out[end - distance]!;
    copyLiterals(literalBits & 3);
  };

  if (bytes[0]! > 17) copyLiterals(reader.byte() - 17);
  for (;;) {
    const code = reader.byte();
    if (code >= 64) {
      copyMatch((reader.byte() << 3) + ((code >> 2) & 7) + 1, (code >> 5) + 1, code);
    } else if (code >= 16) {
      const length = 2 + readLength(reader, code, code >= 32 ? 31 : 7);
      const word = reader.byte() | (reader.byte() << 8);
      const distance = (word >> 2) + (code >= 32 ? 1 : END_DISTANCE + ((code & 8) << 11));
      if (code < 32 && distance === END_DISTANCE) return out.subarray(0, end);
      copyMatch(distance, length, word);
    } else if (literals === 0) {
      copyLiterals(3 + readLength(reader, code, 15));
    } else {
      const near = (reader.byte() << 2) + (code >> 2);
      if (literals === MANY) copyMatch(near + 2049, 3, code);
      else copyMatch(near + 1, 2, code);
    }
  }
}

export const unlzoStream = hadoopFrameStream(decompressLzoBlock);
