import { prunePartitions } from '../execution/scan/partitions.ts';
import type { Metastore } from '../metastore/metastore.ts';
import type { Settings } from '../metastore/settings.ts';
import type { Plan, Scan } from '../plan/plan.ts';
import { type PartitionCount, type PlanFacts, type StageGraph, stageGraphOf } from './stages.ts';

function countPartitions(scan: Scan, metastore: Metastore): PartitionCount | undefined {
  if (scan.partitionColumns.length === 0) return undefined;
  const all = metastore.partitions(scan.table);
  return { read: prunePartitions(scan, all).length, total: all.length };
}

/** The stages of a plan that is about to run, or has run, in this statement. */
export function describePlan(
  plan: Plan,
  { metastore, settings }: { readonly metastore: Metastore; readonly settings: Settings },
  facts: Omit<PlanFacts, 'partitionsOf' | 'convertsJoins'>,
): StageGraph {
  return stageGraphOf(plan, {
    ...facts,
    convertsJoins: settings.isOn('hive.auto.convert.join'),
    partitionsOf: (scan) => countPartitions(scan, metastore),
  });
}
