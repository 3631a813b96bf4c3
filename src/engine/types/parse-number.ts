import { exactOf, type Rounding, rescale, withinPrecision } from './exact.ts';
import { printDouble } from './print-number.ts';
import { type DecimalType, type IntegralKind, MAX_PRECISION } from './type.ts';
import type { Exact } from './value.ts';

const [PLUS, MINUS, POINT, ZERO] = [43, 45, 46, 48];

/** Each integer type holds `-limit` up to, but not including, `limit`. */
export const INTEGER_LIMITS: Readonly<Record<IntegralKind, number>> = {
  tinyint: 2 ** 7,
  smallint: 2 ** 15,
  int: 2 ** 31,
  bigint: 2 ** 63,
};

export function withinLimit(value: Exact, limit: number): Exact | null {
  return value >= -limit && value < limit ? value : null;
}

/** Hive allows a fraction and drops it, so `12.9` is 12. It allows no exponent and no spaces. */
export function parseInteger(text: string, limit: number): Exact | null {
  const first = text.charCodeAt(0);
  const start = first === MINUS || first === PLUS ? 1 : 0;
  let value = 0;
  let end = start;
  for (; end < text.length; end++) {
    const digit = text.charCodeAt(end) - ZERO;
    if (digit < 0 || digit > 9) break;
    value = value * 10 + digit;
  }
  if (end < text.length ? !/^[+-]?(?:\d+\.\d*|\.\d+)$/.test(text) : end === start) return null;
  if (value > 2 * limit) return null;
  if (value > Number.MAX_SAFE_INTEGER) return withinLimit(BigInt(text.slice(0, end)), limit);
  return withinLimit(first === MINUS ? 0 - value : value, limit);
}

const JAVA_DOUBLE = /^[\0- ]*([+-]?(?:NaN|Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?))[dDfF]?[\0- ]*$/;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

/** As Java's `Double.parseDouble`, which allows spaces around the number and a `d` or `f` after it. */
export function parseDouble(text: string): number | null {
  if (PLAIN_NUMBER.test(text)) return Number(text);
  const match = JAVA_DOUBLE.exec(text);
  return match && Number(match[1]);
}

/** A number exactly as written: `unscaled` times 10^-`scale`. The scale is negative for `1e5`. */
export interface WrittenDecimal {
  readonly unscaled: Exact;
  readonly scale: number;
}

export function readDecimal(text: string): WrittenDecimal | null {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text);
  if (!match) return null;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  return { unscaled: exactOf(BigInt(sign! + whole! + fraction)), scale: fraction.length - Number(exponent) };
}

function parseLongDecimal(text: string, type: DecimalType): Exact | null {
  const written = readDecimal(text.trim());
  if (!written) return null;
  if (written.unscaled === 0 || written.scale > text.length + MAX_PRECISION) return 0;
  if (written.scale < -MAX_PRECISION) return null;
  return withinPrecision(rescale(written.unscaled, written.scale, type.scale), type.precision);
}

/** Rounds half up to the type's scale; NULL if too many digits stand before the point. */
export function parseDecimal(text: string, type: DecimalType): Exact | null {
  const negative = text.charCodeAt(0) === MINUS;
  let value = 0;
  let point = -1;
  for (let i = negative ? 1 : 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) value = value * 10 + (code - ZERO);
    else if (code === POINT && point < 0) point = i;
    else return parseLongDecimal(text, type);
  }
  if (value === 0 || value > Number.MAX_SAFE_INTEGER) return parseLongDecimal(text, type);
  const scale = point < 0 ? 0 : text.length - point - 1;
  return withinPrecision(rescale(negative ? -value : value, scale, type.scale), type.precision);
}

const EXACT_POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * A finite DOUBLE times 10^`scale`, rounded to a whole number. Java goes by the digits that the DOUBLE prints with,
 * so 1.005 is a tie although it is held as 1.00499...
 */
export function scaleDouble(value: number, scale: number, round: Rounding): Exact {
  const unit = EXACT_POWERS_OF_TEN[scale] ?? Number.NaN;
  const halves = Math.round(2 * value * unit);
  // All that matters is on which side of the nearest half the value lies, and a quarter says that.
  if (Math.abs(halves) < 1e14) return round(2 * halves + Math.sign(value - halves / (2 * unit)), 4);
  const written = readDecimal(printDouble(value))!;
  return rescale(written.unscaled, written.scale, scale, round);
}
