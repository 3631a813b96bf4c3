import { serdeKindOf } from '../formats/registry.ts';
import type { Storage } from '../metastore/model.ts';
import { arrayType, type Field, type HiveType, isPrimitive, mapType, structType } from '../types/type.ts';

function inLowerCase(type: HiveType): HiveType {
  if (isPrimitive(type)) return type;
  switch (type.kind) {
    case 'array':
      return arrayType(inLowerCase(type.element));
    case 'map':
      return mapType(type.key, inLowerCase(type.value));
    case 'struct':
      return structType(fieldsInLowerCase(type.fields));
    case 'uniontype':
      return { ...type, members: type.members.map(inLowerCase) };
  }
}

function fieldsInLowerCase(fields: readonly Field[]): Field[] {
  return fields.map((field) => ({ ...field, name: field.name.toLowerCase(), type: inLowerCase(field.type) }));
}

/** A table's columns as a query sees them. Only ORC and Parquet keep the case of the names of a struct's fields. */
export function queriedColumns({ columns, serde }: Storage): readonly Field[] {
  return ['orc', 'parquet'].includes(serdeKindOf(serde)) ? columns : fieldsInLowerCase(columns);
}
