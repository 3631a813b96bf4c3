import { ecb } from '@noble/ciphers/aes.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const ALGORITHMS = { md5, sha1, sha224, sha256, sha384, sha512 };

export type Algorithm = keyof typeof ALGORITHMS;

export function hexDigest(algorithm: Algorithm, bytes: Uint8Array): string {
  return bytesToHex(ALGORITHMS[algorithm](bytes));
}

/** Java's plain "AES": ECB with PKCS #5 padding. */
export function applyAes(direction: 'encrypt' | 'decrypt', bytes: Uint8Array, key: Uint8Array): Uint8Array {
  return ecb(key)[direction](bytes);
}
