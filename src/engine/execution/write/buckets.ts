import type { Buckets, Properties } from '../../metastore/model.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import { hasherFor, murmurHasherFor } from '../../types/hash.ts';
import { hashedPlace } from '../sort/shuffle.ts';

function named(columns: readonly Column[], name: string): Column {
  return columns.find((column) => column.name === name)!;
}

/** The number of a row's bucket. A table made by Hive 3 says in its properties that it uses the newer hash. */
export function bucketNumber(
  buckets: Buckets,
  properties: Properties,
  columns: readonly Column[],
): Expression {
  const keys = buckets.columns.map((name) => named(columns, name));
  return hashedPlace(
    keys,
    buckets.count,
    properties.get('bucketing_version') === '2' ? murmurHasherFor : hasherFor,
  );
}

export function bucketOrder({ sortedBy }: Buckets, columns: readonly Column[]): SortKey[] {
  return sortedBy.map(({ column, descending }) => ({
    expression: named(columns, column),
    descending,
    nullsFirst: !descending,
  }));
}
