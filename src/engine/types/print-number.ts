import type { Exact } from './value.ts';

/** Java's `1.5E10` from JavaScript's `1.5e+10`. */
function scientific(exponential: string): string {
  const [mantissa, exponent] = exponential.split('e') as [string, string];
  return `${mantissa}${mantissa.includes('.') ? '' : '.0'}E${Number(exponent)}`;
}

/** Java 8 prints a whole number under 2^63 from its exact digits, which can be more than the fewest that would do. */
function printLargeWhole(value: number, significantBits: number): string {
  const whole = BigInt(Math.abs(value));
  const spareBits = whole.toString(2).length - significantBits - 2;
  const unit = 10n ** BigInt(Math.max(0, Math.floor(spareBits * Math.log10(2))));
  const digits = String(((whole + unit / 2n) / unit) * unit);
  const fraction = digits.slice(1).replace(/0+$/, '') || '0';
  return `${value < 0 ? '-' : ''}${digits[0]}.${fraction}E${digits.length - 1}`;
}

/** As Java's `Double.toString`: always a point, and an exponent outside 0.001 to 10^7. */
export function printDouble(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (!Number.isFinite(value)) return String(value);
  if (size >= 2 ** 53 && size < 2 ** 63) return printLargeWhole(value, 53);
  return size === Number.MIN_VALUE ? `${value < 0 ? '-' : ''}4.9E-324` : scientific(value.toExponential());
}

/** The DOUBLE with the fewest digits that rounds to this FLOAT: 0.1 for 0.10000000149. */
export function shortestFloat(value: number): number {
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) {
    for (let unit = 1; ; unit *= 10) {
      const rounded = Math.round(size * unit) / unit;
      if (Math.fround(rounded) === size) return value < 0 ? -rounded : rounded;
    }
  }
  for (let digits = 2; digits <= 9 && value !== 0; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

/** As Java's `Float.toString`. */
export function printFloat(value: number): string {
  const size = Math.abs(value);
  return size >= 1e7 && size < 2 ** 63 ? printLargeWhole(value, 24) : printDouble(shortestFloat(value));
}

/** With all the digits of its scale, as in a result: `1.50`. */
export function printDecimal(unscaled: Exact, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0 ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}
