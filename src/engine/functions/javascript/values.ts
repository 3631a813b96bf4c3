// Hive's values as the plain data that a function in JavaScript takes and returns. Nothing is rounded on the way in.
import { casterFor } from '../../types/cast.ts';
import { decimalToDouble, normalizeDecimal } from '../../types/exact.ts';
import { plainPrinterFor } from '../../types/print.ts';
import {
  DOUBLE,
  type HiveType,
  isDateOrTimestamp,
  isFloating,
  isIntegral,
  isNumeric,
  isPrimitive,
  isText,
  partsOf,
  STRING,
  typeName,
} from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';

/** A double holds any decimal of 15 digits exactly enough to print it again. */
const EXACT_DECIMALS = 1e15;

export function canCross(type: HiveType): boolean {
  return type.kind !== 'binary' && type.kind !== 'uniontype' && partsOf(type).every(canCross);
}

function tooManyDigits(value: Value, type: HiveType): RangeError {
  return new RangeError(
    `${plainPrinterFor(type)(value)} has more digits than a JavaScript number. Declare the parameter as STRING`,
  );
}

export function toPlain(value: Value, type: HiveType): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case 'bigint':
      if (typeof value === 'bigint') throw tooManyDigits(value, type);
      return value;
    case 'decimal': {
      const [digits, scale] = normalizeDecimal(value as Exact, type.scale);
      if (Math.abs(Number(digits)) >= EXACT_DECIMALS) throw tooManyDigits(value, type);
      return decimalToDouble(digits, scale);
    }
    case 'date':
    case 'timestamp':
    case 'timestamplocaltz':
      return plainPrinterFor(type)(value);
    case 'array':
      return (value as Value[]).map((item) => toPlain(item, type.element));
    case 'map': {
      const printKey = plainPrinterFor(type.key);
      return Object.fromEntries(
        Array.from(value as Map<Value, Value>, ([key, item]) => [printKey(key), toPlain(item, type.value)]),
      );
    }
    case 'struct':
      return Object.fromEntries(
        type.fields.map((field, i) => [field.name, toPlain((value as Value[])[i]!, field.type)]),
      );
    case 'void':
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'float':
    case 'double':
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
    case 'interval_year_month':
    case 'interval_day_time':
    case 'uniontype':
      return value;
  }
}

/** Gives `null` or `undefined` for what does not fit. */
type Reader = (plain: unknown) => Value | undefined;

function entriesOf(plain: unknown): [string, unknown][] | undefined {
  return typeof plain === 'object' && !Array.isArray(plain) ? Object.entries(plain!) : undefined;
}

function primitiveReader(type: HiveType): Reader {
  const [fromText, fromNumber] = [casterFor(STRING, type), casterFor(DOUBLE, type)];
  const isTime = isDateOrTimestamp(type);
  return (plain) => {
    if (type.kind === 'boolean') return typeof plain === 'boolean' ? plain : undefined;
    if (typeof plain === 'object') return undefined;
    if (typeof plain === 'number' && isNumeric(type)) {
      const value = fromNumber(plain);
      // A cast would cut off a fraction, or clamp, without a word.
      return !isIntegral(type) || value === plain ? value : undefined;
    }
    const text = String(plain as string | number | boolean);
    // A Date arrives as 2024-02-29T12:30:00.000Z.
    return fromText(isTime ? text.replace(/T(.*)Z$/, ' $1') : text);
  };
}

function presentReader(type: HiveType): Reader {
  if (isPrimitive(type)) return primitiveReader(type);
  switch (type.kind) {
    case 'array': {
      const element = fromPlain(type.element);
      return (plain) => (Array.isArray(plain) ? plain.map(element) : undefined);
    }
    case 'map': {
      const [key, item] = [fromPlain(type.key), fromPlain(type.value)];
      return (plain) => {
        const entries = entriesOf(plain);
        return entries && new Map(entries.map(([name, value]) => [key(name), item(value)]));
      };
    }
    case 'struct': {
      const fields = type.fields.map((field) => ({
        name: field.name.toLowerCase(),
        read: fromPlain(field.type),
      }));
      return (plain) => {
        const entries = entriesOf(plain);
        const given = new Map(entries?.map(([name, value]) => [name.toLowerCase(), value]));
        return entries && fields.map(({ name, read }) => read(given.get(name) ?? null));
      };
    }
    case 'uniontype':
      return primitiveReader(type);
  }
}

export function fromPlain(type: HiveType): (plain: unknown) => Value {
  const read = presentReader(type);
  const keepsNaN = isFloating(type) || isText(type);
  return (plain) => {
    if (plain === null || (!keepsNaN && Number.isNaN(plain))) return null;
    const value = read(plain);
    if (value !== undefined && value !== null) return value;
    const shown = typeof plain === 'number' ? plain : JSON.stringify(plain).slice(0, 80);
    throw new RangeError(`it returned ${shown}, which is no ${typeName(type).toUpperCase()}`);
  };
}
