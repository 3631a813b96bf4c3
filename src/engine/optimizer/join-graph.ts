import { comesFrom, idsOf } from '../plan/columns.ts';
import { isOperation, matchConditions } from '../plan/conditions.ts';
import { columnsIn, type Expression, isVolatile } from '../plan/expression.ts';
import { keyOf } from '../plan/identity.ts';
import type { Join, Plan } from '../plan/plan.ts';

/** A value of one of the graph's inputs. */
export interface Member {
  readonly value: Expression;
  readonly input: number;
}

/** A run of inner joins, apart from the order in which they were written. */
export interface JoinGraph {
  readonly inputs: readonly Plan[];
  /** The members of each class must all be equal, so any two of them make a key. */
  readonly classes: readonly (readonly Member[])[];
  /** The other conditions, with the inputs that each reads. */
  readonly conditions: readonly { readonly condition: Expression; readonly inputs: readonly number[] }[];
}

/** The join at the top of a plan, looking through projections that only drop columns. */
export function joinUnder(plan: Plan): Join | undefined {
  if (plan.kind === 'join') return matchConditions(plan).some(isVolatile) ? undefined : plan;
  const onlyNarrows =
    plan.kind === 'project' &&
    plan.assignments.every(
      ({ column, expression }) => expression.kind === 'column' && expression.id === column.id,
    );
  return onlyNarrows ? joinUnder(plan.input) : undefined;
}

export function innerJoinUnder(plan: Plan): Join | undefined {
  const join = joinUnder(plan);
  return join?.type === 'inner' ? join : undefined;
}

function flatten(plan: Plan, inputs: Plan[], conditions: Expression[]): void {
  const join = innerJoinUnder(plan);
  if (!join) return void inputs.push(plan);
  flatten(join.left, inputs, conditions);
  flatten(join.right, inputs, conditions);
  conditions.push(...matchConditions(join));
}

/** Joins the classes of two values. A class has at most one member from each input. */
function equate(classes: Member[][], a: Member, b: Member): boolean {
  const classOf = (member: Member): Member[] =>
    classes.find((members) => members.some(({ value }) => keyOf(value) === keyOf(member.value))) ?? [member];
  const [first, second] = [classOf(a), classOf(b)];
  if (first === second) return true;
  if (first.some(({ input }) => second.some((other) => other.input === input))) return false;
  const others = classes.filter((members) => members !== first && members !== second);
  classes.splice(0, classes.length, ...others, [...first, ...second]);
  return true;
}

export function joinGraphOf(join: Join): JoinGraph {
  const inputs: Plan[] = [];
  const all: Expression[] = [];
  flatten(join, inputs, all);
  const ids = inputs.map(idsOf);
  const memberOf = (value: Expression): Member => ({
    value,
    input: ids.findIndex((own) => comesFrom(value, own)),
  });
  const classes: Member[][] = [];
  const others = all.filter((condition) => {
    const [a, b] = isOperation(condition, '=') ? condition.args.map(memberOf) : [];
    return !(a && b && a.input >= 0 && b.input >= 0 && equate(classes, a, b));
  });
  const conditions = others.map((condition) => ({
    condition,
    inputs: Array.from(columnsIn([condition]).keys(), (id) => ids.findIndex((own) => own.has(id))),
  }));
  return { inputs, classes, conditions };
}
