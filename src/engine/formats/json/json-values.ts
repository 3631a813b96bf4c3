import { encodeUtf8 } from '../../types/bytes.ts';

import {
  type Field,
  type HiveType,
  isFloating,
  isNumeric,
  isPrimitive,
  type PrimitiveType,
  typeName,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Dialect } from '../delimited/dialect.ts';
import { dialectParser } from '../delimited/dialect-parser.ts';

/** JSON that is not what its column's type wants. */
export class JsonMismatch extends Error {}

/** Turns what `JSON.parse` gave into a value. */
export type JsonReader = (json: unknown) => Value;

export interface JsonOptions {
  /** For its `timestamp.formats`. */
  readonly dialect: Dialect;
  /** The field that a key stands for, in lower case. */
  readonly nameOf: (key: string) => string;
  /** A number's digits were lost in parsing, so the line must be read again by `parseKeepingDigits`. */
  readonly onLostDigits: () => void;
  /** Text became NULL. */
  readonly onMisfit: (text: string) => void;
}

/** Before the digits of a number that is kept as a string. JSON itself allows no such character unescaped. */
const DIGITS = '\x01#';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;

/** As `JSON.parse`, which would round 9007199254740993 and forget the zero of 1.50. The line must be sound. */
export function parseKeepingDigits(line: string): unknown {
  return JSON.parse(
    line.replace(TOKEN, (token, digits?: string) => (digits ? JSON.stringify(DIGITS + digits) : token)),
  );
}

export function jsonText(json: unknown): string {
  if (typeof json === 'string') return json.startsWith(DIGITS) ? json.slice(DIGITS.length) : json;
  return JSON.stringify(json).replace(/"\\u0001#([\d.eE+-]+)"/g, '$1');
}

function mismatch(json: unknown, type: HiveType): JsonMismatch {
  return new JsonMismatch(`${jsonText(json).slice(0, 80)} is not of type ${typeName(type)}`);
}

export function isJsonObject(json: unknown): json is Record<string, unknown> {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}

function primitiveReader(type: PrimitiveType, options: JsonOptions): JsonReader {
  const parse = type.kind === 'binary' ? encodeUtf8 : dialectParser(type, options.dialect);
  const isNumber = isNumeric(type);
  const isWhole = type.kind === 'int' || type.kind === 'bigint';
  return (json) => {
    if (typeof json === 'number') {
      if (type.kind === 'double') return json;
      if (isWhole && json === (json | 0)) return json | 0;
      const isExact =
        type.kind === 'decimal'
          ? type.precision < 15
          : isFloating(type) || (isNumber && Number.isSafeInteger(json));
      if (!isExact) {
        options.onLostDigits();
        return null;
      }
    } else if (typeof json === 'object' && type.kind !== 'string') throw mismatch(json, type);
    const text = jsonText(json);
    const value = parse(text);
    if (value !== null) return value;
    if (isNumber && type.kind !== 'decimal') throw mismatch(json, type);
    if (text !== '') options.onMisfit(text);
    return null;
  };
}

/** An object's members in the order of the fields. Keys match in any letter case, and unknown ones are skipped. */
export function memberFinder(
  fields: readonly Field[],
  { nameOf }: Pick<JsonOptions, 'nameOf'>,
): (object: Record<string, unknown>) => unknown[] {
  const positions = new Map(fields.map(({ name }, i) => [name.toLowerCase(), i]));
  const positionsByKey = new Map<string, number>();
  const positionOf = (key: string): number => {
    // Hive names the columns of a query's output `_col0`, `_col1` and so on.
    const position = positions.get(nameOf(key)) ?? Number(/^_col(\d{1,4})$/.exec(key)?.[1] ?? -1);
    if (positionsByKey.size < 4096) positionsByKey.set(key, position);
    return position;
  };
  return (object) => {
    const members = new Array<unknown>(fields.length);
    for (const key in object) {
      const position = positionsByKey.get(key) ?? positionOf(key);
      if (position >= 0) members[position] = object[key];
    }
    return members;
  };
}

function presentReader(type: HiveType, options: JsonOptions): JsonReader {
  if (isPrimitive(type)) return primitiveReader(type, options);
  if (type.kind === 'array') {
    const read = jsonReader(type.element, options);
    return (json) => {
      if (!Array.isArray(json)) throw mismatch(json, type);
      return json.map((item) => read(item));
    };
  }
  const ofObject =
    (read: (object: Record<string, unknown>) => Value): JsonReader =>
    (json) => {
      if (!isJsonObject(json)) throw mismatch(json, type);
      return read(json);
    };
  if (type.kind === 'map') {
    const [readKey, readValue] = [jsonReader(type.key, options), jsonReader(type.value, options)];
    return ofObject(
      (object) => new Map(Object.entries(object).map(([key, item]) => [readKey(key), readValue(item)])),
    );
  }
  if (type.kind === 'struct') {
    const membersOf = memberFinder(type.fields, options);
    const readers = type.fields.map((field) => jsonReader(field.type, options));
    return ofObject((object) => {
      const members = membersOf(object);
      return readers.map((read, i) => read(members[i]));
    });
  }
  const readers = type.members.map((member) => jsonReader(member, options));
  return ofObject((object) => {
    const tag = readers.findIndex((_, i) => Object.hasOwn(object, i));
    return tag < 0 ? null : [tag, readers[tag]!(object[tag])];
  });
}

export function jsonReader(type: HiveType, options: JsonOptions): JsonReader {
  const read = presentReader(type, options);
  return (json) => (json === null || json === undefined ? null : read(json));
}
