import { casterFor } from '../types/cast.ts';
import { printerFor } from '../types/print.ts';
import { shortestFloat } from '../types/print-number.ts';
import { BIGINT, DOUBLE, type HiveType, isFloating, isIntegral, isText, STRING } from '../types/type.ts';
import type { Value } from '../types/value.ts';

export type Converter = (value: Value) => Value;

/**
 * Where a reader of Hive's takes a stored value to a column's new type in another way than `usual`, which is much as
 * CAST does. It is asked only about simple types, and gives `usual` back for the rest.
 */
export type Retyping = (from: HiveType, to: HiveType, usual: Converter) => Converter;

const SMALLEST_NORMAL_FLOAT = 2 ** -126;

function onlyWhere<T>(test: (value: T) => boolean, convert: Converter): Converter {
  return (value) => (test(value as T) ? convert(value) : null);
}

const isWholeNumber = (text: string): boolean => /^[-+]?\d+$/.test(text);

function common(from: HiveType, to: HiveType, usual: Converter): Converter {
  if (isFloating(from) && to.kind === 'boolean') return (value) => Math.abs(value as number) >= 1;
  if (from.kind !== 'char' || to.kind !== 'binary') return usual;
  const [padded, toBytes] = [printerFor(from), casterFor(STRING, to)];
  return (value) => toBytes(padded(value));
}

/** As in ORC 1.5, which Hive 3.1 has. A FLOAT goes through its digits, so 0.1 stays 0.1 as a DOUBLE. */
export const orcRetyping: Retyping = (from, to, usual) => {
  if (from.kind === 'float' && to.kind === 'double') return (value) => shortestFloat(value as number);
  if (isText(from) && to.kind === 'boolean') return onlyWhere(isWholeNumber, (text) => Number(text) !== 0);
  return isText(from) && isIntegral(to) ? onlyWhere(isWholeNumber, usual) : common(from, to, usual);
};

/** A number that would lose its fraction, or that is beyond a FLOAT, is NULL. */
export const parquetRetyping: Retyping = (from, to, usual) => {
  if (isIntegral(to) && (isFloating(from) || from.kind === 'decimal')) {
    const asDouble = casterFor(from, DOUBLE);
    return onlyWhere((value: Value) => Number.isInteger(asDouble(value)), usual);
  }
  if (from.kind === 'float' && to.kind === 'decimal') return casterFor(DOUBLE, to);
  if (from.kind !== 'double' || to.kind !== 'float') return usual;
  const fits = (size: number): boolean =>
    size === 0 || (size >= SMALLEST_NORMAL_FLOAT && Math.fround(size) < Infinity);
  return onlyWhere((value: number) => !Number.isFinite(value) || fits(Math.abs(value)), usual);
};

/** From the type that a partition has kept to the table's. */
export function partitionConverter(from: HiveType, to: HiveType): Converter {
  const usual = casterFor(from, to);
  if (!isIntegral(to)) return common(from, to, usual);
  if (from.kind === 'varchar' || from.kind === 'char') return onlyWhere(isWholeNumber, usual);
  if (from.kind !== 'timestamp') return usual;
  const [toSeconds, wrap] = [casterFor(from, BIGINT), casterFor(BIGINT, to)];
  return (value) => wrap(toSeconds(value));
}
