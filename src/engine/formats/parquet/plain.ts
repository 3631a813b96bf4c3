import { allocateRanges, type ByteRanges } from '../../columns/byte-ranges.ts';
import { numericVector, type Vector } from '../../columns/vector.ts';
import { momentOf, nanosOf, SECONDS_PER_DAY, secondsOf } from '../../types/moment.ts';
import type { HiveType } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { encodeByteStrings } from '../binary/byte-strings.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { checkedCount, ensure } from '../binary/damage.ts';
import { Exacts } from '../binary/exacts.ts';
import { decodeFloats, encodeFloats } from '../binary/floats.ts';
import { cellsOf } from '../binary/presence.ts';
import { momentOfTicks, ticksOf } from '../binary/ticks.ts';
import { ticksPerSecond } from './logical-types.ts';
import type { LeafShape } from './shape.ts';

/** An INT96 timestamp is the nanoseconds of its day, then the day's Julian number. */
const JULIAN_DAY_OF_1970 = 2_440_588;

/** Makes the vector of a column of text or BINARY. */
export type ByteStringDecoder = (type: HiveType, ranges: ByteRanges) => Vector;

function exactsOf(type: HiveType, count: number, next: (index: number) => Exact): Vector {
  const out = new Exacts(count);
  for (let i = 0; i < count; i++) out.set(i, next(i));
  return out.toVector(type);
}

function decodeWords(reader: ByteReader, type: HiveType, count: number): Vector {
  const words = new Int32Array(new Uint8Array(reader.take(8 * count)).buffer);
  const out = new Exacts(count);
  for (let i = 0; i < count; i++) out.setWords(i, words[2 * i]!, words[2 * i + 1]!);
  return out.toVector(type);
}

function readInt96(reader: ByteReader): Exact {
  const nanos = Number(reader.int64LittleEndian());
  const days = reader.int32(true) - JULIAN_DAY_OF_1970;
  return momentOf(days * SECONDS_PER_DAY + Math.trunc(nanos / 1e9), nanos % 1e9);
}

/** Byte strings are text, BINARY or the digits of decimals. */
export function decodeRanges(ranges: ByteRanges, type: HiveType, decodeStrings: ByteStringDecoder): Vector {
  if (type.kind !== 'decimal') return decodeStrings(type, ranges);
  const reader = new ByteReader(ranges.bytes);
  return exactsOf(type, ranges.length, (i) =>
    reader.narrow(ranges.starts[i]!, ranges.ends[i]!).integer(reader.remaining, true),
  );
}

export function decodePlain(
  bytes: Uint8Array,
  { element, type }: LeafShape,
  count: number,
  decodeStrings: ByteStringDecoder,
): Vector {
  checkedCount(count, 8 * bytes.length);
  const reader = new ByteReader(bytes);
  switch (element.type) {
    case 'BOOLEAN':
      return numericVector(new Uint8Array(count).map((_, i) => (bytes[i >> 3]! >> (i & 7)) & 1));
    case 'INT32':
      return numericVector(new Int32Array(new Uint8Array(reader.take(4 * count)).buffer));
    case 'INT64': {
      if (type.kind !== 'timestamp') return decodeWords(reader, type, count);
      const ticks = ticksPerSecond(element);
      return exactsOf(type, count, () => momentOfTicks(reader.int64LittleEndian(), ticks));
    }
    case 'INT96':
      return exactsOf(type, count, () => readInt96(reader));
    case 'FLOAT':
    case 'DOUBLE':
      ensure(type.kind === 'float' || type.kind === 'double', 'its schema cannot be decoded');
      return decodeFloats(reader, type.kind, count);
    default: {
      const ranges = allocateRanges(bytes, count);
      for (let i = 0; i < count; i++) {
        ranges.starts[i] = reader.skip(
          element.type === 'BYTE_ARRAY' ? reader.int32(true) : element.type_length!,
        );
        ranges.ends[i] = reader.offset;
      }
      return decodeRanges(ranges, type, decodeStrings);
    }
  }
}

function writeInt96(out: ByteWriter, moment: Exact): void {
  const seconds = secondsOf(moment);
  const days = Math.floor(seconds / SECONDS_PER_DAY);
  out.int64LittleEndian((seconds - days * SECONDS_PER_DAY) * 1e9 + nanosOf(moment));
  out.int32(days + JULIAN_DAY_OF_1970, true);
}

function encodeRanges(ranges: ByteRanges): Uint8Array {
  const out = new ByteWriter();
  for (let i = 0; i < ranges.length; i++)
    out.int32(ranges.ends[i]! - ranges.starts[i]!, true).range(ranges, i);
  return out.written;
}

/** For a vector without NULLs. */
export function encodePlain({ element, type }: LeafShape, values: Vector): Uint8Array {
  if (element.type === 'BYTE_ARRAY')
    return encodeRanges(values.kind === 'utf8' ? values : encodeByteStrings(values));
  if (element.type === 'INT64' && values.kind === 'int64') return new Uint8Array(values.words.slice().buffer);
  const cells = cellsOf<number>(values);
  const each = (write: (out: ByteWriter, index: number) => void): Uint8Array => {
    const out = new ByteWriter();
    for (let i = 0; i < cells.length; i++) write(out, i);
    return out.written;
  };
  switch (element.type) {
    case 'BOOLEAN': {
      const packed = new Uint8Array(Math.ceil(cells.length / 8));
      for (let i = 0; i < cells.length; i++) if (cells[i]) packed[i >> 3]! |= 1 << (i & 7);
      return packed;
    }
    case 'INT32':
      return new Uint8Array(new Int32Array(cells).buffer);
    case 'INT64': {
      if (type.kind !== 'timestamp') return each((out, i) => out.int64LittleEndian(cells[i]!));
      const ticks = ticksPerSecond(element);
      return each((out, i) => out.int64LittleEndian(ticksOf(cells[i]!, ticks)));
    }
    case 'INT96':
      return each((out, i) => writeInt96(out, cells[i]!));
    case 'FLOAT':
      return encodeFloats('float', cells);
    case 'DOUBLE':
      return encodeFloats('double', cells);
    default:
      return each((out, i) => out.integer(cells[i]!, element.type_length!));
  }
}
