import { serdeKindOf } from '../formats/registry.ts';
import type { Storage } from '../metastore/model.ts';
import type { Plan } from '../plan/plan.ts';
import { arrayType, type Field, type HiveType, isPrimitive, mapType, structType } from '../types/type.ts';

/** The same type, with the names of all its structs' fields in lower case. */
export function inLowerCase(type: HiveType): HiveType {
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

/**
 * Whether Hive fetches a plan's rows straight from the files, with no job. Only then does a result keep the capitals
 * of a struct's fields: a job writes its rows with the analysed types, whose names are in lower case.
 */
export function isFetchOnly(plan: Plan): boolean {
  let source = plan;
  while (
    source.kind === 'project' ||
    source.kind === 'filter' ||
    source.kind === 'limit' ||
    source.kind === 'generate'
  )
    source = source.input;
  return source.kind === 'scan' || source.kind === 'values';
}
