import { Batch } from '../../columns/batch.ts';
import { vectorOf } from '../../columns/vector.ts';
import { compilePredicate } from '../../compiler/evaluate.ts';
import type { Partition } from '../../metastore/model.ts';
import type { Scan } from '../../plan/plan.ts';
import { casterFor } from '../../types/cast.ts';
import { type HiveType, STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

export function partitionValue(text: string | null, type: HiveType): Value {
  return text === null ? null : casterFor(STRING, type)(text);
}

/** The partitions that a scan's filter lets through. */
export function prunePartitions<P extends Pick<Partition, 'values'>>(
  { partitionFilter, partitionColumns }: Scan,
  partitions: readonly P[],
): readonly P[] {
  if (!partitionFilter || partitions.length === 0) return partitions;
  const vectors = partitionColumns.map(({ type }, i) =>
    vectorOf(
      type,
      partitions.map(({ values }) => partitionValue(values[i]!, type)),
    ),
  );
  const kept = compilePredicate(partitionFilter, partitionColumns)(new Batch(partitions.length, vectors));
  return Array.from(kept, (row) => partitions[row]!);
}
