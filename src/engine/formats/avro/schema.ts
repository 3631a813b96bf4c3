import { semanticError } from '../../types/error.ts';
import { type Json, type LogicalPart, logicalPart } from './logical-types.ts';

const PRIMITIVES = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'] as const;
const MAX_DEPTH = 100;
/** Counting a named type each time it is used: a few lines can stand for billions of fields. */
const MAX_TYPES = 100_000;

/** An Avro schema, with names resolved. */
export type Schema = ScalarSchema | RecordSchema | CollectionSchema | UnionSchema | RecursionSchema;

export interface ScalarSchema extends LogicalPart {
  readonly kind: (typeof PRIMITIVES)[number] | 'fixed' | 'enum';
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
  /** The union of a file that this one was derived from, branch for branch. */
  readonly original?: UnionSchema;
}

/** Where a record of a file's schema contains itself. */
interface RecursionSchema {
  readonly kind: 'recursion';
  readonly record: () => Schema;
}

export function avroError(problem: string, explanation?: string): Error {
  return semanticError(`org.apache.hadoop.hive.serde2.avro.AvroSerdeException: ${problem}`, { explanation });
}

function isObject(json: unknown): json is Json {
  return typeof json === 'object' && json !== null;
}

function listOf(json: unknown): readonly unknown[] {
  return Array.isArray(json) ? json : [];
}

/** Only types that have names may share a kind. */
function checkUnion(branches: readonly Schema[]): void {
  const kinds = branches
    .map(({ kind }) => kind)
    .filter((kind) => !['record', 'enum', 'fixed'].includes(kind));
  const repeated = kinds.find((kind, at) => kinds.indexOf(kind) < at);
  if (repeated) throw new SyntaxError(`Duplicate in union:${repeated}`);
}

class SchemaParser {
  /** By name, with and without the namespace. A record is null until its last field has been read. */
  readonly #named = new Map<string, Schema | null>();
  /** Hive asks more of a table's schema than Avro's writers ask of a file's. */
  readonly #forTable: boolean;
  /** That of the innermost named type. */
  #namespace = '';

  constructor(forTable: boolean) {
    this.#forTable = forTable;
  }

  parse(json: unknown, depth: number): Schema {
    if (depth > MAX_DEPTH) throw new SyntaxError(`Types are nested more than ${MAX_DEPTH} deep`);
    if (typeof json === 'string') return this.#byName(json, {});
    if (Array.isArray(json)) {
      const branches = json.map((branch) => this.parse(branch, depth + 1));
      if (this.#forTable) checkUnion(branches);
      return { kind: 'union', branches };
    }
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
          ...logicalPart('fixed', json, this.#forTable),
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
    if (kind) return { kind, ...logicalPart(kind, json, this.#forTable) };
    const known = [`${this.#namespace}.${name}`, name, name.split('.').at(-1)!].find((candidate) =>
      this.#named.has(candidate),
    );
    if (known === undefined) throw new SyntaxError(`"${name}" is not a defined name`);
    const named = this.#named.get(known);
    if (named) return named;
    if (this.#forTable) throw new SyntaxError(`Recursive schemas are not supported: ${name} contains itself`);
    return { kind: 'recursion', record: () => this.#named.get(known)! };
  }

  #define(json: Json, build: (name: string) => Schema): Schema {
    if (typeof json.name !== 'string') throw new SyntaxError(`No name in schema: ${JSON.stringify(json)}`);
    const outer = this.#namespace;
    const dot = json.name.lastIndexOf('.');
    const name = json.name.slice(dot + 1);
    if (dot >= 0) this.#namespace = json.name.slice(0, dot);
    else if (typeof json.namespace === 'string') this.#namespace = json.namespace;
    const fullName = `${this.#namespace}.${name}`;
    this.#named.set(name, null).set(fullName, null);
    const schema = build(name);
    this.#named.set(name, schema).set(fullName, schema);
    this.#namespace = outer;
    return schema;
  }

  #fields(record: Json, depth: number): RecordField[] {
    if (!Array.isArray(record.fields)) throw new SyntaxError('Record has no fields');
    return record.fields.map((field: unknown) => {
      if (!isObject(field) || typeof field.name !== 'string' || field.type === undefined) {
        throw new SyntaxError(`A field needs a name and a type: ${JSON.stringify(field)}`);
      }
      if (this.#forTable && !/^[\p{L}_][\p{L}\p{N}_]*$/u.test(field.name))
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

function parseRoot(text: string, forTable: boolean): Schema {
  const schema = new SchemaParser(forTable).parse(JSON.parse(text), 0);
  countTypes(schema, 0);
  return schema;
}

/** A file whose values are not records has one column, `value`. A record of that one field is stored the same way. */
export function parseFileSchema(text: string): RecordSchema {
  const schema = parseRoot(text, false);
  const present = withoutNull(schema);
  if (present.kind === 'record') return present;
  return { kind: 'record', name: 'row', fields: [{ name: 'value', schema, aliases: [] }] };
}

/** The schema of a table, which is a record. Throws a `SyntaxError` if it is not one. */
export function parseSchema(text: string): RecordSchema {
  const schema = withoutNull(parseRoot(text, true));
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
