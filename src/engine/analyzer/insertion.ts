import { qualifiedName, type Table } from '../metastore/model.ts';
import type { Expression } from '../plan/expression.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import { parseExpression } from '../syntax/parse.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { ExpressionNode, Query } from '../syntax/tree/query.ts';
import type { TableTarget } from '../syntax/tree/write.ts';
import { canCast } from '../types/cast.ts';
import { semanticError, type Span } from '../types/error.ts';
import { type Field, type HiveType, isPrimitive, typeName } from '../types/type.ts';
import type { AnalysisContext } from './context.ts';
import { analyzeQuery } from './query.ts';
import { analyzeStandalone } from './standalone.ts';
import { listNames, suggesting } from './suggestions.ts';

/** The columns of a table that one insert fills. */
export interface Receiver {
  readonly table: Table;
  /** The partition columns whose values come with the rows. */
  readonly dynamic: readonly Field[];
}

export interface Insertion {
  readonly plan: Plan;
  /** For each stored column and then each dynamic one, its value in terms of the plan's columns, not yet cast. */
  readonly values: readonly Expression[];
}

function fieldsOf({ table, dynamic }: Receiver): Field[] {
  return [...table.storage.columns, ...dynamic];
}

/** What a column gets where the statement leaves it out or says DEFAULT. */
export function defaultOf(table: Table, column: string, span: Span): ExpressionNode {
  const constraint = table.constraints?.find(
    ({ kind, enabled, columns }) => kind === 'default' && enabled && columns[0] === column,
  );
  return constraint?.kind === 'default'
    ? { ...parseExpression(constraint.expression), span }
    : { kind: 'null', span };
}

export function withDefaults(
  cells: readonly ExpressionNode[],
  fields: readonly Field[],
  table: Table,
): readonly ExpressionNode[] {
  if (cells.every(({ kind }) => kind !== 'default')) return cells;
  return cells.map((cell, at) =>
    cell.kind === 'default' ? defaultOf(table, fields[at]?.name ?? '', cell.span) : cell,
  );
}

/** The columns that the statement gives values for, in its order. */
export function listedFields(names: readonly Name[] | undefined, receiver: Receiver): Field[] {
  const fields = fieldsOf(receiver);
  if (!names) return fields;
  const table = qualifiedName(receiver.table);
  return names.map((name, at) => {
    if (names.findIndex(({ text }) => text === name.text) < at) {
      throw semanticError(`Duplicate column name detected in ${table} table schema specification`, {
        span: name.span,
        explanation: `${name.text} is listed twice.`,
      });
    }
    const field = fields.find((each) => each.name === name.text);
    if (field) return field;
    const known = fields.map((each) => each.name);
    throw semanticError(
      `'${name.text}' in insert schema specification is not found among regular columns of ${table} nor dynamic partition columns.`,
      suggesting(name, known, `${name.text} cannot be listed here.`, `The columns are ${listNames(known)}.`),
    );
  });
}

/** Hive casts between simple types, but stores a complex value only in a column of its own shape. */
export function checkStorable(type: HiveType, field: Field, span: Span, { text }: AnalysisContext): void {
  if (type.kind === 'void' || (isPrimitive(type) === isPrimitive(field.type) && canCast(type, field.type)))
    return;
  throw semanticError(
    `Cannot insert into target table because column number/types are different: Cannot convert column ${field.name} from ${typeName(type)} to ${typeName(field.type)}.`,
    { code: 10044, span, text, explanation: 'Values go to columns by position, not by name.' },
  );
}

function checkWidth(
  count: number,
  listed: readonly Field[],
  { table, dynamic }: Receiver,
  span: Span,
  { text }: AnalysisContext,
): void {
  if (count === listed.length) return;
  const fixed = table.partitionColumns.length - dynamic.length;
  const advice =
    count > listed.length && fixed > 0
      ? ' A partition column that has its value in the PARTITION clause is left out.'
      : dynamic.length > 0
        ? ' The dynamic partition columns come last.'
        : '';
  throw semanticError(
    `Cannot insert into target table because column number/types are different '${table.name}': Table insclause-0 has ${listed.length} columns, but query has ${count} columns.`,
    {
      code: 10044,
      span,
      text,
      explanation: `Give values for ${listNames(listed.map(({ name }) => name))}, in that order.${advice}`,
    },
  );
}

/** Puts the given values in the table's order, and fills the columns that are not listed. */
export function arranged(
  given: readonly Expression[],
  listed: readonly Field[],
  receiver: Receiver,
  span: Span,
  context: AnalysisContext,
): Expression[] {
  checkWidth(given.length, listed, receiver, span, context);
  return fieldsOf(receiver).map((field) => {
    const value =
      given[listed.indexOf(field)] ??
      analyzeStandalone(defaultOf(receiver.table, field.name, span), [], 'a DEFAULT', context);
    checkStorable(value.type, field, span, context);
    return value;
  });
}

export function analyzeInsertion(
  query: Query,
  target: TableTarget,
  receiver: Receiver,
  context: AnalysisContext,
): Insertion {
  const listed = listedFields(target.columns, receiver);
  const filled =
    query.kind === 'values'
      ? { ...query, rows: query.rows.map((row) => withDefaults(row, listed, receiver.table)) }
      : query;
  const { plan, fields } = analyzeQuery(filled, context);
  if (target.columns && fields.length !== listed.length) {
    throw semanticError(
      `Expected ${listed.length} columns for insclause-0/${receiver.table.database}@${receiver.table.name}; select produces ${fields.length} columns.`,
      {
        span: query.span,
        explanation: `Give values for ${listNames(listed.map(({ name }) => name))}, in that order.`,
      },
    );
  }
  if (query.kind !== 'values' && fields.length === listed.length)
    context.report({ kind: 'insert', selected: fields, listed, span: query.span });
  return { plan, values: arranged(columnsOf(plan), listed, receiver, target.table.span, context) };
}
