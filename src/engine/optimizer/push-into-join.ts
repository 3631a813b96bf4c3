import { filtered, joined, passThrough, projected } from '../plan/build.ts';
import { type ColumnSet, idsOf, readsOnly } from '../plan/columns.ts';
import { FALSE, isOperation, matchConditions, TRUE } from '../plan/conditions.ts';
import { type Expression, isVolatile } from '../plan/expression.ts';
import { distinctExpressions } from '../plan/identity.ts';
import { rejectsNulls } from '../plan/nulls.ts';
import { columnsOf, type Join, type Plan } from '../plan/plan.ts';
import { impliedByDisjunction, impliedByEqualities } from './implied-conditions.ts';

type Push = (plan: Plan, conditions: readonly Expression[]) => Plan;

/** A join's type, made less outer (FULL to LEFT, LEFT to INNER) where a later condition drops its NULL padding. */
function narrowedType(
  { type }: Join,
  conditions: readonly Expression[],
  left: ColumnSet,
  right: ColumnSet,
): Join['type'] {
  if (type !== 'left' && type !== 'right' && type !== 'full') return type;
  const keepsLeft = type !== 'right' && !conditions.some((condition) => rejectsNulls(condition, right));
  const keepsRight = type !== 'left' && !conditions.some((condition) => rejectsNulls(condition, left));
  return keepsLeft ? (keepsRight ? 'full' : 'left') : keepsRight ? 'right' : 'inner';
}

/** Turns a mark join whose mark must be true into a semi join, or if it must be false, into an anti join. */
function pushIntoTest(join: Join, conditions: readonly Expression[], push: Push): Plan | undefined {
  const { mark } = join;
  const isMark = (expression: Expression): boolean =>
    expression.kind === 'column' && expression.id === mark?.id;
  const test = conditions.find((each) => isMark(isOperation(each, 'not') ? each.args[0]! : each));
  if (!mark || !test) return undefined;
  const filtering: Join = { ...join, type: isMark(test) ? 'semi' : 'anti', mark: undefined };
  const known = { column: mark, expression: isMark(test) ? TRUE : FALSE };
  const plan = projected(filtering, [...columnsOf(filtering).map(passThrough), known]);
  return push(
    plan,
    conditions.filter((condition) => condition !== test),
  );
}

/** Takes the conditions out of a run of inner joins, so that an equality in one can serve another. */
function withoutConditions(plan: Plan, taken: Expression[]): Plan {
  if (plan.kind !== 'join' || plan.type !== 'inner') return plan;
  const own = matchConditions(plan);
  if (own.some(isVolatile)) return plan;
  const [left, right] = [withoutConditions(plan.left, taken), withoutConditions(plan.right, taken)];
  taken.push(...own);
  return joined('inner', left, right, []);
}

/** Removes from the list the conditions on these columns alone, and gives them with what the rest imply for them. */
function takeFor(columns: ColumnSet, conditions: Expression[]): Expression[] {
  const fits = (condition: Expression): boolean => readsOnly(condition, columns) && !isVolatile(condition);
  const taken = conditions.filter(fits);
  const rest = conditions.filter((condition) => !fits(condition));
  conditions.splice(0, conditions.length, ...rest);
  return [...taken, ...rest.flatMap((condition) => impliedByDisjunction(condition, columns))];
}

function pushIntoInnerJoin(join: Join, conditions: readonly Expression[], push: Push): Plan {
  const all: Expression[] = [];
  const [left, right] = [withoutConditions(join.left, all), withoutConditions(join.right, all)];
  all.push(...matchConditions(join), ...conditions);
  all.push(...impliedByEqualities(all, all));
  const [toLeft, toRight] = [takeFor(idsOf(left), all), takeFor(idsOf(right), all)];
  return joined(
    'inner',
    push(left, distinctExpressions(toLeft)),
    push(right, distinctExpressions(toRight)),
    all,
  );
}

/**
 * A later condition can move into a side whose rows are all kept, and one of the join's own into a side whose rows
 * are not.
 *
 *     Filter u.b > 0              =>  Join on t.k = u.k
 *       Left join on t.k = u.k          Scan t
 *         Scan t                        Filter u.b > 0
 *         Scan u                          Scan u
 */
export function pushIntoJoin(join: Join, conditions: readonly Expression[], push: Push): Plan {
  const test = pushIntoTest(join, conditions, push);
  if (test) return test;
  const ids = { left: idsOf(join.left), right: idsOf(join.right) };
  const type = narrowedType(join, conditions, ids.left, ids.right);
  if (type === 'inner') return pushIntoInnerJoin(join, conditions, push);
  const [own, later] = [matchConditions(join), [...conditions]];
  const pushed = { left: [] as Expression[], right: [] as Expression[] };
  if (type !== 'full') {
    const [kept, other] = type === 'right' ? (['right', 'left'] as const) : (['left', 'right'] as const);
    pushed[kept] = takeFor(ids[kept], later);
    const implied = impliedByEqualities([...pushed[kept], ...own], own).filter((each) =>
      readsOnly(each, ids[other]),
    );
    if (type === 'semi') pushed.left.push(...takeFor(ids.left, own));
    pushed[other] = [...takeFor(ids[other], own), ...implied];
  }
  return filtered(
    joined(type, push(join.left, pushed.left), push(join.right, pushed.right), own, join.mark),
    later,
  );
}
