import type { SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { exactOf } from '../../types/exact.ts';
import {
  BIGINT,
  BINARY,
  BOOLEAN,
  DATE,
  DOUBLE,
  decimalType,
  FLOAT,
  type HiveType,
  INT,
  MAX_PRECISION,
  SMALLINT,
  STRING,
  TIMESTAMP,
  TINYINT,
  VOID,
} from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { ensure, Unreadable } from '../binary/damage.ts';
import { printDuration, printTimeOfTicks, printUuid, printWideDecimal } from '../binary/logical-text.ts';

/** For a type of Parquet's that Hive lacks: what its values are decoded as, and how they then get their meaning. */
export interface Conversion {
  readonly from: HiveType;
  readonly convert: (stored: Value) => Value;
}

/** The Hive type that holds each value of a column exactly. */
export interface Meaning {
  readonly type: HiveType;
  readonly conversion?: Conversion;
}

const UNSIGNED_BIGINT = decimalType(20, 0);

function converted<Stored extends Value>(
  type: HiveType,
  from: HiveType,
  convert: (stored: Stored) => Value,
): Meaning {
  return { type, conversion: { from, convert: convert as Conversion['convert'] } };
}

/** A file has the old annotation, the new one, or both. This gives the old one's name, where there is one. */
export function annotationOf({ converted_type: old, logical_type: logical }: SchemaElement): string {
  if (logical?.type === 'INTEGER') return `${logical.isSigned ? 'INT' : 'UINT'}_${logical.bitWidth}`;
  if (logical?.type === 'TIME' || logical?.type === 'TIMESTAMP') return `${logical.type}_${logical.unit}`;
  return old ?? logical?.type ?? '';
}

export function isUnsigned(element: SchemaElement): boolean {
  return annotationOf(element).startsWith('UINT');
}

/** Of a time or a timestamp. */
export function ticksPerSecond(element: SchemaElement): number {
  const annotation = annotationOf(element);
  return annotation.endsWith('MILLIS') ? 1e3 : annotation.endsWith('MICROS') ? 1e6 : 1e9;
}

function decimalMeaning({ type, logical_type: logical, ...old }: SchemaElement): Meaning {
  const { precision = 0, scale = 0 } = logical?.type === 'DECIMAL' ? logical : old;
  ensure(scale >= 0 && scale <= precision, 'its schema cannot be decoded');
  if (precision <= MAX_PRECISION) return { type: decimalType(precision, scale) };
  ensure(type?.endsWith('BYTE_ARRAY'), 'its schema cannot be decoded');
  return converted(STRING, BINARY, (bytes: Uint8Array) => printWideDecimal(bytes, scale));
}

function timeMeaning(element: SchemaElement, from: HiveType): Meaning {
  const ticks = ticksPerSecond(element);
  return converted(STRING, from, (time: Exact) => printTimeOfTicks(time, ticks));
}

function int32Meaning(element: SchemaElement, annotation: string): Meaning {
  if (annotation === 'DATE') return { type: DATE };
  if (annotation.startsWith('TIME_')) return timeMeaning(element, INT);
  if (isUnsigned(element))
    return converted(annotation === 'UINT_32' ? BIGINT : INT, INT, (signed: number) => signed >>> 0);
  return { type: annotation === 'INT_8' ? TINYINT : annotation === 'INT_16' ? SMALLINT : INT };
}

function int64Meaning(element: SchemaElement, annotation: string): Meaning {
  if (annotation.startsWith('TIMESTAMP')) return { type: TIMESTAMP };
  if (annotation.startsWith('TIME_')) return timeMeaning(element, BIGINT);
  if (!isUnsigned(element)) return { type: BIGINT };
  return converted(UNSIGNED_BIGINT, BIGINT, (signed: Exact) =>
    signed < 0 ? exactOf(BigInt.asUintN(64, BigInt(signed))) : signed,
  );
}

function bytesMeaning({ type_length: length }: SchemaElement, annotation: string): Meaning {
  if (annotation === 'UUID' && length === 16) return converted(STRING, BINARY, printUuid);
  if (annotation === 'INTERVAL' && length === 12) return converted(STRING, BINARY, printDuration);
  if (annotation === 'FLOAT16' && length === 2)
    return converted(FLOAT, BINARY, (bytes: Uint8Array) => parseFloat16(bytes)!);
  return { type: ['UTF8', 'STRING', 'ENUM', 'JSON'].includes(annotation) ? STRING : BINARY };
}

/** As the specification asks, an annotation that is unknown leaves a column its physical type. */
export function meaningOf(element: SchemaElement): Meaning {
  const annotation = annotationOf(element);
  if (annotation === 'DECIMAL') return decimalMeaning(element);
  if (annotation === 'NULL') return converted(VOID, INT, () => null);
  switch (element.type) {
    case 'BOOLEAN':
      return { type: BOOLEAN };
    case 'INT32':
      return int32Meaning(element, annotation);
    case 'INT64':
      return int64Meaning(element, annotation);
    case 'INT96':
      return { type: TIMESTAMP };
    case 'FLOAT':
      return { type: FLOAT };
    case 'DOUBLE':
      return { type: DOUBLE };
    case 'BYTE_ARRAY':
    case 'FIXED_LEN_BYTE_ARRAY':
      return bytesMeaning(element, annotation);
    case undefined:
      throw new Unreadable(`its group ${element.name} has no fields`);
  }
}
