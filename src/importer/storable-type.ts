import {
  arrayType,
  type HiveType,
  isPrimitive,
  mapType,
  partsOf,
  STRING,
  structType,
} from '../engine/values.ts';
import { columnNames } from './names.ts';

function isDeclarable(type: HiveType): boolean {
  if (type.kind === 'struct' && type.fields.length === 0) return false;
  return (type.kind !== 'map' || isPrimitive(type.key)) && partsOf(type).every(isDeclarable);
}

/** The file's own names, unless Hive could not tell them apart or spell them. */
function fieldNames(names: readonly string[]): readonly string[] {
  const areDistinct = new Set(names.map((name) => name.toLowerCase())).size === names.length;
  return areDistinct && names.every((name) => /^\w+$/.test(name)) ? names : columnNames(names);
}

function respelled(type: HiveType): HiveType {
  if (isPrimitive(type)) return type.kind === 'void' ? STRING : type;
  const parts = partsOf(type).map(respelled);
  switch (type.kind) {
    case 'array':
      return arrayType(parts[0]!);
    case 'map':
      return mapType(parts[0]!, parts[1]!);
    case 'struct':
      return structType(
        fieldNames(type.fields.map(({ name }) => name)).map((name, at) => ({ name, type: parts[at]! })),
      );
    case 'uniontype':
      return { kind: 'uniontype', members: parts };
  }
}

/**
 * A type that a table can have, and that holds the values of a file's type as they are. Nothing if there is none:
 * Hive has no struct without fields, and no map whose keys have parts.
 */
export function storableType(stated: HiveType): HiveType | undefined {
  return isDeclarable(stated) ? respelled(stated) : undefined;
}
