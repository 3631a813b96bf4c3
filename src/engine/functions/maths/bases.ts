import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { borrowUtf8 } from '../../types/bytes.ts';
import { BIGINT, BINARY, INT, STRING } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { scalar } from '../define.ts';
import { implicit } from '../parameters.ts';

const ALL_BITS = 2n ** 64n - 1n;

/** A negative number shows its 64 bits. */
function unsignedDigits(value: Exact, radix: number): string {
  return (value < 0 ? BigInt.asUintN(64, BigInt(value)) : value).toString(radix).toUpperCase();
}

/** Reads up to the first character that is no digit, and stops growing at 64 bits. */
function readUnsigned(digits: string, radix: number): bigint {
  // The zero in front keeps `parseInt` from skipping spaces, a sign or 0x.
  const small = Number.parseInt(`00${digits}`, radix);
  if (Number.isSafeInteger(small)) return BigInt(small);
  let value = 0n;
  for (const character of digits) {
    const digit = Number.parseInt(character, radix);
    if (Number.isNaN(digit) || value > ALL_BITS) break;
    value = value * BigInt(radix) + BigInt(digit);
  }
  return value > ALL_BITS ? ALL_BITS : value;
}

function convertBase(digits: string, from: number, to: number): string | null {
  if ([from, Math.abs(to)].some((radix) => radix < 2 || radix > 36)) return null;
  const isNegative = digits.startsWith('-');
  const size = readUnsigned(digits.slice(Number(isNegative)), from);
  const signed = BigInt.asIntN(64, size);
  if (to > 0) return unsignedDigits(isNegative ? (signed < 0 ? -1n : -size) : size, to);
  return (isNegative || signed < 0 ? '-' : '') + unsignedDigits(signed < 0 ? -signed : signed, -to);
}

export const baseFunctions = [
  scalar({
    usage: 'bin(number)',
    description: 'A whole number in binary digits.',
    example: ['bin(13)', '1101'],
    takes: [implicit(BIGINT)],
    returns: STRING,
    body: (value: Exact) => unsignedDigits(value, 2),
  }),
  scalar({
    usage: 'hex(value)',
    description: 'A whole number, or the bytes of text or BINARY, in hexadecimal digits.',
    example: ["hex(255), hex('Hi')", 'FF\t4869'],
    takes: [implicit(BIGINT, STRING, BINARY)],
    returns: STRING,
    body(value: Exact | string | Uint8Array) {
      if (typeof value === 'number' || typeof value === 'bigint') return unsignedDigits(value, 16);
      return bytesToHex(typeof value === 'string' ? borrowUtf8(value) : value).toUpperCase();
    },
  }),
  scalar({
    usage: 'unhex(digits)',
    description: 'The bytes that hexadecimal digits spell; NULL if there is anything else.',
    example: ["unhex('4869')", 'Hi'],
    takes: [implicit(STRING)],
    returns: BINARY,
    body: (digits: string) =>
      /^[\da-f]*$/i.test(digits) ? hexToBytes(digits.length % 2 ? `0${digits}` : digits) : null,
  }),
  scalar({
    usage: 'conv(digits, from_base, to_base)',
    description:
      'Rewrites a 64-bit number in another base, from 2 to 36. It is unsigned unless to_base is negative.',
    example: ["conv('ff', 16, 10)", '255'],
    takes: [implicit(STRING), implicit(INT), implicit(INT)],
    returns: STRING,
    body: convertBase,
  }),
];
