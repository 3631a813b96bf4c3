import { valueBytes } from '../../columns/size.ts';
import { arrayType, isIntegral, isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { identityFor } from '../collections/arrays.ts';
import { aggregate } from '../define.ts';
import type { Fold } from '../definition.ts';
import { anything } from '../parameters.ts';

const BYTES_PER_MAP_ENTRY = 48;

/** Keeps every value, in order, for `finish`, which must leave them as they are. */
export function collecting<T extends Value>(finish: (values: readonly T[]) => Value): Fold<T[]> {
  let bytes = 0;
  return {
    keepsValues: true,
    bytes: () => bytes,
    start: () => [],
    add(values, value: T) {
      values.push(value);
      bytes += valueBytes(value);
      return values;
    },
    merge(values, later) {
      for (const value of later) values.push(value);
      return values;
    },
    result: finish,
  };
}

const listing = (): Fold<Value[]> => collecting((values) => [...values]);

function collectingDistinct(identity: (value: Value) => Value): Fold<Map<Value, Value>> {
  let bytes = 0;
  return {
    bytes: () => bytes,
    start: () => new Map(),
    add(values, value: Value) {
      const { size } = values;
      if (values.set(identity(value), value).size > size) bytes += BYTES_PER_MAP_ENTRY + valueBytes(value);
      return values;
    },
    merge(values, later) {
      for (const [key, value] of later) values.set(key, value);
      return values;
    },
    result: (values) => [...values.values()],
  };
}

export const collectors = [
  aggregate({
    usage: 'collect_list(value)',
    description: 'An array of the values that are not NULL.',
    example: ['collect_list(x)', '[1,2,2,5]'],
    takes: [anything],
    bind: ([value]) => ({ returns: arrayType(value!.type), fold: listing() }),
  }),
  aggregate({
    usage: 'collect_set(value)',
    description: 'An array of the values that are not NULL, each once.',
    example: ['collect_set(x)', '[1,2,5]'],
    takes: [anything],
    bind([value]) {
      const { type } = value!;
      const ofDistinct = isText(type) || isIntegral(type) ? listing() : undefined;
      return { returns: arrayType(type), fold: { ...collectingDistinct(identityFor(type)), ofDistinct } };
    },
  }),
];
