import { divideHalfEven, negateExact, rescale } from '../exact.ts';
import { scaleDouble } from '../parse-number.ts';
import { printDecimal } from '../print-number.ts';
import { memoized } from '../memoized.ts';
import type { Exact } from '../value.ts';

/** Puts a comma between each `size` digits of a whole number. */
export function groupDigits(digits: string, size = 3): string {
  let grouped = digits.slice(0, digits.length % size || size);
  for (let at = grouped.length; at < digits.length; at += size) grouped += `,${digits.slice(at, at + size)}`;
  return grouped;
}

/** Rounds `value` times 10^`scale` as DecimalFormat does: a half is a tie only if the double holds it exactly. */
function scaleExactly(value: number, scale: number): Exact {
  const scaled = value * 10 ** scale;
  const looksLikeTie =
    scale >= 0 && scale <= 100 && scaled < 1e12 && Math.abs(scaled - Math.floor(scaled) - 0.5) < 0.001;
  if (!looksLikeTie || (value * 2 ** (scale + 1)) % 2 === 1) return scaleDouble(value, scale, divideHalfEven);
  return Number(value.toFixed(scale).replace('.', ''));
}

const PATTERN = /^((?:'[^']*'|[^#0,.;'])*)([#0,]*)(?:\.(0*)(#*))?(?:E(0+))?((?:'[^']*'|[^;'])*)(?:;(.*))?$/s;

function unquote(affix: string): string {
  return affix.replace(/'([^']*)'/g, (_, quoted: string) => quoted || "'");
}

/** Takes a DOUBLE, or with a `scale` an unscaled decimal. */
type NumberFormatter = (value: Exact, scale?: number) => string;

/** The digits of a pattern: those of its whole part, the 0s and #s of its fraction, and the 0s of its exponent. */
interface Digits {
  readonly whole: string;
  readonly zeros?: string;
  readonly hashes: string;
  readonly exponent?: string;
}

/** The number times 10^`places`, rounded to a whole number. */
type Scaled = (places: number) => Exact;

function leastWholeDigits({ whole, zeros, hashes }: Digits): number {
  return whole.replace(/[#,]/g, '').length || Number(whole !== '' && zeros === '' && hashes !== '');
}

function plainWriter(digits: Digits): (scaled: Scaled) => string {
  const { whole, zeros = '', hashes } = digits;
  const groupSize = whole.includes(',') ? whole.length - whole.lastIndexOf(',') - 1 : 0;
  const wholeDigits = leastWholeDigits(digits);
  const places = zeros.length + hashes.length;
  const bareEnd = digits.zeros === '' && places === 0 ? '.' : '';
  return (scaled) => {
    const [before = '', after = ''] = printDecimal(scaled(places), places).split('.');
    const fraction = hashes ? after.replace(/0+$/, '').padEnd(zeros.length, '0') : after;
    const integer = (before === '0' && fraction ? '' : before).padStart(wholeDigits, '0');
    return (
      (groupSize > 0 ? groupDigits(integer, groupSize) : integer) + (fraction ? `.${fraction}` : bareEnd)
    );
  };
}

/**
 * The pattern's digits count the significant ones. With a # among several whole digits, the exponent is a multiple of
 * their number, as engineers write it; otherwise it leaves as many whole digits as the pattern has zeros.
 */
function scientificWriter(digits: Digits): (scaled: Scaled, magnitude: number) => string {
  const { whole, zeros = '', hashes, exponent = '' } = digits;
  const [least, most] = [leastWholeDigits(digits), whole.replaceAll(',', '').length];
  const significant = most + zeros.length + hashes.length;
  const isEngineering = most > 1 && most > least;
  return (scaled, magnitude) => {
    const places = significant - 1 - magnitude;
    const rounded = String(scaled(places));
    const pointAt = rounded.length - places;
    const power =
      rounded === '0' ? 0 : isEngineering ? Math.floor((pointAt - 1) / most) * most : pointAt - least;
    const wholeDigits = isEngineering ? (rounded === '0' ? 1 : pointAt - power) : least;
    const shown = rounded.replace(/0+$/, '').padEnd(Math.max(least + zeros.length, wholeDigits), '0');
    const fraction = shown.slice(wholeDigits);
    const powerDigits = String(Math.abs(power)).padStart(exponent.length, '0');
    return `${shown.slice(0, wholeDigits)}${fraction && '.'}${fraction}E${power < 0 ? '-' : ''}${powerDigits}`;
  };
}

/** The power of ten of a number's first digit. */
function magnitudeOf(size: Exact, scale?: number): number {
  return scale === undefined
    ? Number(Number(size).toExponential().split('e')[1])
    : String(size).length - 1 - scale;
}

/** Writes numbers in a pattern of Java's DecimalFormat, such as `#,##0.00`; undefined if it is not one. */
export const numberFormatterFor = memoized((pattern): NumberFormatter | undefined => {
  const match = PATTERN.exec(pattern);
  if (!match) return undefined;
  const [, prefix = '', whole = '', zeros, hashes = '', exponent, suffix = '', other] = match;
  const negative = other ? PATTERN.exec(other) : null;
  const positiveAffixes = [prefix, suffix].map(unquote);
  const negativeAffixes = (negative ? [negative[1]!, negative[6]!] : [`-${prefix}`, suffix]).map(unquote);
  const signs = (prefix + suffix).replace(/'[^']*'/g, '');
  const shift = signs.includes('%') ? 2 : signs.includes('‰') ? 3 : 0;
  const write = (exponent ? scientificWriter : plainWriter)({ whole, zeros, hashes, exponent });

  function digitsOf(size: Exact, scale?: number): string {
    if (scale === undefined && !Number.isFinite(size)) return Number.isNaN(size) ? '\ufffd' : '∞';
    const scaled: Scaled = (places) =>
      scale === undefined
        ? scaleExactly(Number(size) * 10 ** shift, places)
        : rescale(size, scale - shift, places, divideHalfEven);
    return write(scaled, exponent ? magnitudeOf(size, scale) + shift : 0);
  }

  return (value, scale) => {
    const isNegative = value < 0 || Object.is(value, -0);
    const [before, after] = isNegative ? negativeAffixes : positiveAffixes;
    return before + digitsOf(isNegative ? negateExact(value) : value, scale) + after;
  };
});
