import {
  arrayType,
  type Field,
  type HiveType,
  mapType,
  type SimpleType,
  STRING,
  structType,
  typeName,
} from '../../types/type.ts';
import type { FileLayout } from '../format.ts';
import { schemaLiteralOf } from './declared-schema.ts';
import {
  avroError,
  parseSchema,
  type RecordSchema,
  type ScalarSchema,
  type Schema,
  withoutNull,
} from './schema.ts';

const HIVE_KINDS: Record<ScalarSchema['kind'], SimpleType['kind']> = {
  null: 'void',
  boolean: 'boolean',
  int: 'int',
  long: 'bigint',
  float: 'float',
  double: 'double',
  bytes: 'binary',
  fixed: 'binary',
  string: 'string',
  enum: 'string',
};

export function hiveTypeOf(nullable: Schema): HiveType {
  const schema = withoutNull(nullable);
  switch (schema.kind) {
    case 'record':
      return structType(
        schema.fields.map(({ name, schema }) => ({ name: name.toLowerCase(), type: hiveTypeOf(schema) })),
      );
    case 'array':
      return arrayType(hiveTypeOf(schema.item));
    case 'map':
      return mapType(STRING, hiveTypeOf(schema.item));
    case 'union':
      return { kind: 'uniontype', members: schema.branches.map(hiveTypeOf) };
    case 'recursion':
      return STRING;
    default:
      return schema.logical ?? { kind: HIVE_KINDS[schema.kind] };
  }
}

export function columnsOf({ fields }: RecordSchema): Field[] {
  return fields.map(({ name, schema, doc }) => ({
    name: name.toLowerCase(),
    type: hiveTypeOf(schema),
    ...(doc === undefined ? {} : { comment: doc }),
  }));
}

/** As `parseSchema`, for a schema that the user wrote. */
export function parseTableSchema(text: string): RecordSchema {
  try {
    return parseSchema(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw avroError(
      error.message,
      'The table needs a valid Avro schema: a record, whose fields are named with letters, digits and _.',
    );
  }
}

/** The columns that the text of `avro.schema.literal`, or of the file at `avro.schema.url`, declares. */
export function columnsOfAvroSchema(text: string): Field[] {
  return columnsOf(parseTableSchema(text));
}

/** The Avro schema that Hive derives from a table's columns: every value may be null. */
export function avroSchemaOfColumns(columns: readonly Field[]): string {
  let records = 0;
  const record = (name: string, fields: readonly Field[]): unknown => ({
    type: 'record',
    name,
    fields: fields.map(({ name, type, comment }) => ({
      name,
      type: nullable(type),
      doc: comment,
      default: null,
    })),
  });
  const nullable = (type: HiveType): unknown => {
    if (type.kind === 'void') return 'null';
    return ['null', ...(type.kind === 'uniontype' ? type.members : [type]).map(present)];
  };
  const present = (type: HiveType): unknown => {
    switch (type.kind) {
      case 'boolean':
      case 'float':
      case 'double':
      case 'string':
        return type.kind;
      case 'tinyint':
      case 'smallint':
      case 'int':
        return 'int';
      case 'bigint':
        return 'long';
      case 'binary':
        return 'bytes';
      case 'char':
      case 'varchar':
        return { type: 'string', logicalType: type.kind, maxLength: type.length };
      case 'decimal':
        return { type: 'bytes', logicalType: 'decimal', precision: type.precision, scale: type.scale };
      case 'date':
        return { type: 'int', logicalType: 'date' };
      case 'timestamp':
        return { type: 'long', logicalType: 'timestamp-millis' };
      case 'timestamplocaltz':
        return { type: 'long', logicalType: 'timestamp-micros' };
      case 'array':
        return { type: 'array', items: nullable(type.element) };
      case 'map':
        if (type.key.kind !== 'string') throw avroError('Key of Map can only be a String');
        return { type: 'map', values: nullable(type.value) };
      case 'struct':
        return record(`record_${records++}`, type.fields);
      case 'void':
      case 'interval_year_month':
      case 'interval_day_time':
      case 'uniontype':
        throw avroError(`${typeName(type)} is not supported.`);
    }
  };
  return JSON.stringify(record('baseRecord', columns));
}

export function schemaTextOf(layout: FileLayout): string {
  return schemaLiteralOf(layout) ?? avroSchemaOfColumns(layout.columns);
}
