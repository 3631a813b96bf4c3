import { prunePartitions } from '../execution/scan/partitions.ts';
import type { Metastore } from '../metastore/metastore.ts';
import { partitionName } from '../metastore/partition-name.ts';
import type { Plan, Scan } from '../plan/plan.ts';
import { childrenOf } from '../plan/traverse.ts';

function scansOf(plan: Plan): Scan[] {
  return plan.kind === 'scan' ? [plan] : childrenOf(plan).flatMap(scansOf);
}

/** The tables and partitions that the plans read, in the JSON that Hive gives. */
export function dependenciesOf(plans: readonly Plan[], metastore: Metastore): string {
  const tables = new Map<string, string>();
  const partitions = new Set<string>();
  for (const scan of plans.flatMap(scansOf)) {
    const { database, name, kind, partitionColumns } = scan.table;
    tables.set(
      `${database}@${name}`,
      kind === 'materialized-view' ? 'MATERIALIZED_VIEW' : `${kind.toUpperCase()}_TABLE`,
    );
    for (const { values } of prunePartitions(scan, metastore.partitions(scan.table))) {
      partitions.add(`${database}@${name}@${partitionName(partitionColumns, values)}`);
    }
  }
  return JSON.stringify({
    input_tables: Array.from(tables, ([tablename, tabletype]) => ({ tablename, tabletype })),
    input_partitions: Array.from(partitions, (name) => ({ partitionName: name })),
  });
}
