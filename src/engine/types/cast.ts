import { dateOfMoment, momentOfDate } from './calendar.ts';
import {
  decimalToDouble,
  divideHalfUp,
  divideTruncating,
  exactOf,
  powerOfTen,
  rescale,
  withinPrecision,
} from './exact.ts';
import { zoneOf } from './instant.ts';
import { momentOfMillis, momentOfNanos, nanosOf, secondsOf } from './moment.ts';
import { INTEGER_LIMITS, scaleDouble, withinLimit } from './parse-number.ts';
import { parserFor } from './parse.ts';
import { shortestFloat } from './print-number.ts';
import { plainPrinterFor } from './print.ts';
import { signs } from './signs.ts';
import { instantOf, wallTimeOf } from './time-zone.ts';
import {
  type DecimalType,
  type HiveType,
  type IntegralKind,
  isFloating,
  isInstant,
  isNumeric,
  isPointInTime,
  isPrimitive,
  isText,
  partsOf,
  type PrimitiveType,
  sameType,
} from './type.ts';
import type { Exact, Moment, Value } from './value.ts';

/** Takes a value that is not NULL, and gives NULL if it does not fit. */
export type Caster = (value: Value) => Value;

type Conversion = (value: never) => Value;

const unchanged: Caster = (value) => value;
const toNull: Caster = () => null;

/** Keeps the low bits of a whole number, as Java's narrowing does. */
export function wrapperFor(kind: Exclude<IntegralKind, 'bigint'>): (value: Exact) => number {
  const shift = { tinyint: 24, smallint: 16, int: 0 }[kind];
  return (value) =>
    ((typeof value === 'number' ? value : Number(BigInt.asIntN(32, value))) << shift) >> shift;
}

/** Java's `(long)`: toward zero, stopping at the ends of the range, and 0 for NaN. */
export function doubleToBigint(value: number): Exact {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return Math.trunc(value) + 0;
  if (Number.isNaN(value)) return 0;
  return value >= 2 ** 63 ? 2n ** 63n - 1n : exactOf(BigInt(Math.max(value, -(2 ** 63))));
}

function doubleToDecimal(value: number, { precision, scale }: DecimalType): Exact | null {
  return Number.isFinite(value) ? withinPrecision(scaleDouble(value, scale, divideHalfUp), precision) : null;
}

function toInteger(from: PrimitiveType, kind: IntegralKind): Conversion {
  if (from.kind === 'decimal') {
    const [unit, limit] = [powerOfTen(from.scale), INTEGER_LIMITS[kind]];
    return (value: Exact) => withinLimit(divideTruncating(value, unit), limit);
  }
  if (from.kind === 'boolean') return Number;
  if (kind === 'bigint')
    return isFloating(from) ? doubleToBigint : from.kind === 'timestamp' ? secondsOf : unchanged;
  if (from.kind === 'timestamp')
    return (value: Moment) => withinLimit(secondsOf(value), INTEGER_LIMITS[kind]);
  const [wrap, limit, saturates] = [wrapperFor(kind), INTEGER_LIMITS[kind], isFloating(from)];
  return (value: number) => {
    if (value >= -limit && value < limit) return wrap(value);
    signs.overflow++;
    return wrap(saturates ? Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value)) : value);
  };
}

function toDouble(from: PrimitiveType): (value: never) => number {
  if (from.kind === 'decimal') return (value: Exact) => decimalToDouble(value, from.scale);
  if (from.kind === 'timestamp') return (value: Moment) => secondsOf(value) + nanosOf(value) / 1e9;
  return Number;
}

function toDecimal(from: PrimitiveType, to: DecimalType): Conversion {
  const fit = (unscaled: Exact, scale: number): Value =>
    withinPrecision(rescale(unscaled, scale, to.scale), to.precision);
  switch (from.kind) {
    case 'decimal':
      return (value: Exact) => fit(value, from.scale);
    case 'double':
      return (value: number) => doubleToDecimal(value, to);
    case 'float':
      return (value: number) => doubleToDecimal(shortestFloat(value), to);
    case 'timestamp':
      return (value: Moment) => doubleToDecimal(secondsOf(value) + nanosOf(value) / 1e9, to);
    case 'boolean':
      return (value: boolean) => fit(Number(value), 0);
    case 'void':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
    case 'date':
    case 'timestamplocaltz':
    case 'interval_year_month':
    case 'interval_day_time':
      return (value: Exact) => fit(value, 0);
  }
}

