import { analyzeStandalone } from '../../analyzer/standalone.ts';
import type { Batch } from '../../columns/batch.ts';
import { valueAt } from '../../columns/vector.ts';
import { compilePredicate } from '../../compiler/evaluate.ts';
import type { Constraint, Table } from '../../metastore/model.ts';
import { newColumn } from '../../plan/columns.ts';
import { parseExpression } from '../../syntax/parse.ts';
import { executionError, type HiveError } from '../../types/error.ts';
import { nestedPrinterFor } from '../../types/print.ts';
import type { StatementContext } from '../context.ts';
import { quoteName } from '../../syntax/quote.ts';

const LONGEST_ROW = 200;

/** HiveQL that is true of a row that breaks the constraint. A CHECK that comes out NULL holds. */
function violationOf(constraint: Constraint): string | undefined {
  if (!constraint.enabled) return undefined;
  if (constraint.kind === 'check') return `NOT (${constraint.expression}\n)`;
  return constraint.kind === 'not-null' ? `${quoteName(constraint.columns[0]!)} IS NULL` : undefined;
}

function violationError(constraint: Constraint, table: Table, batch: Batch, row: number): HiveError {
  const cells = table.storage.columns.map(({ type }, at) =>
    nestedPrinterFor(type)(valueAt(batch.column(at), row)),
  );
  const rule =
    constraint.kind === 'check' ? `CHECK ${constraint.expression}` : `NOT NULL on ${constraint.columns[0]}`;
  return executionError(
    'return code 2: org.apache.hadoop.hive.ql.exec.errors.DataConstraintViolationError: Either CHECK or NOT NULL constraint violated!',
    {
      explanation: `The row (${cells.join(', ').slice(0, LONGEST_ROW)}) breaks ${rule}. Nothing was written.`,
    },
  );
}

/** A function that refuses a batch of the table's stored columns if a row breaks a NOT NULL or a CHECK. */
export function constraintCheck(table: Table, context: StatementContext): (batch: Batch) => void {
  const columns = table.storage.columns.map(({ name, type }) => newColumn(name, type));
  const tests = (table.constraints ?? []).flatMap((constraint) => {
    const text = violationOf(constraint);
    if (text === undefined) return [];
    const { user, now, timeZone, linesOf, catalog, random, setting, database } = context;
    const quiet = {
      user,
      now,
      timeZone,
      linesOf,
      catalog,
      random,
      setting,
      database,
      text,
      report: (): void => {},
    };
    return {
      constraint,
      violators: compilePredicate(
        analyzeStandalone(parseExpression(text), columns, 'a constraint', quiet),
        columns,
      ),
    };
  });
  return (batch) => {
    for (const { constraint, violators } of tests) {
      const [row] = violators(batch);
      if (row !== undefined) throw violationError(constraint, table, batch, row);
    }
  };
}
