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
import type { Converter, Retyping } from '../retyping.ts';
import { Unreadable } from './damage.ts';

/** How the columns of a table, or the fields of a struct, find theirs in a file. */
export type Matching = 'name' | 'position';

interface Reader {
  readonly matching: Matching;
  readonly retyping: Retyping;
}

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

function structConverter(from: StructType, to: StructType, reader: Reader): Converter {
  const places = matchFields(from.fields, to.fields, reader.matching);
  const fields = places.map(
    (at, i) => at >= 0 && partConverter(from.fields[at]!.type, to.fields[i]!.type, reader),
  );
  return (value) => fields.map((convert, i) => (convert ? convert((value as Value[])[places[i]!]!) : null));
}

/** Old Parquet lists leave open whether a group of one field is the element, or only wraps it. */
function elementConverter(from: HiveType, to: HiveType, reader: Reader): Converter {
  if (from.kind !== 'struct' && to.kind === 'struct' && to.fields.length === 1) {
    const convert = partConverter(from, to.fields[0]!.type, reader);
    return (value) => [convert(value)];
  }
  if (from.kind === 'struct' && to.kind !== 'struct' && from.fields.length === 1) {
    const convert = partConverter(from.fields[0]!.type, to, reader);
    return (value) => convert((value as Value[] | null)?.[0] ?? null);
  }
  return partConverter(from, to, reader);
}

function entriesConverter(
  from: readonly HiveType[],
  key: HiveType,
  value: HiveType,
  reader: Reader,
): Converter {
  const [toKey, toValue] = [partConverter(from[0]!, key, reader), partConverter(from[1]!, value, reader)];
  return (entries) => {
    const pairs = [...(entries as Iterable<readonly Value[] | null>)].filter((entry) => entry !== null);
    return new Map(pairs.map((pair) => [toKey(pair[0]!), toValue(pair[1]!)]));
  };
}

function presentConverter(from: HiveType, to: HiveType, reader: Reader): Converter {
  if (isPrimitive(from) && isPrimitive(to) && canCast(from, to))
    return reader.retyping(from, to, primitiveConverter(from, to));
  if (from.kind === 'struct' && to.kind === 'struct') return structConverter(from, to, reader);
  if (from.kind === 'array' && to.kind === 'array') {
    const element = elementConverter(from.element, to.element, reader);
    return (value) => (value as Value[]).map(element);
  }
  if (from.kind === 'map' && to.kind === 'map') {
    return entriesConverter([from.key, from.value], to.key, to.value, reader);
  }
  // In Parquet a map is a list of pairs, so Hive reads any list of structs as one.
  if (
    from.kind === 'array' &&
    from.element.kind === 'struct' &&
    from.element.fields.length > 1 &&
    to.kind === 'map'
  ) {
    const types = from.element.fields.map((field) => field.type);
    return entriesConverter(types, to.key, to.value, reader);
  }
  if (from.kind === 'uniontype' && to.kind === 'uniontype' && from.members.length <= to.members.length) {
    const members = from.members.map((member, tag) => partConverter(member, to.members[tag]!, reader));
    return (union) => {
      const [tag, value] = union as [number, Value];
      return [tag, members[tag]!(value)];
    };
  }
  throw new Unreadable(`it holds ${typeName(from)} where the table has ${typeName(to)}`);
}

function partConverter(from: HiveType, to: HiveType, reader: Reader): Converter {
  if (sameType(from, to) || from.kind === 'void') return unchanged;
  const convert = presentConverter(from, to, reader);
  return (value) => (value === null ? null : convert(value));
}

/** From the type that a file was written with to the type that the table has now. */
export function converterFor(
  from: HiveType,
  to: HiveType,
  matching: Matching,
  retyping: Retyping = (_from, _to, usual) => usual,
): Converter {
  return partConverter(from, to, { matching, retyping });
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

export function convertVector(
  vector: Vector,
  from: HiveType,
  to: HiveType,
  matching: Matching,
  retyping?: Retyping,
): Vector {
  return keepsValues(from, to) ? vector : mapVector(vector, to, converterFor(from, to, matching, retyping));
}
