import { encodeBase64 } from '../../types/bytes.ts';
import type { ByteReader } from '../binary/byte-reader.ts';
import { Unreadable } from '../binary/damage.ts';
import { jsonPrinter } from '../json/json-printer.ts';
import { forEachItem, readString } from './container.ts';
import { choose, scalarDecoder } from './decode-scalar.ts';
import type { Schema } from './schema.ts';
import { hiveTypeOf } from './table-schema.ts';

const MAX_DEPTH = 500;

/** Reads a value as JSON text. That is the only way in which Hive can hold a record that contains itself. */
export function decodeAsJson(reader: ByteReader, schema: Schema, depth = 0): string {
  if (depth > MAX_DEPTH) throw new Unreadable(`a value of it is nested more than ${MAX_DEPTH} deep`);
  const part = (inner: Schema): string => decodeAsJson(reader, inner, depth + 1);
  if (schema.kind === 'recursion') return decodeAsJson(reader, schema.record(), depth);
  if (schema.kind === 'union') return decodeAsJson(reader, choose(reader, schema.branches), depth);
  if (schema.kind === 'record')
    return `{${schema.fields.map((field) => `${JSON.stringify(field.name)}:${part(field.schema)}`).join(',')}}`;
  if ('item' in schema) {
    const items: string[] = [];
    const label = (): string => (schema.kind === 'map' ? `${JSON.stringify(readString(reader))}:` : '');
    forEachItem(reader, () => items.push(label() + part(schema.item)));
    return schema.kind === 'map' ? `{${items.join(',')}}` : `[${items.join(',')}]`;
  }
  const value = scalarDecoder(schema)(reader);
  if (schema.print) return JSON.stringify(schema.print(value));
  return value instanceof Uint8Array ? `"${encodeBase64(value)}"` : jsonPrinter(hiveTypeOf(schema))(value);
}
