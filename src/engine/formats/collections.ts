import type { Value } from '../types/value.ts';

/** A column of arrays or maps, taken apart into columns of what they hold. */
interface Flattened {
  /** The elements of all arrays, or the keys of all maps and then their values. */
  readonly parts: Value[][];
  /** For each row. A NULL has none. */
  readonly lengths: number[];
}

function sizeOf(collection: Value): number {
  return collection instanceof Map ? collection.size : ((collection as Value[] | null)?.length ?? 0);
}

export function flattenCollections(collections: readonly Value[]): Flattened {
  const lengths = collections.map(sizeOf);
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const items = new Array<Value>(total);
  const values = new Array<Value>(collections.some((each) => each instanceof Map) ? total : 0);
  let at = 0;
  const addEntry = (value: Value, key: Value): void => {
    items[at] = key;
    values[at++] = value;
  };
  for (let row = 0; row < collections.length; row++) {
    const collection = collections[row];
    if (collection instanceof Map) collection.forEach(addEntry);
    else for (let i = 0; i < lengths[row]!; i++) items[at++] = (collection as Value[])[i]!;
  }
  return { parts: [items, values], lengths };
}
