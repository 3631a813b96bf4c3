import { Gunzip, Gzip, Unzlib, Zlib } from 'fflate';
import { viewOf } from '../../columns/byte-ranges.ts';
import { joinBytes } from '../../types/bytes.ts';
import { crc32 } from '../../types/crc32.ts';
import type { Stream, Streams } from './compression.ts';

const LEVEL = 3;

/** fflate checks no sum, and would hand on damaged text. That of the last member ends the file, before its size. */
function checkedGunzip(onData: (bytes: Uint8Array) => void): Stream {
  let sum = 0;
  let trailer: Uint8Array = new Uint8Array();
  const stream = new Gunzip((bytes) => {
    sum = crc32(bytes, sum);
    onData(bytes);
  });
  stream.onmember = () => (sum = 0);
  return {
    push(bytes, final) {
      stream.push(bytes, final);
      trailer = joinBytes([trailer, bytes.subarray(-8)]).subarray(-8);
      if (final && (trailer.length < 8 || viewOf(trailer).getUint32(0, true) !== sum))
        throw new Error('wrong checksum');
    },
  };
}

export const GZIP_STREAMS: Streams = {
  unpack: checkedGunzip,
  pack: (onData) => new Gzip({ level: LEVEL, mtime: 0 }, onData),
};

export const ZLIB_STREAMS: Streams = {
  unpack: (onData) => new Unzlib(onData),
  pack: (onData) => new Zlib({ level: LEVEL }, onData),
};
