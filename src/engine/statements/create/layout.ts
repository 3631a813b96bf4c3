import type { Buckets, Skew } from '../../metastore/model.ts';
import type { BucketsNode, SkewNode } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import type { Field } from '../../types/type.ts';
import { requireColumn } from '../lookup.ts';

const MAX_BUCKETS = 100_000;

export function checkBucketCount(count: number): number {
  if (count >= 1 && count <= MAX_BUCKETS) return count;
  throw semanticError(`Bucket number should be bigger than zero, and at most ${MAX_BUCKETS}`, {
    code: 10037,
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
  const repeated = names.find(({ text }, at) => names.findIndex((other) => other.text === text) < at);
  if (repeated)
    throw semanticError(`Duplicate skewed column name: ${repeated.text}`, {
      code: 10202,
      span: repeated.span,
    });
  if (values.some((key) => key.length !== names.length)) {
    throw semanticError(
      'The number of skewed column names and the number of skewed column values are different',
      {
        code: 10206,
        span,
      },
    );
  }
  return { columns: names.map(({ text }) => text), values, asDirectories };
}
