import { Batch } from '../../columns/batch.ts';
import { vectorOf } from '../../columns/vector.ts';
import { compilePredicate } from '../../compiler/evaluate.ts';
import type { Partition } from '../../metastore/model.ts';
import { DEFAULT_PARTITION } from '../../metastore/partition-name.ts';
import { argumentsOf, type Expression } from '../../plan/expression.ts';
import type { Scan } from '../../plan/plan.ts';
import { casterFor } from '../../types/cast.ts';
import { type HiveType, isText, STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

/** Where the column is text, the rows of the default partition show its name, not NULL. */
export function partitionValue(text: string | null, type: HiveType): Value {
  return text === null && !isText(type) ? null : casterFor(STRING, type)(text ?? DEFAULT_PARTITION);
}

function testsForNull(expression: Expression): boolean {
  return (
    (expression.kind === 'operation' && expression.operator === 'isnull') ||
    argumentsOf(expression).some(testsForNull)
  );
}

/** The partitions that a scan's filter lets through. */
export function prunePartitions<P extends Pick<Partition, 'values'>>(
  { partitionFilter, partitionColumns }: Pick<Scan, 'partitionFilter' | 'partitionColumns'>,
  partitions: readonly P[],
): readonly P[] {
  if (!partitionFilter || partitions.length === 0) return partitions;
  // All the same, IS NULL finds the default partition.
  const keepsNull = testsForNull(partitionFilter);
  const vectors = partitionColumns.map(({ type }, i) =>
    vectorOf(
      type,
      partitions.map(({ values }) =>
        keepsNull && values[i] === null ? null : partitionValue(values[i]!, type),
      ),
    ),
  );
  const kept = compilePredicate(partitionFilter, partitionColumns)(new Batch(partitions.length, vectors));
  return Array.from(kept, (row) => partitions[row]!);
}
