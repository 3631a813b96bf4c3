import type { Table } from '../metastore/model.ts';
import type { Column, Expression } from '../plan/expression.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { ExpressionNode, Select, Source } from '../syntax/tree/query.ts';
import type { ColumnAssignment, Delete, Merge, MergeClause, Update } from '../syntax/tree/write.ts';
import { semanticError, type Span } from '../types/error.ts';
import type { AnalysisContext } from './context.ts';
import { arranged, checkStorable, defaultOf, listedFields, withDefaults } from './insertion.ts';
import { analyzeQuery } from './query.ts';
import { listNames, suggesting } from './suggestions.ts';
import { ROW_NUMBER } from './tables.ts';

export type ChangeStatement = Update | Delete | Merge;

/** What MERGE, UPDATE or DELETE does with a row. The action is NULL for a row that no WHEN clause takes. */
export const ACTIONS = { update: 0, delete: 1, insert: 2 } as const;

/** As in Hive, UPDATE, DELETE and MERGE come down to one query that finds the rows and their new values. */
export interface Changes {
  /** The query. Its first columns are the target row's file and position (NULL for a new row), and the action. */
  readonly plan: Plan;
  /** The positions of the stored columns that are updated, and their values. */
  readonly updated: readonly number[];
  readonly updates: readonly Column[];
  /** A value for every column of the table, if rows may be inserted. */
  readonly inserts?: readonly Expression[];
}

function assignedPosition({ column }: ColumnAssignment, { storage, partitionColumns, name }: Table): number {
  const { text, span } = column;
  const explanation = `${text} decides which file a row is in. INSERT the row anew, and DELETE the old one.`;
  if (partitionColumns.some((field) => field.name === text)) {
    throw semanticError('Updating values of partition columns is not supported', {
      code: 10292,
      span,
      explanation,
    });
  }
  if (storage.buckets?.columns.includes(text)) {
    throw semanticError(`Updating values of bucketing columns is not supported.  Column ${text}.`, {
      code: 10302,
      span,
      explanation,
    });
  }
  const names = storage.columns.map((field) => field.name);
  if (names.includes(text)) return names.indexOf(text);
  throw semanticError(`Target column "${text}" of set clause is not found in table "${name}".`, {
    code: 10408,
    ...suggesting(column, names, `${name} has no column ${text}.`, `Its columns are ${listNames(names)}.`),
  });
}

function assignedPositions(assignments: readonly ColumnAssignment[], table: Table): number[] {
  const positions = assignments.map((assignment) => assignedPosition(assignment, table));
  const twice = assignments.find((_, at) => positions.indexOf(positions[at]!) < at)?.column;
  if (!twice) return positions;
  throw semanticError(`Column ${twice.text} is set more than once`, {
    span: twice.span,
    explanation: 'Keep one of the values.',
  });
}

function checkClauses(clauses: readonly MergeClause[], { text }: AnalysisContext): void {
  const repeated = clauses.find(({ kind }, at) => clauses.findIndex((other) => other.kind === kind) < at);
  if (repeated) {
    const { kind } = repeated;
    throw semanticError(
      `MERGE statement can have at most 1 WHEN ${kind === 'insert' ? 'NOT ' : ''}MATCHED ... ${kind.toUpperCase()} clause`,
      {
        code: { delete: 10405, update: 10406, insert: undefined }[kind],
        span: repeated.span,
        text,
        explanation: 'Join the two clauses into one, with CASE in its values.',
      },
    );
  }
  const [first, second] = clauses.filter(({ kind }) => kind !== 'insert');
  if (!second || first!.condition) return;
  throw semanticError(
    'MERGE statement with both UPDATE and DELETE clauses requires "AND <boolean>" on the 1st WHEN MATCHED clause',
    {
      code: 10404,
      span: first!.span,
      text,
      explanation: 'Without a condition the first clause takes every matched row, and the second none.',
    },
  );
}

function actionNumber(kind: keyof typeof ACTIONS, span: Span): ExpressionNode {
  return { kind: 'number', digits: String(ACTIONS[kind]), span };
}

function callOf(name: string, args: readonly ExpressionNode[], span: Span): ExpressionNode {
  return { kind: 'call', name: { text: name, written: name, span }, args, span };
}

function virtualColumn(table: Name, text: string): ExpressionNode {
  const { span } = table;
  return {
    kind: 'field',
    target: { kind: 'column', name: table, quoted: false, span },
    name: { text, written: text, span },
    span,
  };
}

/** The first WHEN clause that applies. */
function mergeAction({ clauses, span }: Merge, row: ExpressionNode): ExpressionNode {
  const branches = clauses.map(({ kind, condition, span: place }) => {
    const presence = callOf(kind === 'insert' ? 'isnull' : 'isnotnull', [row], place);
    return {
      when: condition ? callOf('and', [presence, condition], place) : presence,
      result: actionNumber(kind, place),
    };
  });
  return { kind: 'case', branches, span };
}

function sourceOf(statement: ChangeStatement): Source {
  const { table, alias, span } = statement;
  const target: Source = { kind: 'table', table, alias, span: table.span };
  if (statement.kind !== 'merge') return target;
  const type = statement.clauses.some(({ kind }) => kind === 'insert') ? 'left' : 'inner';
  return { kind: 'join', type, left: statement.source, right: target, on: statement.on, span };
}

export function analyzeChanges(statement: ChangeStatement, table: Table, context: AnalysisContext): Changes {
  const clauses = statement.kind === 'merge' ? statement.clauses : [];
  checkClauses(clauses, context);
  const assignments =
    (statement.kind === 'update' ? statement : clauses.find((clause) => clause.kind === 'update'))
      ?.assignments ?? [];
  const updated = assignedPositions(assignments, table);
  const insert = clauses.find((clause) => clause.kind === 'insert');
  const receiver = { table, dynamic: table.partitionColumns };
  const listed = listedFields(insert?.columns, receiver);

  const { span } = statement;
  const name = statement.alias ?? statement.table.name;
  const row = virtualColumn(name, ROW_NUMBER);
  const selected = [
    virtualColumn(name, 'input__file__name'),
    row,
    statement.kind === 'merge' ? mergeAction(statement, row) : actionNumber(statement.kind, span),
    ...assignments.map(({ column, value }) =>
      value.kind === 'default' ? defaultOf(table, column.text, value.span) : value,
    ),
    ...withDefaults(insert?.values ?? [], listed, table),
  ];
  const select: Select = {
    kind: 'select',
    distinct: false,
    items: selected.map((expression) => ({ expression, aliases: [], span: expression.span })),
    from: sourceOf(statement),
    where: statement.kind === 'merge' ? undefined : statement.where,
    windows: [],
    span,
  };
  const { plan } = analyzeQuery(select, context);
  const values = columnsOf(plan).slice(3);
  const updates = values.slice(0, updated.length);
  updates.forEach(({ type }, at) =>
    checkStorable(type, table.storage.columns[updated[at]!]!, assignments[at]!.value.span, context),
  );
  const inserts = insert && arranged(values.slice(updated.length), listed, receiver, insert.span, context);
  return { plan, updated, updates, inserts };
}
