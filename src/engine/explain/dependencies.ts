import { prunePartitions } from '../execution/scan/partitions.ts';
import type { Metastore } from '../metastore/metastore.ts';
import { partitionName } from '../metastore/partition-name.ts';
import type { Plan } from '../plan/plan.ts';
import { scansOf } from './source-name.ts';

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
