import { analyzeInsertion, type Insertion, listedFields } from '../../analyzer/insertion.ts';
import type { AnalyzedQuery } from '../../analyzer/query.ts';
import type { ConversionLoss } from '../../execution/facts.ts';
import { isHiddenName } from '../../hdfs/path.ts';
import { qualifiedName, type Table } from '../../metastore/model.ts';
import { partitionName, type PartitionValues } from '../../metastore/partition-name.ts';
import { conversionLossNote, isHeaderName } from '../../notes/values/conversion-losses.ts';
import { columnsOf, type Plan } from '../../plan/plan.ts';
import type { Query } from '../../syntax/tree/query.ts';
import type { Insert, TableTarget } from '../../syntax/tree/write.ts';
import { executionError, semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../lookup.ts';
import { discard, hasFlag } from '../table-files.ts';
import { planDirectoryWrite } from './directory.ts';
import { checkDynamicAllowed, fixedValues } from './partitioning.ts';
import type { PlannedWrite } from './planned-write.ts';
import { publish } from './publish.ts';
import { runForFiles } from './reducers.ts';
import { shareRows } from './shared-rows.ts';
import { type Destination, TableWriter } from './table-writer.ts';

/** `losses` are those of columns that were given their own names. */
async function noteCopiedHeader(
  plan: Plan,
  losses: readonly ConversionLoss[],
  context: StatementContext,
): Promise<void> {
  if (losses.length === 0) return;
  const { copiedHeaderNote } = await import('../../notes/files/copied-header.ts');
  const note = await copiedHeaderNote(plan, losses[0]!.first as string, context);
  if (note) context.notes.replace(losses.filter(({ count }) => count === 1).map(conversionLossNote), note);
}

function tableWrite(
  { plan, values }: Insertion,
  destination: Destination,
  context: StatementContext,
): PlannedWrite {
  const { table, fixed } = destination;
  context.report({ kind: 'rows-written', table });
  return {
    output: [
      qualifiedName(table),
      ...(fixed.length > 0 ? [partitionName(table.partitionColumns, fixed)] : []),
    ].join('@'),
    isDynamic: fixed.length < table.partitionColumns.length,
    plan,
    stage: async () => {
      const source = { ...runForFiles(plan, context), columns: columnsOf(plan), values };
      const writer = new TableWriter(destination, source, context);
      const folders = await writer.stage();
      await noteCopiedHeader(plan, writer.losses.filter(isHeaderName), context);
      if (folders.length === 0 && context.settings.isOn('hive.error.on.empty.partition'))
        throw executionError(
          'This query creates no partitions. To turn off this error, set hive.error.on.empty.partition=false.',
        );
      return () => publish(folders, destination, context);
    },
  };
}

/**
 * TBLPROPERTIES ('immutable'='true') lets INSERT INTO fill a table or a partition only once. With dynamic partitions
 * the whole table must be empty, and even a partition's empty folder counts.
 */
function checkMutable(table: Table, fixed: PartitionValues, { hdfs, metastore }: StatementContext): void {
  if (!hasFlag(table, 'immutable')) return;
  const isOnePartition = fixed.length > 0 && fixed.length === table.partitionColumns.length;
  const location = (isOnePartition ? metastore.findPartition(table, fixed) : table)?.storage.location;
  if (!location || !hdfs.stat(location) || hdfs.list(location).every(({ name }) => isHiddenName(name)))
    return;
  throw semanticError(`Inserting into a non-empty immutable table is not allowed ${table.name}`, {
    code: 10256,
    explanation: 'INSERT OVERWRITE can still replace its rows.',
  });
}

/** Plans an insert into a table; undefined for IF NOT EXISTS on a partition that exists. */
function planTableWrite(
  target: TableTarget,
  query: Query,
  context: StatementContext,
): PlannedWrite | undefined {
  const table = requireTable(target.table, context, { discardsRows: target.overwrite });
  if (table.view) {
    throw semanticError('A view cannot be used as target table for LOAD or INSERT', {
      code: 10090,
      span: target.table.span,
      explanation: `Insert into a table that ${table.name} reads.`,
    });
  }
  const fixed = fixedValues(target, table, context);
  const dynamic = table.partitionColumns.slice(fixed.length);
  listedFields(target.columns, { table, dynamic });
  if (dynamic.length > 0) checkDynamicAllowed(fixed, target, table, context);
  if (table.kind === 'external' && !context.settings.isOn('hive.insert.into.external.tables')) {
    throw semanticError(`Inserting into a external table is not allowed ${table.name}`, {
      code: 10071,
      explanation: 'This session has set hive.insert.into.external.tables to false.',
    });
  }
  if (!target.overwrite) checkMutable(table, fixed, context);
  context.writeIds.target = table;
  const insertion = analyzeInsertion(query, target, { table, dynamic }, context);
  context.writeIds.target = undefined;
  if (target.ifNotExists && fixed.length > 0 && context.metastore.findPartition(table, fixed)) {
    context.log(
      `The partition ${partitionName(table.partitionColumns, fixed)} exists, so nothing is written to it`,
    );
    return undefined;
  }
  return tableWrite(insertion, { table, fixed, overwrite: target.overwrite }, context);
}

export function planInsert({ branches }: Insert, context: StatementContext): PlannedWrite[] {
  const writes: PlannedWrite[] = [];
  const isExclusive = new Map<string, boolean>();
  for (const { target, query } of branches) {
    const write =
      target.kind === 'table'
        ? planTableWrite(target, query, context)
        : planDirectoryWrite(target, query, context);
    if (!write) continue;
    // Only branches that add to dynamic partitions may share a table.
    const wantsAlone = target.kind === 'directory' || target.overwrite || !write.isDynamic;
    if (isExclusive.has(write.output) && (wantsAlone || isExclusive.get(write.output))) {
      throw semanticError(`The same output cannot be present multiple times:  ${write.output}`, {
        code: 10087,
        span: target.span,
        explanation:
          'Two branches write to the same place. Join their queries with UNION ALL, or run two statements.',
      });
    }
    isExclusive.set(write.output, wantsAlone);
    writes.push(write);
  }
  return writes;
}

/** All branches read the tables as they were before any of them wrote. */
export async function runInsert(written: Insert, context: StatementContext): Promise<void> {
  const { statement, shared } = shareRows(written, context);
  for (const rows of shared) {
    context.metastore.putTable(rows.table);
    await writeQueryInto(rows.table, rows, context);
  }
  const staged = [];
  for (const write of planInsert(statement, context)) staged.push(await write.stage());
  for (const putInPlace of staged) await putInPlace();
  context.writeIds.record(context.metastore);
  for (const { table } of shared) {
    discard(table.storage.location, table, context);
    context.metastore.deleteTable(table);
  }
}

/** Gives a table a query's rows, for CTAS and the like. Partition columns come last in the query. */
export async function writeQueryInto(
  table: Table,
  { plan }: Pick<AnalyzedQuery, 'plan'>,
  context: StatementContext,
): Promise<void> {
  const write = tableWrite(
    { plan, values: columnsOf(plan) },
    { table, fixed: [], overwrite: true, isNew: true },
    context,
  );
  const putInPlace = await write.stage();
  await putInPlace();
}
