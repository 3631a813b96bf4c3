import type { Value } from '../../types/value.ts';
import type { ByteReader } from '../binary/byte-reader.ts';
import { ensure } from '../binary/damage.ts';
import { momentOfTicks } from '../binary/ticks.ts';
import { readLength, readString } from './container.ts';
import type { ScalarSchema } from './schema.ts';

export type Decoder = (reader: ByteReader) => Value;

/** Reads the number of a union's branch or an enum's symbol. */
export function choose<T>(reader: ByteReader, choices: readonly T[]): T {
  const choice = choices[readLength(reader)];
  ensure(choice !== undefined, 'a value does not fit its schema');
  return choice;
}

export function scalarDecoder(schema: ScalarSchema): Decoder {
  const { kind, logical, size, symbols, ticksPerSecond } = schema;
  switch (kind) {
    case 'null':
      return () => null;
    case 'boolean':
      return (reader) => reader.byte() !== 0;
    case 'int':
      if (!ticksPerSecond) return (reader) => Number(reader.zigzag()) | 0;
      return (reader) => momentOfTicks(reader.zigzag(), ticksPerSecond);
    case 'long':
      if (!ticksPerSecond) return (reader) => reader.zigzag();
      return (reader) => momentOfTicks(reader.zigzag(), ticksPerSecond);
    case 'float':
      return (reader) => reader.float32(true);
    case 'double':
      return (reader) => reader.float64(true);
    case 'string':
      return readString;
    case 'enum':
      return (reader) => choose(reader, symbols!);
    case 'bytes':
    case 'fixed':
      if (logical) return (reader) => reader.integer(size ?? readLength(reader), true);
      return (reader) => new Uint8Array(reader.take(size ?? readLength(reader)));
  }
}
