import { borrowUtf8 } from './bytes.ts';
import { normalizeDecimal } from './exact.ts';
import { nanosOf, secondsOf } from './moment.ts';
import { type HiveType, isPrimitive } from './type.ts';
import type { Exact, Moment, Value } from './value.ts';

/** Gives a signed 32-bit number; 0 for NULL. */
export type Hasher = (value: Value) => number;

type PresentHasher = (value: never) => number;

const word = new DataView(new ArrayBuffer(8));
const wordBytes = new Uint8Array(word.buffer);

/** Folds one more hash into that of a row or list. */
export function combineHashes(hash: number, next: number): number {
  return (Math.imul(hash, 31) + next) | 0;
}

function highBits(value: Exact): number {
  return typeof value === 'number' ? Math.floor(value / 2 ** 32) | 0 : Number(value >> 32n) | 0;
}

function lowBits(value: Exact): number {
  return typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
}

function hashLong(value: Exact): number {
  return highBits(value) ^ lowBits(value);
}

function floatBits(value: number): number {
  word.setFloat32(0, value);
  return word.getInt32(0);
}

function hashBytes(bytes: Uint8Array, hash: number, start = 0, end = bytes.length): number {
  for (let at = start; at < end; at++) hash = combineHashes(hash, (bytes[at]! << 24) >> 24);
  return hash;
}

/** Hive hashes a STRING from 0, and the other types of text from 1. */
const seedOf = ({ kind }: HiveType): number => (kind === 'string' ? 0 : 1);

function hashText(text: string, start: number): number {
  let hash = start;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 0x7f) return hashBytes(borrowUtf8(text), start);
    hash = combineHashes(hash, code);
  }
  return hash;
}

/** Java's `BigInteger.hashCode`. */
function hashMagnitude(value: Exact): number {
  if (value < 0) return -hashMagnitude(-value) | 0;
  if (typeof value === 'number') return combineHashes(highBits(value), lowBits(value));
  return value === 0n ? 0 : combineHashes(hashMagnitude(value >> 32n), lowBits(value));
}

function javaHasher(type: HiveType): PresentHasher {
  switch (type.kind) {
    case 'bigint':
      return hashLong;
    case 'float':
      return floatBits;
    case 'double':
      return (value: number) => {
        word.setFloat64(0, value);
        return word.getInt32(0) ^ word.getInt32(4);
      };
    case 'decimal':
      return (value: Exact) => {
        const [unscaled, scale] = normalizeDecimal(value, type.scale);
        return combineHashes(hashMagnitude(unscaled), scale);
      };
    case 'string':
    case 'char':
    case 'varchar': {
      const seed = seedOf(type);
      return (value: string) => hashText(value, seed);
    }
    case 'binary':
      return (value: Uint8Array) => hashBytes(value, 1);
    case 'timestamp':
      // The seconds stand above 30 bits of nanoseconds in one long.
      return (value: Moment) =>
        Math.floor(secondsOf(value) / 4) ^ ((secondsOf(value) << 30) | nanosOf(value));
    case 'timestamplocaltz':
      return (value: Moment) => (hashLong(secondsOf(value)) + 51 * nanosOf(value)) | 0;
    case 'interval_day_time':
      return (value: Moment) => {
        const sign = value < 0 ? -1 : 1;
        const length = value < 0 ? -value : value;
        return (Math.imul(17 * 37 + hashLong(sign * secondsOf(length)), 37) + sign * nanosOf(length)) | 0;
      };
    case 'void':
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'date':
    case 'interval_year_month':
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype':
      return Number;
  }
}

function scramble(block: number): number {
  const product = Math.imul(block, 0xcc9e2d51);
  return Math.imul((product << 15) | (product >>> 17), 0x1b873593);
}

/** Murmur3 with Hive's seed, and with Hive's quirk of reading the last bytes as signed. */
export function murmur(bytes: Uint8Array, start = 0, end = bytes.length): number {
  let hash = 104_729;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    hash ^= scramble(bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24));
    hash = (Math.imul((hash << 13) | (hash >>> 19), 5) + 0xe6546b64) | 0;
  }
  let tail = 0;
  for (let shift = 0; at < end; at++, shift += 8) tail ^= ((bytes[at]! << 24) >> 24) << shift;
  hash ^= scramble(tail) ^ (end - start);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

function murmurOfWords(first: number, second: number, length: number): number {
  word.setInt32(0, first);
  word.setInt32(4, second);
  return murmur(wordBytes, 0, length);
}

function murmurHasher(type: HiveType): PresentHasher {
  switch (type.kind) {
    case 'boolean':
    case 'tinyint':
      return Number;
    case 'smallint':
      return (value: number) => murmurOfWords(value << 16, 0, 2);
    case 'bigint':
      return (value: Exact) => murmurOfWords(highBits(value), lowBits(value), 8);
    case 'double':
      return (value: number) => {
        word.setFloat64(0, value);
        return murmur(wordBytes);
      };
    case 'string':
    case 'char':
    case 'varchar':
      return (value: string) => murmur(borrowUtf8(value));
    case 'binary':
      return (value: Uint8Array) => murmur(value);
    case 'void':
    case 'int':
    case 'float':
    case 'decimal':
    case 'date':
    case 'timestamp':
    case 'timestamplocaltz':
    case 'interval_year_month':
    case 'interval_day_time':
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype': {
      const hash = javaHasher(type);
      return (value) => murmurOfWords(hash(value), 0, 4);
    }
  }
}

function presentHasher(type: HiveType, primitive: (type: HiveType) => PresentHasher): PresentHasher {
  const inner = (part: HiveType): Hasher => nullable(presentHasher(part, primitive));
  if (isPrimitive(type)) return primitive(type);
  switch (type.kind) {
    case 'array': {
      const element = inner(type.element);
      return (items: Value[]) => items.reduce<number>((hash, item) => combineHashes(hash, element(item)), 0);
    }
    case 'struct': {
      const fields = type.fields.map((field) => inner(field.type));
      return (items: Value[]) => fields.reduce((hash, field, i) => combineHashes(hash, field(items[i]!)), 0);
    }
    case 'map': {
      const [key, value] = [inner(type.key), inner(type.value)];
      return (map: Map<Value, Value>) =>
        [...map].reduce((hash, [k, v]) => (hash + (key(k) ^ value(v))) | 0, 0);
    }
    case 'uniontype': {
      const members = type.members.map(inner);
      return ([tag, member]: [number, Value]) => members[tag]!(member);
    }
  }
}

function nullable(hash: PresentHasher): Hasher {
  return (value) => (value === null ? 0 : hash(value as never));
}

/** Hive's `hash()`, which also places rows in the buckets of a table with `bucketing_version` 1. */
export function hasherFor(type: HiveType): Hasher {
  return nullable(presentHasher(type, javaHasher));
}

/** The hash of `bucketing_version` 2, Hive 3's default. */
export function murmurHasherFor(type: HiveType): Hasher {
  return nullable(presentHasher(type, murmurHasher));
}

/** Hashes text that lies between two offsets of some UTF-8. */
export type Utf8Hasher = (bytes: Uint8Array, start: number, end: number) => number;

/** As `hasherFor`, for a type of text. */
export function utf8HasherFor(type: HiveType): Utf8Hasher {
  const seed = seedOf(type);
  return (bytes, start, end) => hashBytes(bytes, seed, start, end);
}

/** The bucket or reducer, from 0, for a row with this hash. */
export function bucketOf(hash: number, buckets: number): number {
  return (hash & 0x7fffffff) % buckets;
}
