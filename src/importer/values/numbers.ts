import type { DecimalMark } from '../../connection/imports.ts';
import {
  BIGINT,
  decimalType,
  DOUBLE,
  type HiveType,
  INT,
  INTEGER_LIMITS,
  type JsonNumber,
  MAX_PRECISION,
  parseInteger,
} from '../../engine/values.ts';

const PLAIN = { '.': /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/, ',': /^-?(?:0|[1-9]\d*)$/ };

/** Groups of three, or of two before the last three as in India. */
function spelling(mark: string, groupMark: string): RegExp {
  const grouped = String.raw`[1-9]\d{0,2}(?:[${groupMark} '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}`;
  return new RegExp(String.raw`^(0|[1-9]\d*|${grouped}|)(?:[${mark}](\d+))?(?:[eE]([+-]?\d{1,3}))?$`);
}

const SPELLINGS = { '.': spelling('.', ','), ',': spelling(',', '.') };
const NOT_FINITE = /^[+-]?(?:nan|inf|infinity)$/i;
/** Codes that happen to look like numbers: a telephone number, and `12E3`. */
const CODE = /^(?:\+[\d ]{7,}|\d+E\d+)$/;

/** The text of what a file states to be a number, so that its `12E3` is not taken for a code. */
export function figureOf({ text }: JsonNumber): string {
  return text.replace('E', 'e');
}

/** `1.5` times 10^`exponent` without the exponent. */
function shifted(whole: string, fraction: string, exponent: number): string {
  const point = whole.length + exponent;
  const digits = '0'.repeat(Math.max(1 - point, 0)) + (whole + fraction).padEnd(point, '0');
  const at = Math.max(point, 1);
  return `${digits.slice(0, at)}.${digits.slice(at)}`.replace(/^0+(?=\d)/, '').replace(/\.?0*$/, '');
}

/** A number as people write it, in plain digits with a point. One with a leading zero is a code, not a number. */
export function readNumber(text: string, mark: DecimalMark): string | undefined {
  if (PLAIN[mark].test(text)) return text;
  if (NOT_FINITE.test(text)) return /nan/i.test(text) ? 'NaN' : text.replace(/\+?inf.*/i, 'Infinity');
  if (CODE.test(text)) return undefined;
  // Of all compatible forms, only wide digits and narrow spaces: 10² is not 102.
  const plain = text.replace(/[\u00a0\u2009\u202f\uff0b-\uff19]/g, (wide) => wide.normalize('NFKC'));
  const negative = /^[-−–](.*)$|^\((.*)\)$|^(.*)-$/.exec(plain);
  const unsigned = negative ? (negative[1] ?? negative[2] ?? negative[3]!) : plain.replace(/^\+/, '');
  const [, grouped, fraction, exponent] = SPELLINGS[mark].exec(unsigned) ?? [];
  if (!grouped && !fraction) return undefined;
  if (mark === ',' && grouped!.includes(',')) return undefined;
  const whole = grouped!.replace(/\D/g, '') || '0';
  const digits = exponent ? shifted(whole, fraction ?? '', Number(exponent)) : `${whole}.${fraction ?? ''}`;
  return (negative ? '-' : '') + digits.replace(/\.$/, '');
}

const UNIT = /\s*((?:US|[RAC])?\p{Sc}|%)\s*/u;
const UNIT_AT_AN_END = new RegExp(String.raw`^[-−(]?${UNIT.source}|${UNIT.source}\)?$`, 'u');

/** `($5.00)` is `(5.00)` in `$`. An accountant's `$-` is zero. Nothing if there is no currency or percent sign. */
export function splitUnit(text: string): { figure: string; unit: string } | undefined {
  if (!UNIT_AT_AN_END.test(text)) return undefined;
  return { figure: text.replace(UNIT, '').replace(/^-$/, '0'), unit: UNIT.exec(text)![1]! };
}

function significantDigits(number: string): string {
  return number.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '');
}

/** Whether a DOUBLE gives the number back. Programs print doubles with up to 17 digits. */
function fitsDouble(number: string): boolean {
  const digits = significantDigits(number);
  if (digits === '') return true;
  return digits.length <= 100 && significantDigits(Number(number).toPrecision(digits.length)) === digits;
}

/** More decimals than these are a measurement rather than an amount. */
const MAX_USUAL_SCALE = 8;
/** Leaves room for larger values to be inserted later. */
const MIN_PRECISION = 10;

/** What a type must hold to lose none of the numbers that it is shown. */
export class NumberRange {
  #wholeDigits = 0;
  #scale = 0;
  #hasFraction = false;
  #fitsInt = true;
  #fitsBigint = true;
  #fitsDouble = true;
  #isFinite = true;

  /** Takes what `readNumber` gives. */
  add(number: string): void {
    if (number === 'NaN' || number.endsWith('y')) {
      this.#isFinite = false;
      return;
    }
    const point = number.indexOf('.');
    const wholeDigits = (point < 0 ? number.length : point) - (number[0] === '-' ? 1 : 0);
    this.#wholeDigits = Math.max(this.#wholeDigits, wholeDigits);
    if (point >= 0) {
      this.#scale = Math.max(this.#scale, number.length - point - 1);
      this.#hasFraction ||= /\.0*[1-9]/.test(number);
    }
    if (wholeDigits > 9) this.#fitsInt &&= parseInteger(number, INTEGER_LIMITS.int) !== null;
    if (wholeDigits > 18) this.#fitsBigint &&= parseInteger(number, INTEGER_LIMITS.bigint) !== null;
    if (number.length > 15) this.#fitsDouble &&= fitsDouble(number);
  }

  /** Nothing if no type holds them all. */
  type(): HiveType | undefined {
    const precision = this.#wholeDigits + this.#scale;
    const double = this.#fitsDouble ? DOUBLE : undefined;
    if (!this.#isFinite || precision > MAX_PRECISION) return double;
    // Many programs write 12 as 12.0, but 12.00 is an amount.
    if (!this.#hasFraction && this.#scale < 2 && this.#fitsBigint) return this.#fitsInt ? INT : BIGINT;
    if (this.#scale > MAX_USUAL_SCALE && double) return double;
    return decimalType(Math.max(precision, MIN_PRECISION), this.#scale);
  }
}
