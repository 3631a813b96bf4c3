import {
  isTransactional,
  type Partition,
  type Properties,
  qualifiedName,
  type Table,
} from '../../metastore/model.ts';
import type { AlterAction, AlterTable } from '../../syntax/tree/alter.ts';
import type { PartitionSpec } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import { counted } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import { withSerdeColumns } from '../create/columns.ts';
import { withConstraints } from '../create/constraints.ts';
import { rebuild } from '../create/from-query.ts';
import { skewOf } from '../create/layout.ts';
import { checkTransactional } from '../create/table-rules.ts';
import { redefineView } from '../create/view.ts';
import { ddlError } from '../errors.ts';
import { folderAsTable } from '../internal-query.ts';
import { requireColumn, requireTable } from '../lookup.ts';
import { findPartition, missingPartitionDetails, requirePartitions } from '../partition-spec.ts';
import { concatenate } from '../rewrite-files.ts';
import { dataFiles, stamped } from '../table-files.ts';
import { flattenTransactionalFolders } from '../write/rewrite.ts';
import { alterColumns, alterPartitionColumns, retypePartitionColumn } from './columns.ts';
import { addPartitions, dropPartitions, exchangePartitions, renamePartition } from './partitions.ts';
import { checkCascade, checkObject, checkPartitionClause, checkSchemaEvolution } from './rules.ts';
import { alteredStorage, type DescriptionAction } from './storage.ts';
import { dropConstraint, renameTable, withoutProperties, withProperties } from './table.ts';

export async function runAlterTable(statement: AlterTable, context: StatementContext): Promise<void> {
  const table = requireTable(statement.table, context, {
    discardsRows: statement.action.kind === 'drop-partitions',
  });
  checkObject(statement, table);
  checkPartitionClause(statement, table);
  checkCascade(statement, table);
  const { action, partition: spec } = statement;
  switch (action.kind) {
    case 'rename':
      return renameTable(table, action.to, context);
    case 'set-query':
      return redefineView(table, action.query, context);
    case 'rebuild':
      return rebuild(table, context);
    case 'rewrite-columns': {
      const { rewriteColumns } = await import('./rewrite-columns.ts');
      return putStamped(await rewriteColumns(table, action, context), context);
    }
    case 'concatenate':
      return concatenate(table, spec, context);
    case 'add-partitions':
      return addPartitions(table, action, context);
    case 'drop-partitions':
      return dropPartitions(table, action, context);
    case 'exchange-partition':
      return exchangePartitions(table, action, context);
    case 'rename-partition':
      if (!spec)
        throw semanticError('RENAME TO PARTITION needs the partition to rename', { span: action.to.span });
      return renamePartition(table, spec, action.to, context);
    case 'archive':
    case 'unarchive':
      throw semanticError('Archiving methods are currently disabled.', {
        code: 10107,
        explanation: 'Skep has no Hadoop archives.',
      });
    case 'compact':
      return compact(table, spec, action.type, context);
    default:
      return alterDescription(table, statement, context);
  }
}

/** Changes the table's record, or with a PARTITION clause those of the partitions that fit it. */
async function alterDescription(
  table: Table,
  { action, partition: spec }: AlterTable,
  context: StatementContext,
): Promise<void> {
  const partitions = action.kind === 'touch' ? action.partition : spec;
  if (action.kind === 'touch' && partitions && !findPartition(partitions, table, context))
    throw ddlError('Specified partition does not exist', missingPartitionDetails(partitions, table));
  if (!partitions) {
    const changed = await alteredTable(table, action, context);
    checkSchemaEvolution(table, [table.storage, changed.storage], action, context);
    return putStamped(changed, context);
  }
  for (const partition of requirePartitions(partitions, table, context)) {
    const changed = alteredPartition(table, partition, action, context);
    checkSchemaEvolution(table, [partition.storage, changed.storage], action, context);
    context.metastore.putPartition(table, { ...changed, properties: stamped(changed.properties, context) });
  }
}

function putStamped(table: Table, context: StatementContext): void {
  context.metastore.putTable({ ...table, properties: stamped(table.properties, context) });
}

