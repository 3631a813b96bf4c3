import type { SchemaElement } from 'hyparquet-writer';
import { semanticError } from '../../types/error.ts';
import { powerOfTen } from '../../types/exact.ts';
import { type Field, type HiveType, isPrimitive, typeName } from '../../types/type.ts';
import { signedLength } from '../binary/byte-writer.ts';

/** Hive's INT96, or the count of microseconds that newer programs prefer. */
export type TimestampForm = 'int96' | 'micros';

const TIMESTAMPS: Record<TimestampForm, Omit<SchemaElement, 'name'>> = {
  int96: { type: 'INT96' },
  micros: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'MICROS' } },
};

const INSTANT_MICROS: Omit<SchemaElement, 'name'> = {
  type: 'INT64',
  logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' },
};

function physicalOf(type: HiveType, timestamps: TimestampForm): Omit<SchemaElement, 'name'> {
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
      return TIMESTAMPS[timestamps];
    case 'timestamplocaltz':
      return timestamps === 'micros' ? INSTANT_MICROS : TIMESTAMPS[timestamps];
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
    case 'void':
    case 'interval_year_month':
    case 'interval_day_time':
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype':
      throw semanticError(`Parquet cannot store the type ${typeName(type)}`);
  }
}

function elementsOf(
  name: string,
  type: HiveType,
  timestamps: TimestampForm,
  repetition_type: 'OPTIONAL' | 'REQUIRED' = 'OPTIONAL',
): SchemaElement[] {
  if (isPrimitive(type)) return [{ name, repetition_type, ...physicalOf(type, timestamps) }];
  switch (type.kind) {
    case 'array':
      return [
        { name, repetition_type, converted_type: 'LIST', num_children: 1 },
        { name: 'bag', repetition_type: 'REPEATED', num_children: 1 },
        ...elementsOf('array_element', type.element, timestamps),
      ];
    case 'map':
      return [
        { name, repetition_type, converted_type: 'MAP', num_children: 1 },
        { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
        ...elementsOf('key', type.key, timestamps, 'REQUIRED'),
        ...elementsOf('value', type.value, timestamps),
      ];
    case 'struct':
      return [
        { name, repetition_type, num_children: type.fields.length },
        ...type.fields.flatMap((field) => elementsOf(field.name, field.type, timestamps)),
      ];
    case 'uniontype':
      return [{ name, repetition_type, ...physicalOf(type, timestamps) }];
  }
}

/** The schema that Hive writes a table's columns with, in pre-order. `timestamps` has a form for each column. */
export function hiveSchemaOf(
  columns: readonly Field[],
  timestamps: readonly TimestampForm[] = [],
): SchemaElement[] {
  const elements = columns.flatMap(({ name, type }, at) => elementsOf(name, type, timestamps[at] ?? 'int96'));
  return [{ name: 'hive_schema', num_children: columns.length }, ...elements];
}
