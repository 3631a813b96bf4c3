import { semanticError } from '../../types/error.ts';
import { type HiveType, MAX_PRECISION } from '../../types/type.ts';

const PRIMITIVES = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;
const MAX_DEPTH = 100;
/** Counting a named type each time it is used: a few lines can stand for billions of fields. */
const MAX_TYPES = 100_000;

/** An Avro schema, with names resolved. */
export type Schema = ScalarSchema | RecordSchema | CollectionSchema | UnionSchema;

export interface ScalarSchema {
  readonly kind: (typeof PRIMITIVES)[number] | 'fixed' | 'enum';
  /** The Hive type that a `logicalType` gives it. */
  readonly logical?: HiveType;
  /** Of a timestamp. */
  readonly ticksPerSecond?: number;
  /** Of `fixed`. */
  readonly size?: number;
  /** Of `enum`. */
  readonly symbols?: readonly string[];
}

export interface RecordSchema {
  readonly kind: 'record';
  readonly name: string;
  readonly fields: readonly RecordField[];
}

export interface RecordField {
  readonly name: string;
  readonly schema: Schema;
  readonly aliases: readonly string[];
  readonly doc?: string;
  /** As JSON; undefined if there is none. */
  readonly default?: unknown;
}

interface CollectionSchema {
  readonly kind: 'array' | 'map';
  readonly item: Schema;
}

export interface UnionSchema {
  readonly kind: 'union';
  readonly branches: readonly Schema[];
}

type Json = Readonly<Record<string, unknown>>;

export function avroError(problem: string, explanation?: string): Error {
  return semanticError(`org.apache.hadoop.hive.serde2.avro.AvroSerdeException: ${problem}`, { explanation });
}

function isObject(json: unknown): json is Json {
  return typeof json === 'object' && json !== null;
}

function listOf(json: unknown): readonly unknown[] {
  return Array.isArray(json) ? json : [];
}

const TICKS_PER_SECOND = new Map([
  ['timestamp-millis', 1e3],
  ['timestamp-micros', 1e6],
  ['timestamp-nanos', 1e9],
]);

/** Avro says to ignore a logical type that is unknown or does not suit the type under it. */
function logicalPart(kind: string, json: Json): Pick<ScalarSchema, 'logical' | 'ticksPerSecond'> {
  const name = typeof json.logicalType === 'string' ? json.logicalType.toLowerCase() : '';
  // Old versions of Hive wrote these numbers in quotes.
  const [precision, scale, length] = [
    Number(json.precision),
    Number(json.scale ?? 0),
    Number(json.maxLength),
  ];
  if (name === 'decimal' && (kind === 'bytes' || kind === 'fixed')) {
    const valid = precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision;
    if (!valid) throw new SyntaxError(`Invalid precision or scale for decimal type`);
    return { logical: { kind: name, precision, scale } };
  }
  if ((name === 'char' || name === 'varchar') && kind === 'string' && length >= 1) {
    return { logical: { kind: name, length } };
  }
  if (name === 'date' && kind === 'int') return { logical: { kind: name } };
  const ticksPerSecond = kind === 'long' && TICKS_PER_SECOND.get(name.replace(/^local-/, ''));
  return ticksPerSecond ? { logical: { kind: 'timestamp' }, ticksPerSecond } : {};
}

/** Only types that have names may share a kind. */
function unionOf(branches: readonly Schema[]): UnionSchema {
  const kinds = branches
    .map(({ kind }) => kind)
    .filter((kind) => !['record', 'enum', 'fixed'].includes(kind));
  const repeated = kinds.find((kind, at) => kinds.indexOf(kind) < at);
  if (repeated) throw new SyntaxError(`Duplicate in union:${repeated}`);
  return { kind: 'union', branches };
}

class SchemaParser {
  /** By name, with and without the namespace. A record is null until its last field has been read. */
  readonly #named = new Map<string, Schema | null>();

