import type { Buckets, Skew } from '../../metastore/model.ts';
import type { BucketsNode, SkewNode } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import type { Field } from '../../types/type.ts';
import { requireColumn } from '../lookup.ts';
import { checkDistinctNames } from './columns.ts';

const MAX_BUCKETS = 100_000;

export function checkBucketCount(count: number): number {
  if (count >= 1 && count <= MAX_BUCKETS) return count;
  throw semanticError(`Bucket number should be bigger than zero, and at most ${MAX_BUCKETS}`, {
    code: 10137,
  });
}

export function bucketsOf(clause: BucketsNode, columns: readonly Field[]): Buckets {
  return {
    count: checkBucketCount(clause.count),
    columns: clause.columns.map((name) => requireColumn(name, columns).name),
    sortedBy: clause.sortedBy.map(({ column, descending }) => ({
      column: requireColumn(column, columns).name,
      descending,
    })),
  };
}

export function skewOf(
  { columns: names, values, asDirectories, span }: SkewNode,
  columns: readonly Field[],
): Skew {
  const unknown = names.find(({ text }) => !columns.some(({ name }) => name === text));
  if (unknown)
    throw semanticError(`Invalid skewed column name: ${unknown.text}`, { code: 10203, span: unknown.span });
  checkDistinctNames(names.map(({ text }) => text));
  if (values.some((key) => key.length !== names.length)) {
    throw semanticError('Skewed column name is empty but skewed value is not, or their numbers differ', {
      code: 10202,
      span,
    });
  }
  return { columns: names.map(({ text }) => text), values, asDirectories };
}
