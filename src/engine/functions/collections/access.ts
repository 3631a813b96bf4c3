import { casterFor } from '../../types/cast.ts';
import { comparisonType, convertsImplicitly } from '../../types/coercion.ts';
import { comparatorFor } from '../../types/compare.ts';
import {
  type ArrayType,
  arrayType,
  BOOLEAN,
  type HiveType,
  INT,
  isIntegral,
  isText,
  type MapType,
  typeName,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar } from '../define.ts';
import { ArgumentError, type BoundCall } from '../definition.ts';
import { anything, matching, ofKind, VAGUE_ON_COUNT, WRONG_TYPE } from '../parameters.ts';

type AnyMap = ReadonlyMap<Value, Value>;

function bindIndex(collection: HiveType, index: HiveType): BoundCall {
  if (collection.kind === 'array') {
    if (!isIntegral(index) && index.kind !== 'void')
      throw new ArgumentError(10030, 'Not proper type for index of ARRAY', 1);
    return {
      parameters: [collection, INT],
      returns: collection.element,
      body: (items: Value[], at: number) => items[at] ?? null,
    };
  }
  if (collection.kind !== 'map') {
    throw new ArgumentError(10033, `[] not valid on non-collection types: ${typeName(collection)}`, 0);
  }
  const { key, value } = collection;
  if (!convertsImplicitly(index, key))
    throw new ArgumentError(10032, 'MAP key type does not match index expression type', 1);
  const compare = comparatorFor(key);
  const body =
    key.kind === 'binary'
      ? (map: AnyMap, wanted: Value) => [...map].find(([found]) => compare(found, wanted) === 0)?.[1] ?? null
      : (map: AnyMap, wanted: Value) => map.get(wanted) ?? null;
  return { parameters: [collection, key], returns: value, body };
}

export const accessors = [
  scalar({
    name: 'index',
    usage: 'collection[index]',
    description: "An array's element, counted from 0, or a map's value for a key; NULL if there is none.",
    example: ["array('a', 'b')[1]", 'b'],
    takes: [anything, anything],
    bind: ([collection, index]) => bindIndex(collection!.type, index!.type),
  }),
  scalar({
    usage: 'size(collection)',
    description: 'The number of elements in an array or map; -1 for NULL.',
    example: ['size(array(5, 6, 7))', '3'],
    takes: [matching('an array or a map', ({ kind }) => kind === 'array' || kind === 'map')],
    returns: INT,
    takesNulls: true,
    body: (items: Value[] | AnyMap | null) =>
      items === null ? -1 : Array.isArray(items) ? items.length : items.size,
  }),
  scalar({
    usage: 'map_keys(map)',
    description: 'The keys of a map, as an array; empty for NULL.',
    example: ["map_keys(map('a', 1, 'b', 2))", '["a","b"]'],
    takes: [ofKind('map')],
    bind: ([map]) => ({
      returns: arrayType((map!.type as MapType).key),
      takesNulls: true,
      body: (entries: AnyMap | null) => [...(entries?.keys() ?? [])],
    }),
  }),
  scalar({
    usage: 'map_values(map)',
    description: 'The values of a map, as an array; empty for NULL.',
    example: ["map_values(map('a', 1, 'b', 2))", '[1,2]'],
    takes: [ofKind('map')],
    bind: ([map]) => ({
      returns: arrayType((map!.type as MapType).value),
      takesNulls: true,
      body: (entries: AnyMap | null) => [...(entries?.values() ?? [])],
    }),
  }),
  scalar({
    usage: 'array_contains(array, value)',
    description: 'Whether the array has the value. False, not NULL, if either is NULL.',
    example: ['array_contains(array(1, 2), 2)', 'true'],
    takes: [ofKind('array'), anything],
    refusals: VAGUE_ON_COUNT,
    bind([array, value]) {
      const { element } = array!.type as ArrayType;
      const common =
        isText(element) === isText(value!.type) || value!.type.kind === 'void'
          ? comparisonType(element, value!.type)
          : undefined;
      if (!common)
        throw new ArgumentError(
          WRONG_TYPE,
          `The value must be of the elements' type, ${typeName(element).toUpperCase()}`,
          1,
        );
      const [cast, compare] = [casterFor(element, common), comparatorFor(common)];
      const body = (items: Value[] | null, wanted: Value): boolean =>
        wanted !== null &&
        items !== null &&
        items.some((item) => item !== null && compare(cast(item), wanted) === 0);
      return { parameters: [array!.type, common], returns: BOOLEAN, takesNulls: true, body };
    },
  }),
];
