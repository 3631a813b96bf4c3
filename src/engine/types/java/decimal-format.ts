import { divideHalfEven, negateExact, rescale } from '../exact.ts';
import { scaleDouble } from '../parse-number.ts';
import { printDecimal } from '../print-number.ts';
import { remembered } from '../remembered.ts';
import type { Exact } from '../value.ts';

/** Puts a comma between each `size` digits of a whole number. */
export function groupDigits(digits: string, size = 3): string {
  let grouped = digits.slice(0, digits.length % size || size);
  for (let at = grouped.length; at < digits.length; at += size) grouped += `,${digits.slice(at, at + size)}`;
  return grouped;
}

/** DecimalFormat looks past the printed digits, so only a tie that the double holds exactly is one. */
function scaleExactly(value: number, scale: number): Exact {
  const scaled = value * 10 ** scale;
  const looksLikeTie = scaled < 1e12 && Math.abs(scaled - Math.floor(scaled) - 0.5) < 0.001;
  if (!looksLikeTie || (value * 2 ** (scale + 1)) % 2 === 1) return scaleDouble(value, scale, divideHalfEven);
  return Number(value.toFixed(Math.min(scale, 100)).replace('.', ''));
}

const PATTERN = /^((?:'[^']*'|[^#0,.;'])*)([#0,]*)(?:\.(0*)(#*))?((?:'[^']*'|[^;'])*)(?:;(.*))?$/s;

function unquote(affix: string): string {
  return affix.replace(/'([^']*)'/g, (_, quoted: string) => quoted || "'");
}

/** Takes a DOUBLE, or with a `scale` an unscaled decimal. */
type NumberFormatter = (value: Exact, scale?: number) => string;

/** Writes numbers in a pattern of Java's DecimalFormat, such as `#,##0.00`; undefined if it is not one, or has an exponent. */
export const numberFormatterFor = remembered((pattern): NumberFormatter | undefined => {
  const match = PATTERN.exec(pattern);
  if (!match || match[5]!.startsWith('E0')) return undefined;
  const [, prefix = '', whole = '', zeros = '', hashes = '', suffix = '', other] = match;
  const negative = other ? PATTERN.exec(other) : null;
  const positiveAffixes = [prefix, suffix].map(unquote);
  const negativeAffixes = (negative ? [negative[1]!, negative[5]!] : [`-${prefix}`, suffix]).map(unquote);
  const shift = (prefix + suffix).replace(/'[^']*'/g, '').includes('%') ? 2 : 0;
  const groupSize = whole.includes(',') ? whole.length - whole.lastIndexOf(',') - 1 : 0;
  const wholeDigits =
    whole.replace(/[#,]/g, '').length || Number(whole !== '' && zeros === '' && hashes !== '');
  const places = zeros.length + hashes.length;

  function digitsOf(size: Exact, scale?: number): string {
    if (scale === undefined && !Number.isFinite(size)) return Number.isNaN(size) ? '\ufffd' : '∞';
    const unscaled =
      scale === undefined
        ? scaleExactly(Number(size) * 10 ** shift, places)
        : rescale(size, scale - shift, places, divideHalfEven);
    const [before = '', after = ''] = printDecimal(unscaled, places).split('.');
    const fraction = hashes ? after.replace(/0+$/, '').padEnd(zeros.length, '0') : after;
    const integer = (before === '0' && fraction ? '' : before).padStart(wholeDigits, '0');
    return (groupSize > 0 ? groupDigits(integer, groupSize) : integer) + (fraction && `.${fraction}`);
  }

  return (value, scale) => {
    const isNegative = value < 0 || Object.is(value, -0);
    const [before, after] = isNegative ? negativeAffixes : positiveAffixes;
    return before + digitsOf(isNegative ? negateExact(value) : value, scale) + after;
  };
});
