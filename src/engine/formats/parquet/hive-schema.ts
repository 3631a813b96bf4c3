import type { SchemaElement } from 'hyparquet-writer';
import { semanticError } from '../../types/error.ts';
import { powerOfTen } from '../../types/exact.ts';
import { type Field, type HiveType, typeName } from '../../types/type.ts';
import { signedLength } from '../binary/byte-writer.ts';

function physicalOf(type: HiveType): Omit<SchemaElement, 'name'> {
  switch (type.kind) {
    case 'boolean':
      return { type: 'BOOLEAN' };
    case 'tinyint':
      return { type: 'INT32', converted_type: 'INT_8' };
    case 'smallint':
      return { type: 'INT32', converted_type: 'INT_16' };
    case 'int':
      return { type: 'INT32' };
    case 'bigint':
      return { type: 'INT64' };
    case 'float':
      return { type: 'FLOAT' };
    case 'double':
      return { type: 'DOUBLE' };
    case 'date':
      return { type: 'INT32', converted_type: 'DATE' };
    case 'timestamp':
      return { type: 'INT96' };
    case 'binary':
      return { type: 'BYTE_ARRAY' };
    case 'string':
    case 'char':
    case 'varchar':
      return { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
    case 'decimal': {
      const { precision, scale } = type;
      const type_length = signedLength(powerOfTen(precision));
      return { type: 'FIXED_LEN_BYTE_ARRAY', converted_type: 'DECIMAL', type_length, precision, scale };
    }
    default:
      throw semanticError(`Parquet cannot store the type ${typeName(type)}`);
  }
}

function elementsOf(
  name: string,
  type: HiveType,
  repetition_type: 'OPTIONAL' | 'REQUIRED' = 'OPTIONAL',
): SchemaElement[] {
  switch (type.kind) {
    case 'array':
      return [
        { name, repetition_type, converted_type: 'LIST', num_children: 1 },
        { name: 'bag', repetition_type: 'REPEATED', num_children: 1 },
        ...elementsOf('array_element', type.element),
      ];
    case 'map':
      return [
        { name, repetition_type, converted_type: 'MAP', num_children: 1 },
        { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
        ...elementsOf('key', type.key, 'REQUIRED'),
        ...elementsOf('value', type.value),
      ];
    case 'struct':
      return [{ name, repetition_type, num_children: type.fields.length }, ...fieldElements(type.fields)];
    default:
      return [{ name, repetition_type, ...physicalOf(type) }];
  }
}

function fieldElements(fields: readonly Field[]): SchemaElement[] {
  return fields.flatMap(({ name, type }) => elementsOf(name, type));
}

/** The schema that Hive writes a table's columns with, in pre-order. */
export function hiveSchemaOf(columns: readonly Field[]): SchemaElement[] {
  return [{ name: 'hive_schema', num_children: columns.length }, ...fieldElements(columns)];
}
