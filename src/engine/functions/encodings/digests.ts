import { Utf8Text } from '../../columns/utf8-text.ts';
import { borrowUtf8, encodeUtf8 } from '../../types/bytes.ts';
import { crc32 } from '../../types/crc32.ts';
import { executionError } from '../../types/error.ts';
import {
  combineHashes,
  type Hasher,
  hasherFor,
  murmur,
  murmurHasherFor,
  type Utf8Hasher,
  utf8HasherFor,
} from '../../types/hash.ts';
import { BIGINT, BINARY, type HiveType, INT, isText, STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { type Manual, scalar, typesOf } from '../define.ts';
import type { BoundCall, ScalarFunction } from '../definition.ts';
import { onDemand } from '../libraries.ts';
import {
  anything,
  binary,
  constant,
  either,
  implicit,
  integer,
  matching,
  repeated,
  text,
} from '../parameters.ts';
import type { Algorithm } from './crypto-library.ts';

const library = onDemand(() => import('./crypto-library.ts'));

type Data = string | Uint8Array | Utf8Text;

function bytesOf(data: Data): Uint8Array {
  if (data instanceof Utf8Text) return data.bytes.subarray(data.start, data.end);
  return typeof data === 'string' ? borrowUtf8(data) : data;
}

const checksum = (data: Data): number => crc32(bytesOf(data));

const HEX_DIGITS = encodeUtf8('0123456789abcdef');

function writeHex(out: Utf8Text, digest: Uint8Array): Utf8Text {
  out.clear().reserve(2 * digest.length);
  const { bytes, end } = out;
  for (let at = 0; at < digest.length; at++) {
    bytes[end + 2 * at] = HEX_DIGITS[digest[at]! >> 4]!;
    bytes[end + 2 * at + 1] = HEX_DIGITS[digest[at]! & 15]!;
  }
  out.end += 2 * digest.length;
  return out;
}

export function digester(algorithm: Algorithm): (data: Data) => string {
  const hash = library().createHasher(algorithm);
  const hex = new Utf8Text();
  return (data) => writeHex(hex, hash(bytesOf(data))).toString();
}

function digestCall(algorithm: Algorithm): Pick<BoundCall, 'returns' | 'body' | 'onBytes' | 'onVector'> {
  const hash = library().createHasher(algorithm);
  const onBytes = (out: Utf8Text, data: Data): Utf8Text => writeHex(out, hash(bytesOf(data)));
  const onVector = algorithm === 'md5' ? library().md5OnVector : undefined;
  return { returns: STRING, body: digester(algorithm), onBytes, onVector };
}

function digest(algorithm: Algorithm, start: string, aliases?: string[]): ScalarFunction {
  return scalar({
    usage: `${algorithm}(data)`,
    aliases,
    description: `The ${algorithm.toUpperCase()} digest of text or BINARY, in hexadecimal.`,
    example: [`substr(${algorithm}('abc'), 1, 8)`, start],
    takes: [implicit(STRING, BINARY)],
    bind: () => digestCall(algorithm),
  });
}

function combined(hashers: readonly Hasher[]): (...values: Value[]) => number {
  if (hashers.length === 1) return hashers[0]!;
  return (...values) => hashers.reduce((hash, hasher, i) => combineHashes(hash, hasher(values[i]!)), 0);
}

function rowHash(
  manual: Manual,
  hasherOf: (type: HiveType) => Hasher,
  utf8HasherOf: (type: HiveType) => Utf8Hasher,
): ScalarFunction {
  const onBytesFor = (type: HiveType): Hasher => {
    if (!isText(type)) return hasherOf(type);
    const hash = utf8HasherOf(type);
    return (value: unknown) => (value instanceof Utf8Text ? hash(value.bytes, value.start, value.end) : 0);
  };
  return scalar({
    ...manual,
    takes: [repeated(anything)],
    bind: (args) => ({
      returns: INT,
      takesNulls: true,
      body: combined(typesOf(args).map(hasherOf)),
      onBytes: combined(typesOf(args).map(onBytesFor)),
    }),
  });
}

function cipher(direction: 'encrypt' | 'decrypt', example: [string, string]): ScalarFunction {
  return scalar({
    usage: `aes_${direction}(data, key)`,
    description: `The data, ${direction}ed with AES in ECB mode; NULL unless the key has 16, 24 or 32 bytes.`,
    example,
    takes: [direction === 'encrypt' ? bytes : binary, bytes],
    bind() {
      const { applyAes } = library();
      const body = (data: Uint8Array, key: Uint8Array): Value => {
        try {
          return [16, 24, 32].includes(key.length) ? applyAes(direction, data, key) : null;
        } catch {
          throw executionError('javax.crypto.BadPaddingException', {
            explanation: 'The data was not encrypted with this key.',
          });
        }
      };
      return { returns: BINARY, body };
    },
  });
}

const bytes = matching('text or BINARY', (type) => isText(type) || type.kind === 'binary', BINARY);
const SHA2 = new Map<Value | undefined, Algorithm>([
  [0, 'sha256'],
  [224, 'sha224'],
  [256, 'sha256'],
  [384, 'sha384'],
  [512, 'sha512'],
]);

export const digests = [
  rowHash(
    {
      usage: 'hash(value, ...)',
      description:
        "Java's hash of the values, by which DISTRIBUTE BY and tables from before Hive 3 place rows.",
      example: ["hash('a'), hash(1, 2)", '97\t33'],
    },
    hasherFor,
    utf8HasherFor,
  ),
  rowHash(
    {
      usage: 'murmur_hash(value, ...)',
      description: 'The hash by which Hive 3 places rows in buckets.',
      example: ['murmur_hash(1)', '1321152925'],
    },
    murmurHasherFor,
    () => murmur,
  ),
  scalar({
    usage: 'crc32(data)',
    description: 'The CRC-32 checksum of text or BINARY.',
    example: ["crc32('abc')", '891568578'],
    takes: [implicit(STRING, BINARY)],
    returns: BIGINT,
    body: checksum,
    onBytes: checksum,
  }),
  digest('md5', '90015098'),
  digest('sha1', 'a9993e36', ['sha']),
  scalar({
    usage: 'sha2(data, bits)',
    description:
      'The SHA-2 digest with 224, 256, 384 or 512 bits, in hexadecimal; NULL for any other number.',
    example: ["substr(sha2('abc', 256), 1, 8)", 'ba7816bf'],
    takes: [either(text, binary), constant(integer)],
    bind([, bits]) {
      const algorithm = SHA2.get(bits!.constant);
      return algorithm ? digestCall(algorithm) : { returns: STRING, body: () => null };
    },
  }),
  cipher('encrypt', ["length(aes_encrypt('bee', '0123456789abcdef'))", '16']),
  cipher('decrypt', ["aes_decrypt(aes_encrypt('bee', '0123456789abcdef'), '0123456789abcdef')", 'bee']),
];
