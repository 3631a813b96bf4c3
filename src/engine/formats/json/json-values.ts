import { encodeUtf8 } from '../../types/bytes.ts';
import { type Json, JsonNumber } from '../../types/json.ts';
import {
  type Field,
  type HiveType,
  isNumeric,
  isPrimitive,
  type PrimitiveType,
  typeName,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Dialect } from '../delimited/dialect.ts';
import { dialectParser, isMisreadTime } from '../delimited/dialect-parser.ts';
import type { FindingKind } from '../finding.ts';

/** JSON that is not what its column's type wants. */
export class JsonMismatch extends Error {}

export type JsonObject = ReadonlyMap<string, Json>;

export type JsonReader = (json: Json | undefined) => Value;

export interface JsonOptions {
  /** For its `timestamp.formats`. */
  readonly dialect: Dialect;
  /** The field that a key stands for, in lower case. */
  readonly nameOf: (key: string) => string;
  /** Text became NULL, or another time than it names. */
  readonly onMisfit: (text: string, kind: FindingKind) => void;
}

function written(json: Json): string {
  if (json instanceof JsonNumber) return json.text;
  if (Array.isArray(json)) return `[${json.map(written).join(',')}]`;
  if (!(json instanceof Map)) return JSON.stringify(json);
  return `{${Array.from(json, ([key, value]) => `${JSON.stringify(key)}:${written(value)}`).join(',')}}`;
}

/** A string without its quotes, and anything else as the file has it. */
export function jsonText(json: Json): string {
  return typeof json === 'string' ? json : written(json);
}

function mismatch(json: Json, type: HiveType): JsonMismatch {
  return new JsonMismatch(`${jsonText(json).slice(0, 80)} is not of type ${typeName(type)}`);
}

function primitiveReader(type: PrimitiveType, options: JsonOptions): (json: Json) => Value {
  const parse = type.kind === 'binary' ? encodeUtf8 : dialectParser(type, options.dialect);
  // Hive fails on a bad number, but makes NULL of a bad date or decimal.
  const isStrict = isNumeric(type) && type.kind !== 'decimal';
  return (json) => {
    if (type.kind !== 'string' && (json instanceof Map || Array.isArray(json))) throw mismatch(json, type);
    const text = jsonText(json);
    const value = parse(text) ?? (json instanceof JsonNumber ? parse(String(Number(text))) : null);
    if (isMisreadTime(text, value, type)) options.onMisfit(text, 'impossible-time');
    if (value !== null) return value;
    if (isStrict) throw mismatch(json, type);
    if (text !== '') options.onMisfit(text, 'misfit');
    return null;
  };
}

/** An object's members in the order of the fields. Keys match in any letter case, and unknown ones are skipped. */
export function memberFinder(
  fields: readonly Field[],
  { nameOf }: JsonOptions,
): (object: JsonObject) => (Json | undefined)[] {
  const positions = new Map(fields.map(({ name }, i) => [name.toLowerCase(), i]));
  // Hive names the columns of a query's output `_col0`, `_col1` and so on.
  for (const i of fields.keys()) if (!positions.has(`_col${i}`)) positions.set(`_col${i}`, i);
  return (object) => {
    const members = new Array<Json | undefined>(fields.length);
    for (const [key, json] of object) {
      const position = positions.get(nameOf(key));
      if (position !== undefined) members[position] = json;
    }
    return members;
  };
}

function objectReader(
  type: Exclude<HiveType, PrimitiveType | { kind: 'array' }>,
  options: JsonOptions,
): (object: JsonObject) => Value {
  if (type.kind === 'map') {
    const [readKey, readValue] = [jsonReader(type.key, options), jsonReader(type.value, options)];
    return (object) => new Map(Array.from(object, ([key, item]) => [readKey(key), readValue(item)]));
  }
  if (type.kind === 'struct') {
    const membersOf = memberFinder(type.fields, options);
    const readers = type.fields.map((field) => jsonReader(field.type, options));
    return (object) => {
      const members = membersOf(object);
      return readers.map((read, i) => read(members[i]));
    };
  }
  const readers = type.members.map((member) => jsonReader(member, options));
  return (object) => {
    const tag = readers.findIndex((_, i) => object.has(String(i)));
    return tag < 0 ? null : [tag, readers[tag]!(object.get(String(tag)))];
  };
}

function presentReader(type: HiveType, options: JsonOptions): (json: Json) => Value {
  if (isPrimitive(type)) return primitiveReader(type, options);
  if (type.kind === 'array') {
    const read = jsonReader(type.element, options);
    return (json) => {
      if (!Array.isArray(json)) throw mismatch(json, type);
      return json.map((item) => read(item));
    };
  }
  const read = objectReader(type, options);
  return (json) => {
    if (!(json instanceof Map)) throw mismatch(json, type);
    return read(json);
  };
}

export function jsonReader(type: HiveType, options: JsonOptions): JsonReader {
  const read = presentReader(type, options);
  return (json) => (json === null || json === undefined ? null : read(json));
}
