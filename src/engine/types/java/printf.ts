import { executionError, type HiveError } from '../error.ts';
import { decimalToDouble, divideHalfUp } from '../exact.ts';
import { hasherFor } from '../hash.ts';
import { groupDigits } from './decimal-format.ts';
import { timeFormatterFor } from './format-time.ts';
import { momentOfMillis } from '../moment.ts';
import { scaleDouble } from '../parse-number.ts';
import { plainPrinterFor } from '../print.ts';
import { printDecimal } from '../print-number.ts';
import { type HiveType, isFloating, isIntegral, typeName } from '../type.ts';
import type { Exact, Value } from '../value.ts';

/** One `%` of a format of `java.util.Formatter`. */
interface Specifier {
  readonly flags: string;
  readonly width: number;
  readonly precision?: number;
  readonly conversion: string;
}

type Writer = (value: never) => string;

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d{1,6})?(?:\.(\d{1,3}))?([tT]?.?)|[^%]+/gs;
const BITS = new Map([
  ['tinyint', 8],
  ['smallint', 16],
  ['int', 32],
  ['bigint', 64],
]);
const TIME_PATTERNS = new Map(
  Object.entries({
    Y: 'yyyy',
    y: 'yy',
    m: 'MM',
    d: 'dd',
    e: 'd',
    j: 'DDD',
    B: 'MMMM',
    b: 'MMM',
    A: 'EEEE',
    a: 'EEE',
    H: 'HH',
    I: 'hh',
    M: 'mm',
    S: 'ss',
    L: 'SSS',
    F: 'yyyy-MM-dd',
    D: 'MM/dd/yy',
    T: 'HH:mm:ss',
    R: 'HH:mm',
  }),
);

function refusal(conversion: string, reason: string): HiveError {
  return executionError(`java.util.IllegalFormatException: %${conversion} ${reason}`);
}

function withSign(isNegative: boolean, digits: string, { flags, width }: Specifier): string {
  const [before, after] = isNegative
    ? flags.includes('(')
      ? ['(', ')']
      : ['-', '']
    : [/[+ ]/.exec(flags)?.[0] ?? '', ''];
  const grouped = flags.includes(',') ? digits.replace(/^\d+/, (whole) => groupDigits(whole)) : digits;
  return (
    before +
    (flags.includes('0') ? grouped.padStart(width - before.length - after.length, '0') : grouped) +
    after
  );
}

function fixed(size: number, places: number): string {
  return printDecimal(scaleDouble(size, places, divideHalfUp), places);
}

/** The exponent of a number once it is rounded to so many digits after its first. */
function exponentOf(size: number, places: number): number {
  const exponent = Number(size.toExponential().split('e')[1]);
  return exponent + Number(String(scaleDouble(size, places - exponent, divideHalfUp)).length > places + 1);
}

function scientific(size: number, places: number): string {
  const exponent = exponentOf(size, places);
  const digits = printDecimal(scaleDouble(size, places - exponent, divideHalfUp), places);
  return `${digits}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function general(size: number, digits: number): string {
  const exponent = exponentOf(size, digits - 1);
  return exponent < -4 || exponent >= digits
    ? scientific(size, digits - 1)
    : fixed(size, digits - 1 - exponent);
}

function hexadecimal(size: number): string {
  const exponent = size === 0 ? 0 : Math.floor(Math.log2(size));
  return `0x${(size / 2 ** exponent).toString(16).padEnd(2, '.').padEnd(3, '0')}p${exponent}`;
}

function floatWriter(specifier: Specifier, type: HiveType): Writer {
  const { conversion, precision = 6 } = specifier;
  const write = { f: fixed, e: scientific, g: general, a: hexadecimal }[conversion]!;
  return (value: Exact) => {
    const double = type.kind === 'decimal' ? decimalToDouble(value, type.scale) : Number(value);
    if (!Number.isFinite(double)) return String(double);
    return withSign(
      double < 0 || Object.is(double, -0),
      write(Math.abs(double), conversion === 'g' ? precision || 1 : precision),
      specifier,
    );
  };
}

function integerWriter(specifier: Specifier, type: HiveType): Writer | undefined {
  const { conversion, flags, width } = specifier;
  if (conversion === 'd')
    return (value: Exact) => withSign(value < 0, String(value < 0 ? -value : value), specifier);
  if (conversion === 'c') return (value: Exact) => String.fromCodePoint(Number(value));
  const format = TIME_PATTERNS.has(conversion[1]!) && timeFormatterFor(TIME_PATTERNS.get(conversion[1]!)!);
  if (format) return (value: Exact) => format(momentOfMillis(Number(value)));
  if (conversion !== 'x' && conversion !== 'o') return undefined;
  const prefix = flags.includes('#') ? (conversion === 'x' ? '0x' : '0') : '';
  return (value: Exact) => {
    const digits = BigInt.asUintN(BITS.get(type.kind)!, BigInt(value)).toString(conversion === 'x' ? 16 : 8);
    return prefix + (flags.includes('0') ? digits.padStart(width - prefix.length, '0') : digits);
  };
}

function presentWriter(specifier: Specifier, type: HiveType): Writer | undefined {
  const { conversion } = specifier;
  if (conversion === 's' && type.kind === 'binary') {
    return (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  }
  if (conversion === 's' || type.kind === 'void') return plainPrinterFor(type);
  if (conversion === 'b') return (value: Value) => String(value !== false);
  if (conversion === 'h') return (value: Value) => (hasherFor(type)(value) >>> 0).toString(16);
  if (isIntegral(type)) return integerWriter(specifier, type);
  return /^[fega]$/.test(conversion) && (isFloating(type) || type.kind === 'decimal')
    ? floatWriter(specifier, type)
    : undefined;
}

function writerFor(written: Specifier, type: HiveType): (value: Value) => string {
  const { flags, width, precision } = written;
  const conversion = written.conversion.replace(/^./, (letter) => letter.toLowerCase());
  const write = presentWriter({ ...written, conversion }, type);
  if (!write) throw refusal(conversion, `cannot print a value of type ${typeName(type).toUpperCase()}`);
  return (value) => {
    let text = value === null ? (conversion === 'b' ? 'false' : 'null') : write(value as never);
    if (value === null || 'sbh'.includes(conversion)) text = text.slice(0, precision);
    if (conversion !== written.conversion) text = text.toUpperCase();
    return flags.includes('-') ? text.padEnd(width) : text.padStart(width);
  };
}

/** Prepares a format of `java.util.Formatter` for arguments of the given types. */
export function printfFor(format: string, types: readonly HiveType[]): (values: readonly Value[]) => string {
  let [next, position] = [0, 0];
  const parts = Array.from(
    format.matchAll(SPECIFIER),
    ([text, index, flags = '', width = 0, precision, conversion]) => {
      if (conversion === undefined) return () => text;
      if (conversion === '%' || conversion === 'n') return () => (conversion === 'n' ? '\n' : '%');
      if (!flags.includes('<')) position = index ? Number(index) - 1 : next++;
      if (!types[position]) throw refusal(conversion, 'has no argument');
      const at = position;
      const write = writerFor(
        { flags, width: Number(width), precision: precision ? Number(precision) : undefined, conversion },
        types[at]!,
      );
      return (values: readonly Value[]) => write(values[at]!);
    },
  );
  return (values) => parts.reduce((text, part) => text + part(values), '');
}
