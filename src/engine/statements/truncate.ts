import { isHiddenName } from '../hdfs/path.ts';
import type { Truncate } from '../syntax/tree/drop.ts';
import { semanticError } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { requireTable } from './lookup.ts';
import { matchingPartitions, requirePartitions } from './partition-spec.ts';
import { truncateColumns } from './rewrite-files.ts';
import { ownsFiles } from './table-files.ts';

/** Unlike DROP, it skips the trash. The partitions stay, empty. */
export async function runTruncate(statement: Truncate, context: StatementContext): Promise<void> {
  const { hdfs } = context;
  const table = requireTable(statement.table, context, { discardsRows: true });
  const isPartitioned = table.partitionColumns.length > 0;
  if (table.kind === 'external' && (statement.force || ownsFiles(table))) {
    context.report({ kind: 'not-in-hive-3', feature: 'truncate-external' });
  } else if (table.kind !== 'managed') {
    throw semanticError(`Cannot truncate non-managed table ${table.name}.`, {
      code: 10146,
      span: statement.table.span,
      explanation:
        table.kind === 'external'
          ? `Hive does not own an EXTERNAL table's files. Delete them from ${table.storage.location} yourself.`
          : "A view's rows come from its query.",
    });
  }
  if (statement.partition && !isPartitioned) {
    throw semanticError(`Partition spec for non partitioned table ${table.name}.`, {
      code: 10148,
      span: statement.partition.span,
    });
  }
  // Only a clause that names one whole partition must find it.
  const isWhole =
    statement.partition?.entries.filter(({ value }) => value).length === table.partitionColumns.length;
  const find = isWhole ? requirePartitions : matchingPartitions;
  for (const { storage } of isPartitioned ? find(statement.partition, table, context) : [table]) {
    if (statement.columns) {
      await truncateColumns(table, storage, statement.columns, context);
    } else if (hdfs.stat(storage.location)) {
      const entries = hdfs.list(storage.location).filter(({ name }) => !isHiddenName(name));
      for (const { path } of entries) hdfs.delete(path, { recursive: true });
    }
  }
}
