import { exactOf } from '../../types/exact.ts';
import type { Value } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { Unreadable } from '../binary/damage.ts';
import { momentOfTicks } from '../binary/ticks.ts';
import { type RecordField, type Schema, withoutNull } from './schema.ts';

function valueOfJson(nullable: Schema, json: unknown): Value {
  const schema = withoutNull(nullable);
  if (json === null || json === undefined) return null;
  switch (schema.kind) {
    case 'null':
      return null;
    case 'boolean':
      return json === true;
    case 'int':
      return Number(json) | 0;
    case 'long': {
      const integer = exactOf(BigInt(Math.trunc(Number(json)) || 0));
      return schema.ticksPerSecond ? momentOfTicks(integer, schema.ticksPerSecond) : integer;
    }
    case 'float':
      return Math.fround(Number(json));
    case 'double':
      return Number(json);
    case 'recursion':
    case 'string':
    case 'enum':
      return typeof json === 'string' ? json : JSON.stringify(json);
    case 'bytes':
    case 'fixed': {
      // Each character stands for one byte.
      const bytes = Uint8Array.from(typeof json === 'string' ? json : '', (character) =>
        character.charCodeAt(0),
      );
      return schema.logical ? new ByteReader(bytes).integer(bytes.length, true) : bytes;
    }
    case 'array':
      return Object.values(json).map((item) => valueOfJson(schema.item, item));
    case 'map':
      return new Map(Object.entries(json).map(([key, item]) => [key, valueOfJson(schema.item, item)]));
    case 'record': {
      const given = new Map(Object.entries(json));
      return schema.fields.map((field) => valueOfJson(field.schema, given.get(field.name) ?? field.default));
    }
    case 'union':
      return [0, valueOfJson(schema.branches[0]!, json)];
  }
}

/** The value of a field that a file does not have. */
export function defaultOf(field: RecordField): Value {
  if (field.default === undefined) {
    throw new Unreadable(`it lacks the field ${field.name}, for which the table's schema has no default`);
  }
  return valueOfJson(field.schema, field.default);
}
