import { checkStorable } from '../../analyzer/insertion.ts';
import { type AnalyzedQuery, analyzeQuery } from '../../analyzer/query.ts';
import { inLowerCase } from '../../analyzer/stored-columns.ts';
import { allColumns, isTransactional, type Table } from '../../metastore/model.ts';
import type { CreateMaterializedView, CreateTable } from '../../syntax/tree/create.ts';
import type { Query } from '../../syntax/tree/query.ts';
import { semanticError } from '../../types/error.ts';
import { typeName } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { analyzeText } from '../internal-query.ts';
import { dataFiles, discard } from '../table-files.ts';
import { writeQueryInto } from '../write/insert.ts';
import { addTable, defineTable, type NewTable } from './table.ts';
import { isNameFree } from './table-rules.ts';
import { checkLastingSources, definitionOf, splitPartitionColumns } from './view.ts';

/** CREATE TABLE ... AS SELECT. */
export async function runCreateTableAs(
  statement: CreateTable,
  query: Query,
  context: StatementContext,
): Promise<void> {
  checkClauses(statement, context);
  if (!isNameFree(statement.table, { ...statement, fromQuery: true }, context)) return;
  const analyzed = analyzeQuery(query, context);
  const table = await addTable(tableFor(statement, analyzed, context), context);
  // A SerDe may have imposed its own types.
  allColumns(table).forEach((column, at) =>
    checkStorable(analyzed.fields[at]?.type ?? column.type, column, query.span, context),
  );
  await writeQueryInto(table, analyzed, context);
}

export async function runCreateMaterializedView(
  statement: CreateMaterializedView,
  context: StatementContext,
): Promise<void> {
  if (!isNameFree(statement.view, statement, context)) return;
  const analyzed = analyzeQuery(statement.query, context);
  checkLastingSources(analyzed);
  if (statement.rewrite && !analyzed.tables.every((table) => table.view || isTransactional(table))) {
    context.report({ kind: 'not-in-hive-3', feature: 'rewrite-of-plain-tables' });
  }
  const defaultFormat = context.settings.text('hive.materializedview.fileformat');
  const table = tableFor({ ...statement, table: statement.view, defaultFormat }, analyzed, context);
  const view = { ...definitionOf(statement.query, context), rewrite: statement.rewrite };
  await writeQueryInto(
    await addTable({ ...table, kind: 'materialized-view', view }, context),
    analyzed,
    context,
  );
}

/** ALTER MATERIALIZED VIEW ... REBUILD runs the whole query again. */
export async function rebuild(table: Table, context: StatementContext): Promise<void> {
  const { query, database } = table.view!;
  const analyzed = analyzeText(query, context, { database });
  if (analyzed.fields.length !== allColumns(table).length) {
    throw semanticError(`The query of ${table.name} now gives other columns than it has`, {
      explanation: 'A table that it reads has changed. Drop the materialized view and create it again.',
    });
  }
  for (const partition of context.metastore.partitions(table)) {
    // The query may read none of its own partitions, so they can go before it runs.
    context.metastore.deletePartition(table, partition);
    discard(partition.storage.location, table, context, true);
  }
  await writeQueryInto(table, analyzed, context);
}

function checkClauses(statement: CreateTable, context: StatementContext): void {
  if (statement.like) {
    throw semanticError('Create table command does not allow LIKE and AS-SELECT in the same command', {
      code: 10063,
      span: statement.like.span,
      explanation: 'Create the table with LIKE, then fill it with INSERT ... SELECT.',
    });
  }
  if (statement.columns.length > 0) {
    throw semanticError(
      'CREATE TABLE AS SELECT command cannot specify the list of columns for the target table',
      {
        code: 10065,
        span: statement.columns[0]!.span,
        explanation: 'The query names the columns: use AS for a name and CAST for a type.',
      },
    );
  }
  if (statement.partitionedBy) {
    throw semanticError('CREATE-TABLE-AS-SELECT does not support partitioning in the target table', {
      code: 10068,
      span: statement.partitionedBy[0]!.span,
      explanation: 'Create the table first, then fill it with INSERT ... SELECT.',
    });
  }
  if (statement.external) {
    throw semanticError('CREATE-TABLE-AS-SELECT cannot create external table', {
      code: 10070,
      explanation:
        "Leave out EXTERNAL; afterwards, ALTER TABLE ... SET TBLPROPERTIES ('EXTERNAL'='TRUE') makes it so.",
    });
  }
  if (statement.partitionedOn || statement.buckets) {
    context.report({ kind: 'not-in-hive-3', feature: 'partitioned-ctas' });
  }
}

function tableFor(statement: NewTable, { fields }: AnalyzedQuery, context: StatementContext): Table {
  const untyped = fields.find(({ type }) => /\bvoid\b(?!:)/.test(typeName(type)));
  if (untyped) {
    throw semanticError(
      `CREATE-TABLE-AS-SELECT creates a VOID type, please use CAST to specify the type, near field: ${untyped.name}`,
      {
        code: 10305,
        explanation: 'A bare NULL has no type. Write, for example, CAST(NULL AS STRING).',
      },
    );
  }
  const columns = fields.map((field) => ({ ...field, type: inLowerCase(field.type) }));
  const table = defineTable(statement, splitPartitionColumns(columns, statement.partitionedOn), context);
  const { location } = table.storage;
  if (dataFiles(location, context.hdfs).length === 0) return table;
  throw semanticError(
    `CREATE-TABLE-AS-SELECT cannot create table with location to a non-empty directory. ${location}`,
    {
      code: 10304,
      explanation: 'The new rows would replace the files there. Move them away, or give another LOCATION.',
    },
  );
}
