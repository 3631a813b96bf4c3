import { charactersOf } from './text.ts';

/** One `%` directive of C's printf. */
export interface Directive {
  flags: string;
  width: number;
  precision?: number;
  readonly letter: string;
}

/** Its groups are the flags, the width, the precision and the letter. */
export const DIRECTIVE = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[lLh]*(\(.*?\)T|.?)/gs;

/** `next` gives the number that a `*` stands for. */
export function directiveOf(
  [flags = '', width, precision, letter = '']: readonly (string | undefined)[],
  next: () => number,
): Directive {
  const size = width === '*' ? next() : Number(width);
  const digits = precision === undefined ? -1 : precision === '*' ? next() : Number(precision);
  return {
    flags: size < 0 ? `${flags}-` : flags,
    width: Math.abs(size),
    precision: digits < 0 ? undefined : digits,
    letter,
  };
}

export function pad(text: string, { flags, width }: Directive, length = charactersOf(text).length): string {
  const spaces = ' '.repeat(Math.max(width - length, 0));
  return flags.includes('-') ? text + spaces : spaces + text;
}

/** |value| × 10^digits, rounded exactly and half to even, as C does and `toFixed` does not. */
function scaled(value: number, digits: number): bigint {
  let denominator = 1n;
  for (; !Number.isInteger(value); value *= 2) denominator *= 2n;
  const numerator = BigInt(value) * 10n ** BigInt(Math.max(digits, 0));
  denominator *= 10n ** BigInt(Math.max(-digits, 0));
  const [quotient, twiceRest] = [numerator / denominator, (numerator % denominator) * 2n];
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n)
    ? quotient + 1n
    : quotient;
}

function fixed(value: number, digits: number): string {
  const mayTie = Number.isInteger(value * 2 ** (digits + 1));
  if (!mayTie && digits <= 100) return value.toFixed(digits);
  const text = String(scaled(value, digits)).padStart(digits + 1, '0');
  return digits === 0 ? text : `${text.slice(0, -digits)}.${text.slice(-digits)}`;
}

function exponential(value: number, digits: number): string {
  const exponent = Number(value.toExponential(Math.min(digits, 100)).split('e')[1]);
  const text = String(scaled(value, digits - exponent)).padStart(digits + 1, '0');
  return `${text[0]}${digits > 0 ? '.' : ''}${text.slice(1)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function general(value: number, precision: number): string {
  const exponent = Number(value.toExponential(Math.min(precision - 1, 100)).split('e')[1]);
  const text =
    exponent < -4 || exponent >= precision
      ? exponential(value, precision - 1)
      : fixed(value, precision - 1 - exponent);
  return text.replace(/(\.\d*?)0*(?=e|$)/, (_, kept: string) => (kept === '.' ? '' : kept));
}

/** A bigint for `d i o u x X`, and a number for `e f g` in either case. */
export function formatNumber(value: number | bigint, directive: Directive): string {
  const { flags, width, precision, letter } = directive;
  const isUnsigned = 'ouxX'.includes(letter);
  let prefix = isUnsigned
    ? ''
    : value < 0 || Object.is(value, -0)
      ? '-'
      : flags.includes('+')
        ? '+'
        : flags.includes(' ')
          ? ' '
          : '';
  let digits: string;
  if (typeof value === 'bigint') {
    const size = isUnsigned ? BigInt.asUintN(64, value) : value < 0n ? -value : value;
    digits =
      size === 0n && precision === 0
        ? ''
        : size.toString(letter === 'o' ? 8 : /x/i.test(letter) ? 16 : 10).padStart(precision ?? 0, '0');
    if (flags.includes('#') && size !== 0n) prefix = letter === 'o' ? '0' : /x/i.test(letter) ? '0x' : prefix;
  } else if (!Number.isFinite(value)) digits = Number.isNaN(value) ? 'nan' : 'inf';
  else if (/g/i.test(letter)) digits = general(Math.abs(value), (precision ?? 6) || 1);
  else digits = (/e/i.test(letter) ? exponential : fixed)(Math.abs(value), precision ?? 6);
  const hasZeros =
    flags.includes('0') && !flags.includes('-') && (typeof value === 'number' || precision === undefined);
  const text = pad(prefix + (hasZeros ? digits.padStart(width - prefix.length, '0') : digits), directive);
  return /[A-Z]/.test(letter) ? text.toUpperCase() : text;
}
