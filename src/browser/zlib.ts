// The part of `node:zlib` that just-bash imports. The site's build puts this in its place.
import { Buffer } from 'buffer/';
import * as fflate from 'fflate';

// The commands that use it take this for granted too.
Object.assign(globalThis, { Buffer });

export const constants = { Z_DEFAULT_COMPRESSION: -1, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9 };

export function gzipSync(bytes: Uint8Array, { level = -1 } = {}): Uint8Array {
  return fflate.gzipSync(bytes, level < 0 ? {} : ({ level } as fflate.GzipOptions));
}

export function gunzipSync(bytes: Uint8Array): Uint8Array {
  return fflate.gunzipSync(bytes);
}
