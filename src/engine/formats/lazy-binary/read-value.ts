import { casterFor } from '../../types/cast.ts';
import { rescale, withinPrecision } from '../../types/exact.ts';
import {
  type DecimalType,
  type Field,
  type HiveType,
  isPrimitive,
  isText,
  MAX_PRECISION,
  STRING,
  typeName,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { checkedCount, ensure, Unreadable } from '../binary/damage.ts';
import { readTimestamp } from './timestamps.ts';

export type ValueReader = (reader: ByteReader) => Value;

function readDecimal(reader: ByteReader, type: DecimalType): Value {
  const scale = reader.vint();
  ensure(Math.abs(scale) <= MAX_PRECISION, 'a decimal has an impossible scale');
  return withinPrecision(rescale(reader.integer(reader.vint(), true), scale, type.scale), type.precision);
}

/** A count, a bit for each value that says whether it is there, and those that are. */
function readElements(reader: ByteReader, parts: readonly ValueReader[]): Value[] {
  const length = checkedCount(reader.vint() * parts.length, 8 * reader.remaining);
  const present = reader.take(Math.ceil(length / 8));
  return Array.from({ length }, (_, i) =>
    present[i >> 3]! & (1 << (i & 7)) ? parts[i % parts.length]!(reader) : null,
  );
}

/** A byte of such bits comes before every eight fields. Fields that were added to the table later are NULL. */
export function fieldsReader(fields: readonly Field[]): (reader: ByteReader) => Value[] {
  const parts = fields.map(({ type }) => nestedReader(type));
  return (reader) => {
    let present = 0;
    return parts.map((read, i) => {
      if (i % 8 === 0) present = reader.remaining > 0 ? reader.byte() : 0;
      return present & (1 << (i % 8)) ? read(reader) : null;
    });
  };
}

/** Reads a value that is not NULL, and takes up all the reader's bytes. */
export function valueReader(type: HiveType): ValueReader {
  switch (type.kind) {
    case 'boolean':
      return (reader) => reader.byte() !== 0;
    case 'tinyint':
      return (reader) => reader.integer(1, true);
    case 'smallint':
      return (reader) => reader.integer(2, true);
    case 'int':
    case 'date':
      return (reader) => reader.vint() | 0;
    case 'bigint':
      return (reader) => reader.vlong();
    case 'float':
      return (reader) => reader.float32();
    case 'double':
      return (reader) => reader.float64();
    case 'decimal':
      return (reader) => readDecimal(reader, type);
    case 'timestamp':
    case 'timestamplocaltz':
      return readTimestamp;
    case 'binary':
      return (reader) => new Uint8Array(reader.take(reader.remaining));
    case 'string':
    case 'char':
    case 'varchar': {
      const fit = casterFor(STRING, type);
      return (reader) => fit(reader.text(reader.remaining));
    }
    case 'array': {
      const parts = [nestedReader(type.element)];
      return (reader) => readElements(reader, parts);
    }
    case 'map': {
      const parts = [nestedReader(type.key), nestedReader(type.value)];
      return (reader) => {
        const flat = readElements(reader, parts);
        return new Map(Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i]!, flat[2 * i + 1]!]));
      };
    }
    case 'struct':
      return fieldsReader(type.fields);
    case 'uniontype': {
      const members = type.members.map(nestedReader);
      return (reader) => {
        const tag = reader.byte();
        ensure(tag < members.length, 'a union has an unknown tag');
        return [tag, reader.remaining > 0 ? members[tag]!(reader) : null];
      };
    }
    case 'void':
    case 'interval_year_month':
    case 'interval_day_time':
      throw new Unreadable(`Skep does not store ${typeName(type)}`);
  }
}

/** Inside another value, one of varying length comes after that length. */
function nestedReader(type: HiveType): ValueReader {
  const read = valueReader(type);
  if (!isPrimitive(type)) return (reader) => read(new ByteReader(reader.take(reader.int32())));
  return isText(type) || type.kind === 'binary'
    ? (reader) => read(new ByteReader(reader.take(reader.vint())))
    : read;
}