function timestampOfNanos(nanos: Exact | null): Value {
  return nanos === null || withinPrecision(nanos, 25) === null ? null : momentOfNanos(BigInt(nanos));
}

/** Hive takes a whole number as milliseconds, and any other number as seconds. */
function toTimestamp(from: PrimitiveType): Conversion {
  if (from.kind === 'date') return momentOfDate;
  if (from.kind === 'decimal')
    return (value: Exact) => timestampOfNanos(rescale(value, from.scale, 9, divideTruncating));
  if (isFloating(from))
    return (value: number) =>
      timestampOfNanos(Number.isFinite(value) ? scaleDouble(value, 9, divideHalfUp) : null);
  return (value: Exact) =>
    typeof value === 'bigint' ? momentOfNanos(value * 1_000_000n) : momentOfMillis(Number(value));
}

function toText(from: PrimitiveType, to: PrimitiveType): Conversion {
  const print: (value: Value) => string =
    from.kind === 'boolean' ? (value) => (value ? 'TRUE' : 'FALSE') : plainPrinterFor(from);
  const fit = parserFor(to);
  return to.kind === 'string' ? print : (value: Value) => fit(print(value));
}

function primitiveConversion(from: PrimitiveType, to: PrimitiveType): Conversion {
  if (isText(from)) return parserFor(to);
  if (isText(to)) return toText(from, to);
  if (isInstant(from)) {
    const [zone, fromWall] = [zoneOf(from), to.kind === 'date' ? dateOfMoment : unchanged];
    return isPointInTime(to) ? (instant: Moment) => fromWall(wallTimeOf(instant, zone)) : toNull;
  }
  if (isInstant(to)) {
    const [zone, toWall] = [zoneOf(to), from.kind === 'date' ? momentOfDate : unchanged];
    return isPointInTime(from) ? (time: number) => instantOf(toWall(time) as Moment, zone) : toNull;
  }
  if (from.kind === 'date' && to.kind !== 'timestamp') return toNull;
  switch (to.kind) {
    case 'boolean':
      return (value: Exact) => value !== 0;
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
      return toInteger(from, to.kind);
    case 'double':
      return toDouble(from);
    case 'float': {
      const widen = toDouble(from);
      return (value) => Math.fround(widen(value));
    }
    case 'decimal':
      return toDecimal(from, to);
    case 'timestamp':
      return toTimestamp(from);
    case 'void':
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
    case 'date':
    case 'interval_year_month':
    case 'interval_day_time':
      return from.kind === 'timestamp' && to.kind === 'date' ? dateOfMoment : toNull;
  }
}

function complexConversion(from: HiveType, to: HiveType): Conversion {
  const targets = partsOf(to);
  const casters = partsOf(from).map((part, i) => casterFor(part, targets[i] ?? part));
  const cast = (part: number, value: Value = null): Value => (value === null ? null : casters[part]!(value));
  if (to.kind === 'array') return (items: Value[]) => items.map((item) => cast(0, item));
  if (to.kind === 'struct') return (fields: Value[]) => targets.map((_, i) => cast(i, fields[i]));
  if (to.kind === 'uniontype') return ([tag, member]: [number, Value]) => [tag, cast(tag, member)];
  return (map: Map<Value, Value>) => new Map(Array.from(map, ([key, item]) => [cast(0, key), cast(1, item)]));
}

/** Whether a value of one type can become one of another. Complex types convert part by part. */
export function canCast(from: HiveType, to: HiveType): boolean {
  if (from.kind === 'void' || sameType(from, to)) return true;
  if (!isPrimitive(from) || !isPrimitive(to)) {
    const [sources, targets] = [partsOf(from), partsOf(to)];
    return (
      from.kind === to.kind &&
      sources.length === targets.length &&
      sources.every((part, i) => canCast(part, targets[i]!))
    );
  }
  if (isText(from) || isText(to)) return true;
  if (isInstant(from) || isInstant(to)) return isPointInTime(from) && isPointInTime(to);
  if (to.kind === 'date') return from.kind === 'timestamp';
  const isQuantity = (type: HiveType): boolean =>
    isNumeric(type) || ['boolean', 'timestamp', 'date'].includes(type.kind);
  return isQuantity(from) && isQuantity(to);
}

export function casterFor(from: HiveType, to: HiveType): Caster {
  if (from.kind === 'void' || sameType(from, to)) return unchanged;
  if (isPrimitive(from) && isPrimitive(to)) return primitiveConversion(from, to) as Caster;
  return from.kind === to.kind ? (complexConversion(from, to) as Caster) : toNull;
}
