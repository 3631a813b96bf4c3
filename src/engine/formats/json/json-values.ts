import { encodeUtf8 } from '../../types/bytes.ts';
import { type Json, JsonNumber } from '../../types/json.ts';
import {
  type UnionType,
  type Field,
  type HiveType,
  isIntegral,
  isNumeric,
  isPrimitive,
  type PrimitiveType,
  typeName,
} from '../../types/type.ts';
import { lettersOf } from '../../types/nearest-name.ts';
import type { Value } from '../../types/value.ts';
import type { Dialect } from '../delimited/dialect.ts';
import { dialectParser, isMisreadTime } from '../delimited/dialect-parser.ts';
import type { FindingKind } from '../finding.ts';
import type { Flavour, JsonObject } from './flavour.ts';

/** JSON that is not what its column's type wants. */
export class JsonMismatch extends Error {}

export type JsonReader = (json: Json | undefined) => Value;

interface JsonOptions {
  /** For its `timestamp.formats`. */
  readonly dialect: Dialect;
  readonly flavour: Flavour;
  /** Text became NULL, or another time than it names; or a key missed its field. */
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
  const parseOtherwise = type.kind === 'timestamp' ? options.flavour.parseTimestamp : undefined;
  // Hive fails on a bad number, but makes NULL of a bad date or decimal.
  const isStrict = isNumeric(type) && type.kind !== 'decimal';
  return (json) => {
    if (type.kind !== 'string' && (json instanceof Map || Array.isArray(json))) throw mismatch(json, type);
    const text = jsonText(json);
    const value =
      parse(text) ??
      parseOtherwise?.(text) ??
      (json instanceof JsonNumber ? parse(String(Number(text))) : null);
    if (isMisreadTime(text, value, type)) options.onMisfit(text, 'impossible-time');
    if (value !== null) return value;
    if (isStrict) throw mismatch(json, type);
    if (text !== '') options.onMisfit(text, 'misfit');
    return null;
  };
}

/** Whether JSON has the form of a type, without being made to fit it. */
function suits(json: Json, type: HiveType): boolean {
  if (Array.isArray(json)) return type.kind === 'array';
  if (json instanceof Map) return type.kind === 'map' || type.kind === 'struct';
  return isPrimitive(type) && (!isIntegral(type) || /^[+-]?\d+$/.test(jsonText(json)));
}

/** The first member that can hold the value, as OpenX chooses it. */
function inferringUnionReader({ members }: UnionType, options: JsonOptions): (json: Json) => Value {
  const quiet = { ...options, onMisfit: () => {} };
  const readers = members.map((member) => jsonReader(member, quiet));
  return (json) => {
    for (const [tag, member] of members.entries()) {
      if (!suits(json, member)) continue;
      try {
        const value = readers[tag]!(json);
        if (value !== null) return [tag, value];
      } catch (error) {
        if (!(error instanceof JsonMismatch)) throw error;
      }
    }
    throw mismatch(json, { kind: 'uniontype', members });
  };
}

/** Hive writes a union as an object whose only key is the tag. */
function unionReader(type: UnionType, options: JsonOptions): (json: Json) => Value {
  const readers = type.members.map((member) => jsonReader(member, options));
  const infer = options.flavour.coerces ? inferringUnionReader(type, options) : undefined;
  return (json) => {
    const tag = json instanceof Map ? readers.findIndex((_, i) => json.has(String(i))) : -1;
    if (json instanceof Map && tag >= 0) return [tag, readers[tag]!(json.get(String(tag)))];
    if (infer) return infer(json);
    if (json instanceof Map) return null;
    throw mismatch(json, type);
  };
}

/** Reports a key such as `zipCode`, where the struct's field `zip_code` found none. */
function findRespelledKey(
  object: JsonObject,
  fields: readonly Field[],
  members: readonly (Json | undefined)[],
  { onMisfit }: JsonOptions,
): void {
  for (const [at, { name }] of fields.entries()) {
    if (members[at] !== undefined) continue;
    for (const key of object.keys()) if (lettersOf(key) === lettersOf(name)) onMisfit(key, 'respelled-key');
  }
}

function presentReader(type: HiveType, options: JsonOptions): (json: Json) => Value {
  if (isPrimitive(type)) return primitiveReader(type, options);
  const { coerces, memberFinder } = options.flavour;
  const refuse = (json: Json): null => {
    if (coerces && json === '') return null;
    throw mismatch(json, type);
  };
  switch (type.kind) {
    case 'array': {
      const read = jsonReader(type.element, options);
      return (json) => {
        if (Array.isArray(json)) return json.map((item) => read(item));
        return coerces && json !== '' ? [read(json)] : refuse(json);
      };
    }
    case 'map': {
      const [readKey, readValue] = [jsonReader(type.key, options), jsonReader(type.value, options)];
      return (json) =>
        json instanceof Map
          ? new Map(Array.from(json, ([key, item]) => [readKey(key), readValue(item)]))
          : refuse(json);
    }
    case 'struct': {
      const membersOf = memberFinder(type.fields);
      const readers = type.fields.map((field) => jsonReader(field.type, options));
      return (json) => {
        if (!(json instanceof Map || (coerces && Array.isArray(json)))) return refuse(json);
        const members = membersOf(json);
        if (json instanceof Map) findRespelledKey(json, type.fields, members, options);
        return readers.map((read, i) => read(members[i]));
      };
    }
    case 'uniontype':
      return unionReader(type, options);
  }
}

export function jsonReader(type: HiveType, options: JsonOptions): JsonReader {
  const read = presentReader(type, options);
  return (json) => (json === null || json === undefined ? null : read(json));
}
