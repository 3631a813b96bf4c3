import { boxedVector, numericVector, type Vector, valuesOf } from '../../columns/vector.ts';
import { rescale } from '../../types/exact.ts';
import { type DecimalType, type HiveType, MAX_PRECISION } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { byteStringVector, consecutiveRanges, entriesVector } from '../binary/byte-strings.ts';
import { checkedCount, ensure } from '../binary/damage.ts';
import { lookUp } from '../binary/distinct.ts';
import { mapVector } from '../binary/evolution.ts';
import { Exacts } from '../binary/exacts.ts';
import { decodeFloats } from '../binary/floats.ts';
import { countOf, spread } from '../binary/presence.ts';
import { restorerFor } from '../binary/writer-clock.ts';
import { decodeBooleans, decodeBytes } from './byte-runs.ts';
import { decodeIntegers } from './decode-integers.ts';
import { ENCODING, type OrcColumn, STREAM } from './schema.ts';
import type { ColumnLoader, StoredColumn } from './stripe.ts';
import { decodeTimestamps } from './timestamps.ts';

/** Writers leave out a stream that would be empty. */
function streamOf({ streams }: StoredColumn, kind: number): Uint8Array {
  return streams.get(kind) ?? new Uint8Array();
}

function integersOf(stored: StoredColumn, kind: number, count: number, signed: boolean): Exacts {
  return decodeIntegers(streamOf(stored, kind), count, signed, stored.encoding < ENCODING.directV2 ? 1 : 2);
}

function decodeDecimals(stored: StoredColumn, type: DecimalType, count: number): Vector {
  if (stored.hasIntegerDecimals && type.precision <= 18)
    return decodeIntegers(streamOf(stored, STREAM.data), count, true, 2).toVector(type);
  const scales = integersOf(stored, STREAM.secondary, count, true).numbers;
  const reader = new ByteReader(streamOf(stored, STREAM.data));
  const out = new Exacts(count);
  const { bytes } = reader;
  for (let i = 0, at = 0; i < count; i++) {
    const scale = scales[i]!;
    // Most values have the column's scale, and one or two bytes.
    if (scale === type.scale && at + 1 < bytes.length && (bytes[at]! & bytes[at + 1]!) < 0x80) {
      const continues = bytes[at]! >> 7;
      const zigzag = (bytes[at]! & 0x7f) | ((bytes[at + 1]! << 7) & -continues);
      out.numbers[i] = (zigzag >> 1) ^ -(zigzag & 1);
      at += 1 + continues;
    } else {
      ensure(Math.abs(scale) <= MAX_PRECISION, 'a decimal has an impossible scale');
      reader.offset = at;
      out.set(i, rescale(reader.zigzag(), scale, type.scale));
      at = reader.offset;
    }
  }
  return out.toVector(type);
}

function decodeByteStrings(stored: StoredColumn, type: HiveType, count: number): Vector {
  const direct = stored.encoding === ENCODING.direct || stored.encoding === ENCODING.directV2;
  const lengths = integersOf(stored, STREAM.length, direct ? count : stored.dictionarySize, false).numbers;
  const ranges = consecutiveRanges(streamOf(stored, direct ? STREAM.data : STREAM.dictionaryData), lengths);
  if (direct) return byteStringVector(type, ranges);
  return lookUp(
    entriesVector(type, ranges),
    new Int32Array(integersOf(stored, STREAM.data, count, false).numbers),
  );
}

function decodePrimitives(stored: StoredColumn, type: HiveType, count: number): Vector {
  const data = streamOf(stored, STREAM.data);
  switch (type.kind) {
    case 'boolean':
      return numericVector(decodeBooleans(data, count));
    case 'tinyint':
      return numericVector(new Int32Array(new Int8Array(decodeBytes(data, count).buffer)));
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'date': {
      const values = integersOf(stored, STREAM.data, count, true).toVector(type);
      return mapVector(values, type, restorerFor(type, stored.clock));
    }
    case 'float':
    case 'double':
      return decodeFloats(new ByteReader(data), type.kind, count);
    case 'decimal':
      return decodeDecimals(stored, type, count);
    case 'timestamp':
    case 'timestamplocaltz': {
      const nanos = integersOf(stored, STREAM.secondary, count, false);
      return decodeTimestamps(integersOf(stored, STREAM.data, count, true), nanos, stored.clock);
    }
    case 'void':
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
    case 'interval_year_month':
    case 'interval_day_time':
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype':
      return decodeByteStrings(stored, type, count);
  }
}

/** The values that are not NULL. A child has a row only for each of those. */
async function decodePresent(
  load: ColumnLoader,
  column: OrcColumn,
  stored: StoredColumn,
  count: number,
): Promise<Vector> {
  const { type, children } = column;
  const childValues = (countFor: (child: number) => number): Promise<(readonly Value[])[]> =>
    Promise.all(children.map(async (child, at) => valuesOf(await decodeColumn(load, child, countFor(at)))));

  if (type.kind === 'struct') {
    const fields = await childValues(() => count);
    return boxedVector(Array.from({ length: count }, (_, row) => fields.map((field) => field[row]!)));
  }
  if (type.kind === 'uniontype') {
    const tags = decodeBytes(streamOf(stored, STREAM.data), count);
    const members = (await childValues((tag) => countOf(tags, tag))).map((values) => values.values());
    return boxedVector(Array.from(tags, (tag) => [tag, members[tag]!.next().value!]));
  }
  if (type.kind !== 'array' && type.kind !== 'map') return decodePrimitives(stored, type, count);

  const lengths = integersOf(stored, STREAM.length, count, false).numbers;
  const total = checkedCount(lengths.reduce((sum, length) => sum + length, 0));
  const [elements, values] = await childValues(() => total);
  let end = 0;
  const collection = (length: number): Value => {
    const start = end;
    const part = elements!.slice(start, (end += length));
    return values ? new Map(part.map((key, i) => [key, values[start + i]!])) : part;
  };
  return boxedVector(Array.from(lengths, collection));
}

/** Which of `count` rows have a value. */
export function decodePresence(
  stored: StoredColumn,
  count: number,
): { present: Uint8Array | null; count: number } {
  const stream = stored.streams.get(STREAM.present);
  const present = stream?.length ? decodeBooleans(stream, count) : null;
  return { present, count: present ? countOf(present, 1) : count };
}

export async function decodeColumn(load: ColumnLoader, column: OrcColumn, rows: number): Promise<Vector> {
  const stored = await load(column);
  const { present, count } = decodePresence(stored, rows);
  return spread({ values: await decodePresent(load, column, stored, count), present });
}
