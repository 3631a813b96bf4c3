import { isText, sameType, typeName } from '../../types/type.ts';
import { type Column, columnsIn, type Expression } from '../expression.ts';
import { columnsOf, type Plan } from '../plan.ts';
import { childrenOf, expressionsOf } from '../traverse.ts';

function check(holds: boolean, plan: Plan, fault: string): void {
  if (!holds) throw new Error(`Unsound ${plan.kind}: ${fault}`);
}

function checkReads(plan: Plan, expressions: readonly Expression[], available: readonly Column[]): void {
  for (const { id, name, type } of columnsIn(expressions).values()) {
    const source = available.find((column) => column.id === id);
    check(
      source !== undefined && sameType(source.type, type),
      plan,
      `its input has no ${name} ${typeName(type)}`,
    );
  }
}

function checkTypes(plan: Plan, given: readonly Expression[], wanted: readonly Column[]): void {
  const agree =
    given.length === wanted.length && given.every(({ type }, i) => sameType(type, wanted[i]!.type));
  check(agree, plan, 'the values do not have the types of their columns');
}

/** Throws unless every operator keeps the contract of `plan.ts`. */
export function verifyPlan(plan: Plan): void {
  childrenOf(plan).forEach(verifyPlan);
  checkReads(
    plan,
    expressionsOf(plan),
    plan.kind === 'scan' ? plan.partitionColumns : childrenOf(plan).flatMap(columnsOf),
  );
  const columns = columnsOf(plan);
  check(new Set(columns.map(({ id }) => id)).size === columns.length, plan, 'it puts out a column twice');
  if (plan.kind === 'filter')
    check(plan.condition.type.kind === 'boolean', plan, 'the condition is not BOOLEAN');
  if (plan.kind === 'project')
    checkTypes(
      plan,
      plan.assignments.map(({ expression }) => expression),
      columns,
    );
  if (plan.kind === 'values') for (const row of plan.rows) checkTypes(plan, row, columns);
  if (plan.kind === 'union') for (const input of plan.inputs) checkTypes(plan, columnsOf(input), columns);
  if (plan.kind !== 'join') return;
  check((plan.type === 'mark') === (plan.mark !== undefined), plan, 'only a mark join has a mark');
  for (const { left, right } of plan.keys) {
    checkReads(plan, [left], columnsOf(plan.left));
    checkReads(plan, [right], columnsOf(plan.right));
    check(
      left.type.kind === right.type.kind || (isText(left.type) && isText(right.type)),
      plan,
      'a key has two types',
    );
  }
}
