import type { Value } from '../types/value.ts';

/** A column of arrays or maps, taken apart into columns of what they hold. */
interface Flattened {
  /** The elements of all arrays, or the keys of all maps and then their values. */
  readonly parts: Value[][];
  /** For each row. A NULL has none. */
  readonly lengths: number[];
}

export function flattenCollections(collections: readonly Value[]): Flattened {
  const items: Value[] = [];
  const values: Value[] = [];
  const addEntry = (value: Value, key: Value): void => {
    items.push(key);
    values.push(value);
  };
  const lengths = collections.map((collection) => {
    const before = items.length;
    if (collection instanceof Map) collection.forEach(addEntry);
    else if (collection !== null) for (const item of collection as Value[]) items.push(item);
    return items.length - before;
  });
  return { parts: [items, values], lengths };
}