  parse(json: unknown, depth: number): Schema {
    if (depth > MAX_DEPTH) throw new SyntaxError(`Types are nested more than ${MAX_DEPTH} deep`);
    if (typeof json === 'string') return this.#byName(json, {});
    if (Array.isArray(json)) return unionOf(json.map((branch) => this.parse(branch, depth + 1)));
    if (!isObject(json)) throw new SyntaxError(`Not a type: ${JSON.stringify(json)}`);
    switch (json.type) {
      case 'array':
        return { kind: 'array', item: this.parse(json.items, depth + 1) };
      case 'map':
        return { kind: 'map', item: this.parse(json.values, depth + 1) };
      case 'enum':
        return this.#define(json, () => ({ kind: 'enum', symbols: listOf(json.symbols).map(String) }));
      case 'fixed':
        return this.#define(json, () => ({
          kind: 'fixed',
          size: Number(json.size),
          ...logicalPart('fixed', json),
        }));
      case 'record':
      case 'error':
        return this.#define(json, (name) => ({ kind: 'record', name, fields: this.#fields(json, depth) }));
      default:
        return typeof json.type === 'string'
          ? this.#byName(json.type, json)
          : this.parse(json.type, depth + 1);
    }
  }

  #byName(name: string, json: Json): Schema {
    const kind = PRIMITIVES.find((primitive) => primitive === name);
    if (kind) return { kind, ...logicalPart(kind, json) };
    const named = this.#named.get(this.#named.has(name) ? name : name.split('.').at(-1)!);
    if (named === null) throw new SyntaxError(`Recursive schemas are not supported: ${name} contains itself`);
    if (!named) throw new SyntaxError(`"${name}" is not a defined name`);
    return named;
  }

  #define(json: Json, build: (name: string) => Schema): Schema {
    if (typeof json.name !== 'string') throw new SyntaxError(`No name in schema: ${JSON.stringify(json)}`);
    const name = json.name.split('.').at(-1)!;
    const fullName = typeof json.namespace === 'string' ? `${json.namespace}.${name}` : json.name;
    this.#named.set(name, null);
    const schema = build(name);
    this.#named.set(name, schema).set(fullName, schema);
    return schema;
  }

  #fields(record: Json, depth: number): RecordField[] {
    if (!Array.isArray(record.fields)) throw new SyntaxError('Record has no fields');
    return record.fields.map((field: unknown) => {
      if (!isObject(field) || typeof field.name !== 'string' || field.type === undefined) {
        throw new SyntaxError(`A field needs a name and a type: ${JSON.stringify(field)}`);
      }
      if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(field.name))
        throw new SyntaxError(`Illegal character in: ${field.name}`);
      return {
        name: field.name,
        schema: this.parse(field.type, depth + 1),
        aliases: listOf(field.aliases).map(String),
        doc: typeof field.doc === 'string' ? field.doc : undefined,
        default: field.default,
      };
    });
  }
}

function countTypes(schema: Schema, before: number): number {
  if (before >= MAX_TYPES) throw new SyntaxError(`The schema has more than ${MAX_TYPES} fields`);
  if (schema.kind === 'record')
    return schema.fields.reduce((count, field) => countTypes(field.schema, count), before + 1);
  if (schema.kind === 'union')
    return schema.branches.reduce((count, branch) => countTypes(branch, count), before);
  return 'item' in schema ? countTypes(schema.item, before + 1) : before + 1;
}

/** The schema of a file or a table, which is a record. Throws a `SyntaxError` if it is not one. */
export function parseSchema(text: string): RecordSchema {
  const schema = withoutNull(new SchemaParser().parse(JSON.parse(text), 0));
  countTypes(schema, 0);
  if (schema.kind !== 'record') {
    throw new SyntaxError(
      `Schema for table must be of type RECORD. Received type: ${schema.kind.toUpperCase()}`,
    );
  }
  return schema;
}

/** Hive lets every value be NULL, so it sees `["null", T]` as T. */
export function withoutNull(schema: Schema): Schema {
  if (schema.kind !== 'union') return schema;
  const branches = schema.branches.filter((branch) => branch.kind !== 'null');
  if (branches.length > 1) return { kind: 'union', branches };
  return branches[0] ?? { kind: 'null' };
}
