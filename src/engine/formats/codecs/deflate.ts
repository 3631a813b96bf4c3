import { Gunzip, Gzip, Unzlib, Zlib } from 'fflate';
import { viewOf } from '../../columns/byte-ranges.ts';
import { joinBytes } from '../../types/bytes.ts';
import { crc32 } from '../../types/crc32.ts';
import { Damage } from '../binary/damage.ts';
import type { StreamFactory } from './codec.ts';

const LEVEL = 3;
/** Each member of a gzip file ends with its checksum and its size. */
const TRAILER_BYTES = 8;
/** fflate reports a member once it has its header, whose extra field may be this long. */
const MAX_HEADER_BYTES = 2 ** 16;
/** fflate copies what is left of its input at each member, so a file of many members is fed to it in steps. */
const STEP_BYTES = 2 ** 17;

/** Reads any number of members, and checks the checksum of each, which fflate does not. */
export const gunzipStream: StreamFactory = (onData) => {
  let checksum = 0;
  let recent: Uint8Array = new Uint8Array();
  let pushed = 0;
  const endMember = (end: number): void => {
    const at = recent.length - (pushed - end) - TRAILER_BYTES;
    if (at < 0 || viewOf(recent).getUint32(at, true) !== checksum) throw new Damage('wrong checksum');
    checksum = 0;
  };
  const stream = new Gunzip((bytes) => {
    checksum = crc32(bytes, checksum);
    onData(bytes);
  });
  stream.onmember = endMember;
  return {
    push(bytes, final) {
      for (let start = 0; start === 0 || start < bytes.length; start += STEP_BYTES) {
        const step = bytes.subarray(start, start + STEP_BYTES);
        recent = joinBytes([recent.subarray(-MAX_HEADER_BYTES - TRAILER_BYTES), step]);
        pushed += step.length;
        stream.push(step, final && start + STEP_BYTES >= bytes.length);
      }
      if (final) endMember(pushed);
    },
  };
};

export const gzipStream: StreamFactory = (onData) => new Gzip({ level: LEVEL, mtime: 0 }, onData);

export const unzlibStream: StreamFactory = (onData) => new Unzlib(onData);

export const zlibStream: StreamFactory = (onData) => new Zlib({ level: LEVEL }, onData);
