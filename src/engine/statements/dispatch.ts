import type { Statement } from '../syntax/tree/statement.ts';
import { type HiveError, semanticError } from '../types/error.ts';
import { runAlterTable } from './alter/alter.ts';
import { runAnalyze } from './analyze.ts';
import type { StatementContext } from './context.ts';
import { hasSuppliedRows, runCreateTableFromRows } from './create/from-rows.ts';
import { runCreateMaterializedView, runCreateTableAs } from './create/from-query.ts';
import { runCreateTable } from './create/table.ts';
import { runCreateUserFunction } from './create/user-function.ts';
import { runCreateView } from './create/view.ts';
import { runAlterDatabase, runCreateDatabase, runDropDatabase, runUse } from './database.ts';
import { runDropTable } from './drop.ts';
import { runExplain } from './explain.ts';
import { runExport, runImport } from './export-import.ts';
import { runCreateFunction, runDropFunction } from './functions.ts';
import { runAlterIndex, runCreateIndex, runDropIndex } from './indexes.ts';
import { runLoad } from './load/load.ts';
import { runRepair } from './repair.ts';
import { runResource } from './resources.ts';
import { runQuery } from './query.ts';
import type { Rows } from './rows.ts';
import { runReset, runSet, runSetVerbose } from './set.ts';
import { runDescribeDatabase, runDescribeTable } from './show/describe.ts';
import { runDescribeFunction } from './show/functions.ts';
import { runShow } from './show/show.ts';
import { runTruncate } from './truncate.ts';
import { runChange } from './write/change.ts';
import { runInsert } from './write/insert.ts';

/** Runs one statement within its context's transaction. One that only changes things answers with nothing. */
export function runStatement(
  statement: Statement,
  context: StatementContext,
): Promise<Rows | void> | Rows | void {
  switch (statement.kind) {
    case 'export':
      return runExport(statement, context);
    case 'import':
      return runImport(statement, context);
    case 'insert':
      return runInsert(statement, context);
    case 'update':
    case 'delete':
    case 'merge':
      return runChange(statement, context);
    case 'load':
      return runLoad(statement, context);
    case 'explain':
      return runExplain(statement, context);
    case 'query':
      return runQuery(statement, context);
    case 'use':
      return runUse(statement, context);
    case 'create-database':
      return runCreateDatabase(statement, context);
    case 'alter-database':
      return runAlterDatabase(statement, context);
    case 'drop-database':
      return runDropDatabase(statement, context);
    case 'create-table':
      if (hasSuppliedRows(statement)) return runCreateTableFromRows(statement, context);
      return statement.query
        ? runCreateTableAs(statement, statement.query, context)
        : runCreateTable(statement, context);
    case 'create-materialized-view':
      return runCreateMaterializedView(statement, context);
    case 'create-view':
      return runCreateView(statement, context);
    case 'analyze':
      return runAnalyze(statement, context);
    case 'alter-table':
      return runAlterTable(statement, context);
    case 'drop-table':
      return runDropTable(statement, context);
    case 'truncate':
      return runTruncate(statement, context);
    case 'repair':
      return runRepair(statement, context);
    case 'create-index':
      return runCreateIndex(statement, context);
    case 'alter-index':
      return runAlterIndex(statement, context);
    case 'drop-index':
      return runDropIndex(statement, context);
    case 'create-macro':
    case 'create-javascript-function':
      return runCreateUserFunction(statement, context);
    case 'create-function':
      return runCreateFunction(statement, context);
    case 'drop-function':
      return runDropFunction(statement, context);
    case 'describe-table':
      return runDescribeTable(statement, context);
    case 'describe-database':
      return runDescribeDatabase(statement, context);
    case 'describe-function':
      return runDescribeFunction(statement, context);
    case 'set':
      return runSet(statement, context);
    case 'set-verbose':
      return runSetVerbose(context);
    case 'reset':
      return runReset(statement, context);
    case 'resource':
      return runResource(statement, context);
    case 'dfs':
      return import('./dfs.ts').then(({ runDfs }) => runDfs(statement.line, context));
    case 'shell':
      throw semanticError(
        `!${statement.line.split(/\s/)[0]} is a command of Beeline or the shell, not HiveQL`,
        {
          explanation: 'Type it in the Terminal view. A worksheet is always connected.',
        },
      );
    case 'reload':
      return undefined;
    case 'source':
      throw unsupported('SOURCE within another statement');
    case 'unsupported':
      if (!statement.isSkipped) throw unsupported(statement.feature);
      return context.report({ kind: 'statement-skipped', feature: statement.feature });
    default:
      return runShow(statement, context);
  }
}

function unsupported(feature: string): HiveError {
  return semanticError(`Skep does not support ${feature}`);
}
