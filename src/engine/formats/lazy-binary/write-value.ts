import { padChar } from '../../types/code-points.ts';
import { semanticError } from '../../types/error.ts';
import { type Field, type HiveType, isPrimitive, isText, typeName } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { ByteWriter, signedLength } from '../binary/byte-writer.ts';
import { writeTimestamp } from './timestamps.ts';

export type ValueWriter = (out: ByteWriter, value: Value) => unknown;

/** A bit for each of eight values, set if it is not NULL. */
function presenceByte(values: readonly Value[], start: number): number {
  let bits = 0;
  for (let i = 0; i < 8 && start + i < values.length; i++) if (values[start + i] !== null) bits |= 1 << i;
  return bits;
}

function writeElements(out: ByteWriter, values: readonly Value[], parts: readonly ValueWriter[]): void {
  out.vlong(values.length / parts.length);
  for (let start = 0; start < values.length; start += 8) out.byte(presenceByte(values, start));
  for (const [i, value] of values.entries()) if (value !== null) parts[i % parts.length]!(out, value);
}

export function fieldsWriter(fields: readonly Field[]): ValueWriter {
  const parts = fields.map(({ type }) => nestedWriter(type));
  return (out, struct) => {
    const values = struct as readonly Value[];
    for (const [i, value] of values.entries()) {
      if (i % 8 === 0) out.byte(presenceByte(values, i));
      if (value !== null) parts[i]!(out, value);
    }
  };
}

/** The counterpart of `valueReader`. */
export function valueWriter(type: HiveType): ValueWriter {
  switch (type.kind) {
    case 'boolean':
    case 'tinyint':
      return (out, value) => out.byte(Number(value));
    case 'smallint':
      return (out, value) => out.integer(value as number, 2);
    case 'int':
    case 'bigint':
    case 'date':
      return (out, value) => out.vlong(value as Exact);
    case 'float':
      return (out, value) => out.float32(value as number);
    case 'double':
      return (out, value) => out.float64(value as number);
    case 'decimal':
      return (out, value) => {
        const length = signedLength(value as Exact);
        out
          .vlong(type.scale)
          .vlong(length)
          .integer(value as Exact, length);
      };
    case 'timestamp':
    case 'timestamplocaltz':
      return (out, value) => writeTimestamp(out, value as Exact);
    case 'binary':
      return (out, value) => out.bytes(value as Uint8Array);
    case 'string':
    case 'varchar':
      return (out, value) => out.text(value as string);
    case 'char':
      return (out, value) => out.text(padChar(value as string, type.length));
    case 'array': {
      const parts = [nestedWriter(type.element)];
      return (out, value) => writeElements(out, value as Value[], parts);
    }
    case 'map': {
      const parts = [nestedWriter(type.key), nestedWriter(type.value)];
      return (out, value) => writeElements(out, [...(value as Map<Value, Value>)].flat(), parts);
    }
    case 'struct':
      return fieldsWriter(type.fields);
    case 'uniontype': {
      const members = type.members.map(nestedWriter);
      return (out, union) => {
        const [tag, value] = union as [number, Value];
        out.byte(tag);
        if (value !== null) members[tag]!(out, value);
      };
    }
    case 'void':
    case 'interval_year_month':
    case 'interval_day_time':
      throw semanticError(`A table cannot store the type ${typeName(type)}`);
  }
}

function nestedWriter(type: HiveType): ValueWriter {
  const write = valueWriter(type);
  if (isPrimitive(type) && !isText(type) && type.kind !== 'binary') return write;
  const content = new ByteWriter();
  return (out, value) => {
    content.length = 0;
    write(content, value);
    (isPrimitive(type) ? out.vlong(content.length) : out.int32(content.length)).bytes(content.written);
  };
}
