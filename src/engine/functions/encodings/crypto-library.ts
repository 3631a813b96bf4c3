import { ecb } from '@noble/ciphers/aes.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { Hash } from '@noble/hashes/utils.js';

export { md5OnVector } from './md5-on-vector.ts';

const ALGORITHMS = { md5, sha1, sha224, sha256, sha384, sha512 };

export type Algorithm = keyof typeof ALGORITHMS;

function reusing<State extends Hash<State>>(fresh: State): (bytes: Uint8Array) => Uint8Array {
  const state = fresh.clone();
  const digest = new Uint8Array(fresh.outputLen);
  return (bytes) => {
    fresh._cloneInto(state).update(bytes).digestInto(digest);
    return digest;
  };
}

/** Making a hash's state costs more than hashing a short value, so one serves all. Each digest overwrites the last. */
export function createHasher(algorithm: Algorithm): (bytes: Uint8Array) => Uint8Array {
  return reusing(ALGORITHMS[algorithm].create() as never);
}

/** Java's plain "AES": ECB with PKCS #5 padding. */
export function applyAes(direction: 'encrypt' | 'decrypt', bytes: Uint8Array, key: Uint8Array): Uint8Array {
  return ecb(key)[direction](bytes);
}
