import { columnFor, comesFrom, idsOf } from './columns.ts';
import { allOf, asJoinKey } from './conditions.ts';
import { type Column, type Expression } from './expression.ts';
import type { Aggregate, Assignment, Join, JoinKey, Plan, Project, SortKey } from './plan.ts';

export function filtered(input: Plan, conditions: readonly Expression[]): Plan {
  return conditions.length === 0 ? input : { kind: 'filter', input, condition: allOf(conditions) };
}

export function passThrough(column: Column): Assignment {
  return { column, expression: column };
}

export function assign(expression: Expression, name?: string): Assignment {
  return { column: columnFor(expression, name), expression };
}

/** What each assigned column stands for, by id. */
export function definitionsOf(assignments: readonly Assignment[]): Map<number, Expression> {
  const definitions = new Map<number, Expression>();
  for (const { column, expression } of assignments) definitions.set(column.id, expression);
  return definitions;
}

export function projected(input: Plan, assignments: readonly Assignment[]): Project {
  return { kind: 'project', input, assignments };
}

/** One row for each combination of the values, in new columns. */
export function distinctValues(input: Plan, values: readonly Expression[]): Aggregate {
  return { kind: 'aggregate', input, keys: values.map((value) => assign(value)), aggregates: [] };
}

export function ascending(expression: Expression): SortKey {
  return { expression, descending: false, nullsFirst: true };
}

/** A join on all the conditions, in which every equality between the two sides is a hash key. */
export function joined(
  type: Join['type'],
  left: Plan,
  right: Plan,
  conditions: readonly Expression[],
  mark?: Column,
): Join {
  const keys: JoinKey[] = [];
  const rest: Expression[] = [];
  if (conditions.length > 0) {
    const [leftIds, rightIds] = [idsOf(left), idsOf(right)];
    for (const condition of conditions) {
      const key = asJoinKey(
        condition,
        (side) => comesFrom(side, leftIds),
        (side) => comesFrom(side, rightIds),
      );
      if (key) keys.push(key);
      else rest.push(condition);
    }
  }
  return {
    kind: 'join',
    type,
    left,
    right,
    keys,
    condition: rest.length > 0 ? allOf(rest) : undefined,
    mark,
  };
}
