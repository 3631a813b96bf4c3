import { analyzeChanges, type Changes, type ChangeStatement } from '../../analyzer/changes.ts';
import { fileKindOf } from '../../formats/registry.ts';
import { isTransactional, qualifiedName, type Table } from '../../metastore/model.ts';
import { columnsOf } from '../../plan/plan.ts';
import { quoteName } from '../../syntax/quote.ts';
import { type HiveErrorDetails, runFix, semanticError } from '../../types/error.ts';
import { counted } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../lookup.ts';
import { optimizePlan } from '../query.ts';
import { runPlan } from '../run-plan.ts';
import { ChangeCollector } from './change-collector.ts';
import { publish } from './publish.ts';
import { rewriteFiles, rewriteOrder } from './rewrite.ts';
import { TableWriter } from './table-writer.ts';

const TRANSACTION_MANAGER = 'org.apache.hadoop.hive.ql.lockmgr.DbTxnManager';
const TRANSACTIONAL = "TBLPROPERTIES ('transactional'='true')";

/** How to come by a table like this one that takes UPDATE and DELETE. */
function remedyFor(table: Table, { metastore }: StatementContext): HiveErrorDetails {
  const rule = `Hive changes single rows only in a managed table that is STORED AS ORC with ${TRANSACTIONAL}.`;
  const nameWith = (suffix: string): string =>
    `${quoteName(table.database)}.${quoteName(table.name + suffix)}`;
  const isSorted = (table.storage.buckets?.sortedBy.length ?? 0) > 0;
  if (
    table.kind === 'managed' &&
    fileKindOf(table.storage.inputFormat) === 'orc' &&
    !isSorted &&
    !isTransactional(table)
  ) {
    return {
      explanation: rule,
      fix: runFix(`ALTER TABLE ${nameWith('')} SET ${TRANSACTIONAL};`, 'Make it transactional'),
    };
  }
  if (metastore.findTable(table.database, `${table.name}_acid`))
    return {
      explanation: `${rule} If ${table.name}_acid is such a copy of ${table.name}, change that instead.`,
    };
  return {
    explanation: `${rule} Copy ${table.name} into such a table, or write it anew with INSERT OVERWRITE TABLE ${table.name} SELECT ...`,
    fix: runFix(
      `CREATE TABLE ${nameWith('_acid')} STORED AS ORC ${TRANSACTIONAL} AS SELECT * FROM ${nameWith('')};`,
      `Copy it to ${table.name}_acid`,
    ),
  };
}

function requireTransactional(statement: ChangeStatement, context: StatementContext): Table {
  const table = requireTable(statement.table, context, { discardsRows: true });
  const { span } = statement.table;
  if (context.settings.text('hive.txn.manager') !== TRANSACTION_MANAGER) {
    throw semanticError(
      'Attempt to do update or delete using transaction manager that does not support these operations.',
      {
        code: 10294,
        span,
        explanation: 'This session has set hive.txn.manager to one without transactions.',
        fix: runFix(
          `SET hive.support.concurrency=true;\nSET hive.txn.manager=${TRANSACTION_MANAGER};`,
          'Turn transactions on',
        ),
      },
    );
  }
  if (table.view) {
    throw semanticError('You cannot update or delete records in a view', {
      code: 10402,
      span,
      explanation: `Change a table that ${table.name} reads.`,
    });
  }
  const isInsertOnly = table.properties.get('transactional_properties')?.toLowerCase() === 'insert_only';
  if (isTransactional(table) && !isInsertOnly) return table;
  const [code, reason] = isInsertOnly ? [10414, 'insert-only transactional'] : [10297, 'not transactional'];
  throw semanticError(`Attempt to do update or delete on table ${qualifiedName(table)} that is ${reason}`, {
    code,
    span,
    ...remedyFor(table, context),
  });
}

export function planChange(
  statement: ChangeStatement,
  context: StatementContext,
): { table: Table; changes: Changes } {
  const table = requireTransactional(statement, context);
  context.writeIds.target = table;
  return { table, changes: analyzeChanges(statement, table, context) };
}

/** UPDATE, DELETE and MERGE. All the rows are found before any file changes. */
export async function runChange(statement: ChangeStatement, context: StatementContext): Promise<void> {
  const { table, changes } = planChange(statement, context);
  const checksCardinality =
    statement.kind === 'merge' &&
    statement.clauses.some(({ kind }) => kind !== 'insert') &&
    context.settings.isOn('hive.merge.cardinality.check');
  const collector = new ChangeCollector(
    changes,
    table,
    checksCardinality,
    rewriteOrder(table, context),
    context,
  );
  const found = runPlan(optimizePlan(changes.plan, context), context, { startReducer: () => {} });
  const batches = collector.collect(found);

  const destination = { table, fixed: [], overwrite: false };
  const source = { batches, columns: columnsOf(changes.plan) };
  // Without an INSERT clause nothing is handed on, so the first step reads to the end.
  if (!changes.inserts) await batches[Symbol.asyncIterator]().next();
  const inserted =
    changes.inserts &&
    (await new TableWriter(destination, { ...source, values: changes.inserts }, context).stage());

  const { counts } = collector;
  const rewritten = await rewriteFiles(table, collector.files, collector.replacements(), context);
  if (inserted && counts.inserted > 0) await publish(inserted, destination, context);
  context.writeIds.record(context.metastore);
  collector.conversion.losses(table.name).forEach(context.report);
  const done = Object.entries(counts).flatMap(([verb, count]) =>
    count > 0 ? `${counted(count, 'row')} ${verb}` : [],
  );
  context.log(`${done.join(', ') || 'No rows affected'}; ${counted(rewritten, 'file')} rewritten`);
}
