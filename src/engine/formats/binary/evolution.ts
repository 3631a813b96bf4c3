import { type Dictionary, dictionaryVector, type Vector, valuesOf, vectorOf } from '../../columns/vector.ts';
import { canCast, casterFor } from '../../types/cast.ts';
import { INTEGER_LIMITS } from '../../types/parse-number.ts';
import {
  type Field,
  type HiveType,
  type IntegralKind,
  isIntegral,
  isNumeric,
  isPrimitive,
  isText,
  type StructType,
  sameType,
  typeName,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { Unreadable } from './damage.ts';

export type Converter = (value: Value) => Value;

/** How the columns of a table, or the fields of a struct, find theirs in a file. */
export type Matching = 'name' | 'position';

function limitOf({ kind }: HiveType): number {
  return INTEGER_LIMITS[kind as IntegralKind];
}

const unchanged: Converter = (value) => value;

/**
 * For each wanted field, its place among the stored ones, or -1: such a field is NULL. Letter case counts only
 * between stored names that differ in nothing else.
 */
export function matchFields(
  stored: readonly { readonly name: string }[],
  wanted: readonly Field[],
  matching: Matching,
): number[] {
  if (matching === 'position') return wanted.map((_, at) => (at < stored.length ? at : -1));
  const exact = new Map(stored.map(({ name }, at) => [name, at] as const).reverse());
  const caseless = new Map(stored.map(({ name }, at) => [name.toLowerCase(), at] as const).reverse());
  return wanted.map(({ name }) => exact.get(name) ?? caseless.get(name.toLowerCase()) ?? -1);
}

/** CAST wraps an integer around; a stored number that the column cannot hold is NULL instead. */
function primitiveConverter(from: HiveType, to: HiveType): Converter {
  // These formats hold an instant as a timestamp in UTC.
  if (from.kind === 'timestamp' && to.kind === 'timestamplocaltz') return unchanged;
  const cast = casterFor(from, to);
  if (!isIntegral(to) || !isNumeric(from)) return cast;
  const limit = limitOf(to) * (from.kind === 'decimal' ? 10 ** from.scale : 1);
  return (value) => ((value as number) >= -limit && (value as number) < limit ? cast(value) : null);
}

function structConverter(from: StructType, to: StructType, matching: Matching): Converter {
  const places = matchFields(from.fields, to.fields, matching);
  const fields = places.map(
    (at, i) => at >= 0 && converterFor(from.fields[at]!.type, to.fields[i]!.type, matching),
  );
  return (value) => fields.map((convert, i) => (convert ? convert((value as Value[])[places[i]!]!) : null));
}

/** Old Parquet lists leave open whether a group of one field is the element, or only wraps it. */
function elementConverter(from: HiveType, to: HiveType, matching: Matching): Converter {
  if (from.kind !== 'struct' && to.kind === 'struct' && to.fields.length === 1) {
    const convert = converterFor(from, to.fields[0]!.type, matching);
    return (value) => [convert(value)];
  }
  if (from.kind === 'struct' && to.kind !== 'struct' && from.fields.length === 1) {
    const convert = converterFor(from.fields[0]!.type, to, matching);
    return (value) => convert((value as Value[] | null)?.[0] ?? null);
  }
  return converterFor(from, to, matching);
}

function entriesConverter(
  from: readonly HiveType[],
  key: HiveType,
  value: HiveType,
  matching: Matching,
): Converter {
  const [toKey, toValue] = [converterFor(from[0]!, key, matching), converterFor(from[1]!, value, matching)];
  return (entries) => {
    const pairs = [...(entries as Iterable<readonly Value[] | null>)].filter((entry) => entry !== null);
    return new Map(pairs.map((pair) => [toKey(pair[0]!), toValue(pair[1]!)]));
  };
}

function presentConverter(from: HiveType, to: HiveType, matching: Matching): Converter {
  if (isPrimitive(from) && isPrimitive(to) && canCast(from, to)) return primitiveConverter(from, to);
  if (from.kind === 'struct' && to.kind === 'struct') return structConverter(from, to, matching);
  if (from.kind === 'array' && to.kind === 'array') {
    const element = elementConverter(from.element, to.element, matching);
    return (value) => (value as Value[]).map(element);
  }
  if (from.kind === 'map' && to.kind === 'map') {
    return entriesConverter([from.key, from.value], to.key, to.value, matching);
  }
  // In Parquet a map is a list of pairs, so Hive reads any list of structs as one.
  if (
    from.kind === 'array' &&
    from.element.kind === 'struct' &&
    from.element.fields.length > 1 &&
    to.kind === 'map'
  ) {
    const types = from.element.fields.map((field) => field.type);
    return entriesConverter(types, to.key, to.value, matching);
  }
  if (from.kind === 'uniontype' && to.kind === 'uniontype' && from.members.length <= to.members.length) {
    const members = from.members.map((member, tag) => converterFor(member, to.members[tag]!, matching));
    return (union) => {
      const [tag, value] = union as [number, Value];
      return [tag, members[tag]!(value)];
    };
  }
  throw new Unreadable(`it holds ${typeName(from)} where the table has ${typeName(to)}`);
}

/** From the type that a file was written with to the type that the table has now. */
export function converterFor(from: HiveType, to: HiveType, matching: Matching): Converter {
  if (sameType(from, to) || from.kind === 'void') return unchanged;
  const convert = presentConverter(from, to, matching);
  return (value) => (value === null ? null : convert(value));
}

/** A vector of `type`, with each value converted; the same vector if there is nothing to do. */
export function mapVector<T extends Value>(
  vector: Vector,
  type: HiveType,
  convert?: (value: T) => Value,
): Vector {
  if (!convert) return vector;
  if (vector.kind === 'dictionary' && isText(type)) {
    return dictionaryVector(vector.codes, (vector.dictionary as T[]).map(convert) as Dictionary);
  }
  return vectorOf(type, (valuesOf(vector) as T[]).map(convert));
}

/** Whether each value of one type is, as it stands, the same value of another. */
export function keepsValues(from: HiveType, to: HiveType): boolean {
  return sameType(from, to) || (isIntegral(from) && isIntegral(to) && limitOf(from) <= limitOf(to));
}

export function convertVector(vector: Vector, from: HiveType, to: HiveType, matching: Matching): Vector {
  return keepsValues(from, to) ? vector : mapVector(vector, to, converterFor(from, to, matching));
}
