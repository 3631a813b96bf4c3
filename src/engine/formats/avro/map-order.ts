import { hasherFor } from '../../types/hash.ts';
import { STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

const hashOf = hasherFor(STRING);

/** Hive reads an Avro map into a Java HashMap, so its entries come out in the order of their buckets. */
export function inHashOrder(entries: readonly [Value, Value][]): Map<Value, Value> {
  let buckets = 16;
  while (entries.length > 0.75 * buckets) buckets *= 2;
  const bucketOf = (key: Value): number => {
    const hash = hashOf(key);
    return (hash ^ (hash >>> 16)) & (buckets - 1);
  };
  return new Map(entries.toSorted(([a], [b]) => bucketOf(a) - bucketOf(b)));
}