async function alteredTable(table: Table, action: AlterAction, context: StatementContext): Promise<Table> {
  switch (action.kind) {
    case 'set-properties':
      context.report({ kind: 'properties', keys: [...action.properties.keys()] });
      return withProperties(table, action.properties, context);
    case 'unset-properties':
      return withoutProperties(table, action.keys, action.ifExists);
    case 'set-owner':
      return { ...table, owner: action.owner.written };
    case 'update-statistics':
      return withStatistics(table, action);
    case 'add-constraint':
      return withConstraints(table, [action.constraint], context);
    case 'drop-constraint':
      return dropConstraint(table, action.name);
    case 'set-rewrite':
      return { ...table, view: { ...table.view!, rewrite: action.enabled } };
    case 'add-columns':
    case 'replace-columns':
    case 'change-column':
    case 'update-columns':
      return alterColumns(table, action, context);
    case 'change-partition-column':
      return retypePartitionColumn(table, action.column, context);
    case 'set-skew':
      return { ...table, skew: action.skew && skewOf(action.skew, table.storage.columns) };
    case 'not-stored-as-directories':
      if (!table.skew) throw semanticError(`${table.name} is not a skewed table.`, { code: 10196 });
      return { ...table, skew: { ...table.skew, asDirectories: false } };
    default:
      return withStorage(table, action as DescriptionAction, context);
  }
}

function alteredPartition(
  table: Table,
  partition: Partition,
  action: AlterAction,
  context: StatementContext,
): Partition {
  switch (action.kind) {
    case 'update-statistics':
      return withStatistics(partition, action);
    case 'add-columns':
    case 'replace-columns':
    case 'change-column':
    case 'update-columns':
      return alterPartitionColumns(table, partition, action, context);
    default:
      return {
        ...partition,
        storage: alteredStorage(partition.storage, action as DescriptionAction, context),
      };
  }
}

async function withStorage(
  table: Table,
  action: DescriptionAction,
  context: StatementContext,
): Promise<Table> {
  const changed = { ...table, storage: alteredStorage(table.storage, action, context) };
  checkTransactional(changed);
  const { location, inputFormat } = table.storage;
  const isLeftBehind = changed.storage.location !== location || changed.storage.inputFormat !== inputFormat;
  if (isLeftBehind && table.partitionColumns.length === 0 && dataFiles(location, context.hdfs).length > 0) {
    context.report({ kind: 'files-left-as-they-were', location });
  }
  return action.kind === 'set-serde' || action.kind === 'set-file-format'
    ? withSerdeColumns(changed, context)
    : changed;
}

function withStatistics<T extends Table | Partition>(
  holder: T,
  { column, properties }: AlterAction & { kind: 'update-statistics' },
): T {
  const merged = (before?: Properties): Properties => new Map([...(before ?? []), ...properties]);
  if (!column) return { ...holder, properties: merged(holder.properties) };
  const { name } = requireColumn(column, holder.storage.columns);
  return {
    ...holder,
    columnStatistics: new Map(holder.columnStatistics).set(name, merged(holder.columnStatistics?.get(name))),
  };
}

async function compact(
  table: Table,
  spec: PartitionSpec | undefined,
  type: string,
  context: StatementContext,
): Promise<void> {
  if (!/^(major|minor)$/i.test(type)) {
    throw semanticError("Invalid compaction type, supported values are 'major' and 'minor'", { code: 10282 });
  }
  if (!isTransactional(table))
    throw ddlError(`Compaction is not allowed on non-ACID table ${qualifiedName(table)}`);
  if (!spec && table.partitionColumns.length > 0)
    throw ddlError('You must specify a partition to compact for partitioned tables');
  let count = 0;
  for (const { storage } of spec ? requirePartitions(spec, table, context) : [table])
    count += await flattenTransactionalFolders(folderAsTable(table, storage), context);
  if (count > 0)
    return context.log(`Rewrote the base and deltas of ${counted(count, 'folder')} as plain files`);
  context.report({ kind: 'nothing-to-compact' });
}
