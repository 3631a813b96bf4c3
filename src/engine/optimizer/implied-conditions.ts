import { type ColumnSet, comesFrom } from '../plan/columns.ts';
import { allOf, anyOf, conjunctsOf, disjunctsOf, isOperation } from '../plan/conditions.ts';
import { type Expression, isVolatile } from '../plan/expression.ts';
import { keyOf } from '../plan/identity.ts';

/** What an OR over several tables demands of these columns alone, if each of its branches demands something. */
export function impliedByDisjunction(condition: Expression, columns: ColumnSet): Expression[] {
  if (!isOperation(condition, 'or') || isVolatile(condition)) return [];
  const branches = disjunctsOf(condition).map((branch) =>
    conjunctsOf(branch).flatMap((term) =>
      comesFrom(term, columns) ? [term] : impliedByDisjunction(term, columns),
    ),
  );
  return branches.every((terms) => terms.length > 0) ? [anyOf(branches.map(allOf))] : [];
}

const CARRIED_OVER = new Set(['=', '<>', '<', '<=', '>', '>=', 'in']);

/** From `a = b` among `equalities` and `a < 5` among `tests`, gives `b < 5`, and so on along a chain. */
export function impliedByEqualities(
  tests: readonly Expression[],
  equalities: readonly Expression[],
): Expression[] {
  const equals = new Map<string, Expression[]>();
  for (const equality of equalities) {
    if (!isOperation(equality, '=') || isVolatile(equality)) continue;
    const [a, b] = equality.args as [Expression, Expression];
    if (a.kind === 'literal' || b.kind === 'literal') continue;
    equals.set(keyOf(a), [...(equals.get(keyOf(a)) ?? []), b]);
    equals.set(keyOf(b), [...(equals.get(keyOf(b)) ?? []), a]);
  }
  if (equals.size === 0) return [];
  const known = new Map(tests.map((test) => [keyOf(test), test]));
  const given = known.size;
  // The loop also reaches the entries that it adds.
  for (const test of known.values()) {
    if (test.kind !== 'operation' || !CARRIED_OVER.has(test.operator)) continue;
    const [value, ...constants] = test.args;
    if (!constants.every(({ kind }) => kind === 'literal')) continue;
    for (const equal of equals.get(keyOf(value!)) ?? []) {
      const implied = { ...test, args: [equal, ...constants] };
      if (!known.has(keyOf(implied))) known.set(keyOf(implied), implied);
    }
  }
  return [...known.values()].slice(given);
}
