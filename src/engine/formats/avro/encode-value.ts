import { executionError } from '../../types/error.ts';
import type { Exact, Value } from '../../types/value.ts';
import { type ByteWriter, signedLength } from '../binary/byte-writer.ts';
import { ticksOf } from '../binary/ticks.ts';
import { writeBytes, writeString } from './container.ts';
import type { RecordField, ScalarSchema, Schema, UnionSchema } from './schema.ts';

type Encoder = (out: ByteWriter, value: Value) => unknown;

function refuse(field: string, problem: string): never {
  throw executionError(`org.apache.hadoop.hive.serde2.avro.AvroSerdeException: Field ${field} ${problem}.`, {
    explanation: "A value does not fit the table's Avro schema.",
  });
}

function bytesEncoder({ logical, size }: ScalarSchema, field: string): Encoder {
  if (logical && size !== undefined) return (out, value) => out.integer(value as Exact, size);
  if (logical) {
    return (out, value) => {
      const length = signedLength(value as Exact);
      out.zigzag(length).integer(value as Exact, length);
    };
  }
  if (size === undefined) return (out, value) => writeBytes(out, value as Uint8Array);
  return (out, value) =>
    (value as Uint8Array).length === size
      ? out.bytes(value as Uint8Array)
      : refuse(field, `must be ${size} bytes long`);
}

function presentEncoder(schema: Exclude<Schema, UnionSchema>, field: string): Encoder {
  switch (schema.kind) {
    case 'null':
      return () => undefined;
    case 'boolean':
      return (out, value) => out.byte(Number(value));
    case 'int':
    case 'long': {
      const { ticksPerSecond } = schema;
      return (out, value) =>
        out.zigzag(ticksPerSecond ? ticksOf(value as Exact, ticksPerSecond) : (value as Exact));
    }
    case 'float':
      return (out, value) => out.float32(value as number, true);
    case 'double':
      return (out, value) => out.float64(value as number, true);
    case 'string':
      return (out, value) => writeString(out, value as string);
    case 'enum':
      return (out, value) => {
        const index = schema.symbols!.indexOf(value as string);
        out.zigzag(index >= 0 ? index : refuse(field, `has no symbol '${value as string}'`));
      };
    case 'bytes':
    case 'fixed':
      return bytesEncoder(schema, field);
    case 'record': {
      const fields = schema.fields.map(fieldEncoder);
      return (out, value) => fields.forEach((encode, at) => encode(out, (value as Value[])[at]!));
    }
    case 'recursion':
      return refuse(field, 'contains itself');
    case 'array':
    case 'map':
      return itemsEncoder(schema.kind === 'map', encoderFor(schema.item, field), field);
  }
}

function itemsEncoder(isMap: boolean, encodeItem: Encoder, field: string): Encoder {
  return (out, collection) => {
    const items = [...(collection as Iterable<Value>)];
    if (items.length > 0) out.zigzag(items.length);
    for (const item of items) {
      if (isMap) writeString(out, ((item as Value[])[0] as string | null) ?? refuse(field, 'has a NULL key'));
      encodeItem(out, isMap ? (item as Value[])[1]! : item);
    }
    out.zigzag(0);
  };
}

/** Hive numbers the members of a union without its null, and sees a union of one member as that member. */
function unionEncoder({ branches }: UnionSchema, field: string): Encoder {
  const nullIndex = branches.findIndex(({ kind }) => kind === 'null');
  const members = branches
    .map((branch, index) => ({ index, encode: encoderFor(branch, field) }))
    .filter(({ index }) => index !== nullIndex);
  return (out, value) => {
    const tagged = members.length > 1 && value !== null;
    const content = tagged ? (value as Value[])[1]! : value;
    if (content === null) return out.zigzag(nullIndex >= 0 ? nullIndex : refuse(field, 'cannot be NULL'));
    const { index, encode } = members[tagged ? ((value as Value[])[0] as number) : 0]!;
    return encode(out.zigzag(index), content);
  };
}

function encoderFor(schema: Schema, field: string): Encoder {
  if (schema.kind === 'union') return unionEncoder(schema, field);
  const encode = presentEncoder(schema, field);
  if (schema.kind === 'null') return encode;
  return (out, value) => encode(out, value ?? refuse(field, 'cannot be NULL'));
}

/** Writes values of the Hive type that the field's schema stands for. */
export function fieldEncoder({ name, schema }: RecordField): Encoder {
  return encoderFor(schema, name);
}
