import bitIterator from 'unbzip2-stream/lib/bit_iterator.js';
import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import { ByteWriter } from '../binary/byte-writer.ts';
import { Damage, ensure, Unreadable } from '../binary/damage.ts';
import type { StreamFactory } from './codec.ts';

/** A stream's header gives the size of its blocks in this unit, from 1 to 9. */
const LEVEL_BYTES = 100_000;
/** The library cannot pause within a block, so it starts one only when this much input is at hand. */
const MAX_PACKED_BLOCK_BYTES = 10 * LEVEL_BYTES;

/** The library's own messages are jokes, but for one. */
function reworded(error: Error): Error {
  if (error.name !== 'Bzip2Error') return error;
  return error.message === 'unsupported obsolete version'
    ? new Unreadable('it has a randomised bzip2 block, which Skep cannot read; bunzip2 can')
    : new Damage('invalid bzip2 data');
}

/** Reads any number of streams, one after another, as `pbzip2` and `cat` make them. */
export const bunzip2Stream: StreamFactory = (onData) => {
  const waiting: Uint8Array[] = [];
  let pushed = 0;
  let bits: ReturnType<typeof bitIterator> | undefined;
  /** Absent between streams. */
  let stream: { readonly block: Int32Array; checksum: number } | undefined;

  const nextInput = (): Uint8Array => {
    ensure(waiting.length > 0, 'unexpected EOF');
    return waiting.shift()!;
  };
  const readBlock = (): void => {
    bits ??= bitIterator(nextInput);
    stream ??= { block: new Int32Array(LEVEL_BYTES * bzip2.header(bits)), checksum: 0 };
    const { block } = stream;
    const out = new ByteWriter();
    const checksum = bzip2.decompress(bits, (byte) => out.byte(byte), block, block.length, stream.checksum);
    stream = checksum === null ? undefined : { block, checksum };
    onData(out.written);
  };

  return {
    push(bytes, final) {
      if (bytes.length > 0) waiting.push(bytes);
      pushed += bytes.length;
      try {
        while (pushed - (bits?.bytesRead ?? 0) > (final ? 0 : MAX_PACKED_BLOCK_BYTES)) readBlock();
      } catch (error) {
        throw reworded(error as Error);
      }
      ensure(!final || !stream, 'unexpected EOF');
    },
  };
};
