import { definitionsOf, filtered } from '../plan/build.ts';
import { idsOf, readsOnly } from '../plan/columns.ts';
import { conjunctsOf } from '../plan/conditions.ts';
import { type Expression, isVolatile } from '../plan/expression.ts';
import { substitute } from '../plan/identity.ts';
import {
  type Aggregate,
  type Assignment,
  columnsOf,
  type Plan,
  type Project,
  type Union,
} from '../plan/plan.ts';
import { mapChildren } from '../plan/traverse.ts';
import { costOf, MOST_INLINED_COST } from './cost.ts';
import { pushIntoJoin } from './push-into-join.ts';

/** A condition as it applies to an operator's input, or nothing if it must stay above the operator. */
type Passage = (condition: Expression) => Expression | undefined;

function pushThrough(plan: Plan, conditions: readonly Expression[], pass: Passage): Plan {
  const below: Expression[] = [];
  const above: Expression[] = [];
  for (const condition of conditions) {
    const passed = pass(condition);
    if (passed) below.push(...conjunctsOf(passed));
    else above.push(condition);
  }
  return filtered(
    mapChildren(plan, (input) => push(input, below)),
    above,
  );
}

function pushThroughAssignments(
  plan: Project | Aggregate,
  assignments: readonly Assignment[],
  conditions: readonly Expression[],
): Plan {
  const definitions = definitionsOf(assignments);
  return pushThrough(plan, conditions, (condition) => {
    if (definitions.size === 0 || !readsOnly(condition, definitions)) return undefined;
    const inlined = substitute(condition, definitions);
    return isVolatile(inlined) || costOf(inlined) > costOf(condition) + MOST_INLINED_COST
      ? undefined
      : inlined;
  });
}

function pushIntoUnion(union: Union, conditions: readonly Expression[]): Plan {
  const inputs = union.inputs.map((input) => {
    const own = new Map(columnsOf(input).map((column, i) => [union.columns[i]!.id, column]));
    return push(
      input,
      conditions.map((condition) => substitute(condition, own)),
    );
  });
  return { ...union, inputs };
}

/** The plan with the conditions applied as early as they can be. None of them is volatile. */
function push(plan: Plan, conditions: readonly Expression[]): Plan {
  if (conditions.length === 0 && plan.kind !== 'filter' && plan.kind !== 'join')
    return mapChildren(plan, pushFilters);
  const reading =
    (ids: ReadonlySet<number>): Passage =>
    (condition) =>
      readsOnly(condition, ids) ? condition : undefined;
  switch (plan.kind) {
    case 'filter': {
      const terms = conjunctsOf(plan.condition);
      return filtered(
        push(plan.input, [...terms.filter((term) => !isVolatile(term)), ...conditions]),
        terms.filter(isVolatile),
      );
    }
    case 'join':
      return pushIntoJoin(plan, conditions, push);
    case 'project':
      return pushThroughAssignments(plan, plan.assignments, conditions);
    case 'aggregate':
      return pushThroughAssignments(plan, plan.keys, conditions);
    case 'union':
      return pushIntoUnion(plan, conditions);
    case 'window':
      return pushThrough(
        plan,
        conditions,
        reading(new Set(plan.partitionBy.flatMap((key) => (key.kind === 'column' ? [key.id] : [])))),
      );
    case 'generate':
    case 'shuffle':
    case 'sort':
      return pushThrough(plan, conditions, reading(idsOf(plan.input)));
    default:
      return pushThrough(plan, conditions, () => undefined);
  }
}

/**
 * Applies each term of a condition as early as it can be, so that less flows through the plan.
 *
 *     Filter t.a > 0         =>  Join on t.k = u.k
 *       Join on t.k = u.k          Filter t.a > 0
 *         Scan t                     Scan t
 *         Scan u                   Scan u
 */
export function pushFilters(plan: Plan): Plan {
  return push(plan, []);
}
