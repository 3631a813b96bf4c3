import type { HiveType } from '../types/type.ts';
import { argumentsOf, type Column, type Expression } from './expression.ts';
import { columnsOf, type Plan } from './plan.ts';

let lastId = 0;

export function newColumn(name: string, type: HiveType): Column {
  return { kind: 'column', id: ++lastId, name, type };
}

/** A new column to hold the expression's value. */
export function columnFor(expression: Expression, name = '_col'): Column {
  return newColumn(expression.kind === 'column' ? expression.name : name, expression.type);
}

/** Columns by id: a `Set` of ids, or a `Map` from them. */
export type ColumnSet = Pick<ReadonlySet<number>, 'has'>;

export function idsOf(plan: Plan): Set<number> {
  const ids = new Set<number>();
  for (const column of columnsOf(plan)) ids.add(column.id);
  return ids;
}

export function readsAny(expression: Expression, columns: ColumnSet): boolean {
  if (expression.kind === 'column') return columns.has(expression.id);
  return argumentsOf(expression).some((argument) => readsAny(argument, columns));
}

export function readsOnly(expression: Expression, columns: ColumnSet): boolean {
  if (expression.kind === 'column') return columns.has(expression.id);
  return argumentsOf(expression).every((argument) => readsOnly(argument, columns));
}

/** Whether it reads some of the columns, and no other. */
export function comesFrom(expression: Expression, columns: ColumnSet): boolean {
  return readsOnly(expression, columns) && readsAny(expression, columns);
}

const positionsByLayout = new WeakMap<readonly Column[], Map<number, number>>();

/** Where a column lies in batches that have `columns`. */
export function positionOf(column: Column, columns: readonly Column[]): number {
  let positions = positionsByLayout.get(columns);
  if (!positions)
    positionsByLayout.set(columns, (positions = new Map(columns.map(({ id }, at) => [id, at]))));
  const position = positions.get(column.id);
  if (position === undefined)
    throw new Error(`Column ${column.name}#${column.id} is not in the operator's input`);
  return position;
}
