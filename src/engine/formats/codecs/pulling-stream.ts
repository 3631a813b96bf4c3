import { joinBytes } from '../../types/bytes.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { ensure } from '../binary/damage.ts';
import type { Stream } from './codec.ts';

/** Yields how many bytes it needs next, and is resumed with them. `FRAME_END` says that the input may end here. */
export type FrameParser = Generator<number, never, ByteReader>;

export const FRAME_END = -1;

/** Lets a parser that asks for bytes read a stream that has them pushed in. */
export function pullingStream(parser: FrameParser): Stream {
  let waiting: Uint8Array[] = [];
  let available = 0;
  let needed = parser.next().value;
  return {
    push(bytes, final) {
      waiting.push(bytes);
      available += bytes.length;
      if (available >= needed) {
        const reader = new ByteReader(joinBytes(waiting));
        while (needed === FRAME_END ? reader.remaining > 0 : reader.remaining >= needed)
          needed = parser.next(new ByteReader(reader.take(Math.max(needed, 0)))).value;
        available = reader.remaining;
        waiting = [reader.take(available)];
      }
      ensure(!final || needed === FRAME_END, 'unexpected EOF');
    },
  };
}
