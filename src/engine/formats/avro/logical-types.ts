import { type HiveType, MAX_PRECISION } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { printDuration, printTimeOfTicks, printUuid, printWideDecimal } from '../binary/logical-text.ts';
import { readLength } from './container.ts';

/** What a `logicalType` adds to the type under it. */
export interface LogicalPart {
  /** The Hive type that it stands for. */
  readonly logical?: HiveType;
  /** Of a timestamp. */
  readonly ticksPerSecond?: number;
  /** For a type that Hive lacks: the text that a stored number or bytes stand for. */
  readonly print?: (stored: Value) => string;
}

export type Json = Readonly<Record<string, unknown>>;

const TICKS_PER_SECOND = new Map([
  ['timestamp-millis', 1e3],
  ['timestamp-micros', 1e6],
  ['timestamp-nanos', 1e9],
]);

function printedBy<Stored extends Value>(print: (stored: Stored) => string): LogicalPart {
  return { print: print as LogicalPart['print'] };
}

/** The digits, and then a scale of the value's own. */
function printBigDecimal(bytes: Uint8Array): string {
  const reader = new ByteReader(bytes);
  return printWideDecimal(reader.take(readLength(reader)), readLength(reader));
}

function decimalPart(json: Json, forTable: boolean): LogicalPart {
  // Old versions of Hive wrote these numbers in quotes.
  const [precision, scale] = [Number(json.precision), Number(json.scale ?? 0)];
  const valid = precision >= 1 && scale >= 0 && scale <= precision;
  if (valid && precision <= MAX_PRECISION) return { logical: { kind: 'decimal', precision, scale } };
  if (forTable) throw new SyntaxError('Invalid precision or scale for decimal type');
  return valid ? printedBy((bytes: Uint8Array) => printWideDecimal(bytes, scale)) : {};
}

/** Avro says to ignore a logical type that is unknown or does not suit the type under it. */
export function logicalPart(kind: string, json: Json, forTable: boolean): LogicalPart {
  const name = typeof json.logicalType === 'string' ? json.logicalType.toLowerCase() : '';
  if (name === 'decimal' && (kind === 'bytes' || kind === 'fixed')) return decimalPart(json, forTable);
  if (name === 'big-decimal' && kind === 'bytes') return printedBy(printBigDecimal);
  if (name === 'uuid' && kind === 'fixed' && json.size === 16) return printedBy(printUuid);
  if (name === 'duration' && kind === 'fixed' && json.size === 12) return printedBy(printDuration);
  if (name === 'time-millis' && kind === 'int')
    return printedBy((time: Exact) => printTimeOfTicks(time, 1e3));
  if (name === 'time-micros' && kind === 'long')
    return printedBy((time: Exact) => printTimeOfTicks(time, 1e6));
  const length = Number(json.maxLength);
  if ((name === 'char' || name === 'varchar') && kind === 'string' && length >= 1)
    return { logical: { kind: name, length } };
  if (name === 'date' && kind === 'int') return { logical: { kind: name } };
  const ticksPerSecond = kind === 'long' && TICKS_PER_SECOND.get(name.replace(/^local-/, ''));
  return ticksPerSecond ? { logical: { kind: 'timestamp' }, ticksPerSecond } : {};
}
