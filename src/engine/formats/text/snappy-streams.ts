import { viewOf } from '../../columns/byte-ranges.ts';
import { joinBytes } from '../../types/bytes.ts';
import { SNAPPY } from '../binary/codecs.ts';
import { FRAMED_SNAPPY } from '../binary/hadoop.ts';
import type { Stream, Streams } from './compression.ts';

/** Takes Hadoop's frames as they come: the length of a block's text, then chunks that each start with their own. */
function unpack(onData: (bytes: Uint8Array) => void): Stream {
  let waiting: Uint8Array = new Uint8Array();
  let leftInBlock = 0;
  return {
    push(bytes, final) {
      waiting = joinBytes([waiting, bytes]);
      while (waiting.length >= 4) {
        const length = viewOf(waiting).getUint32(0);
        const end = leftInBlock === 0 ? 4 : 4 + length;
        if (end > waiting.length) break;
        if (leftInBlock === 0) leftInBlock = length;
        else {
          const text = SNAPPY.decompress(waiting.subarray(4, end));
          leftInBlock -= text.length;
          onData(text);
        }
        waiting = waiting.subarray(end);
      }
      if (final && (waiting.length > 0 || leftInBlock !== 0)) throw new Error('unexpected EOF');
    },
  };
}

export const SNAPPY_STREAMS: Streams = {
  unpack,
  pack: (onData) => ({
    push(bytes) {
      if (bytes.length > 0) onData(FRAMED_SNAPPY.compress(bytes));
    },
  }),
};
