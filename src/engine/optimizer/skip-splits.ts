import { keepsValues } from '../formats/binary/evolution.ts';
import { fileKindOf } from '../formats/registry.ts';
import { allOf, anyOf, conjunctsOf, disjunctsOf, isOperation } from '../plan/conditions.ts';
import type { Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';
import { type HiveType, isFloating, isIntegral, isNumeric } from '../types/type.ts';

const MIRRORED = { '=': '=', '<>': '<>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

/** Whether a cast never puts two values in the opposite order. One to a narrower integer wraps around. */
function keepsOrder(from: HiveType, to: HiveType): boolean {
  if (isIntegral(to)) return keepsValues(from, to);
  if (to.kind === 'decimal') return isIntegral(from) || from.kind === 'decimal';
  if (isFloating(to)) return isNumeric(from);
  return (
    (from.kind === 'date' && to.kind === 'timestamp') || (from.kind === 'varchar' && to.kind === 'string')
  );
}

/** The parts of a condition that the bounds of stored columns can rule out, each with its column on the left. */
function testableTerms(condition: Expression, stored: ReadonlySet<number>): Expression[] {
  const isStored = (value: Expression): boolean => value.kind === 'column' && stored.has(value.id);
  const isBounded = (value: Expression): boolean =>
    value.kind === 'cast'
      ? keepsOrder(value.args[0].type, value.type) && isBounded(value.args[0])
      : isStored(value);
  return conjunctsOf(condition).flatMap((term): Expression[] => {
    if (isOperation(term, 'or')) {
      const branches = disjunctsOf(term).map((branch) => testableTerms(branch, stored));
      return branches.every((terms) => terms.length > 0) ? [anyOf(branches.map(allOf))] : [];
    }
    if (term.kind !== 'operation') return [];
    const { operator } = term;
    const [first, ...rest] = term.args as [Expression, ...Expression[]];
    if (operator === 'isnull' || operator === 'isnotnull') return isStored(first) ? [term] : [];
    if (operator !== 'in' && !(operator in MIRRORED)) return [];
    if (isBounded(first) && rest.every(({ kind }) => kind === 'literal')) return [term];
    if (operator === 'in' || first.kind !== 'literal' || !isBounded(rest[0]!)) return [];
    return [{ ...term, operator: MIRRORED[operator as keyof typeof MIRRORED], args: [rest[0]!, first] }];
  });
}

function handToScan(plan: Plan): Plan {
  if (plan.kind !== 'filter' || plan.input.kind !== 'scan') return plan;
  const scan = plan.input;
  // A sample is cut from the rows before any is tested.
  if (scan.sample || !['orc', 'parquet'].includes(fileKindOf(scan.table.storage.inputFormat))) return plan;
  const stored = scan.columns.filter(({ origin }) => origin.kind === 'stored').map(({ column }) => column.id);
  const terms = testableTerms(plan.condition, new Set(stored));
  return terms.length === 0 ? plan : { ...plan, input: { ...scan, splitFilter: allOf(terms) } };
}

/**
 * Lets a scan pass over the ORC stripes and Parquet row groups whose statistics show that no row meets a condition.
 * The filter stays, for the rows of the others.
 *
 *     Filter 7 < a AND f(b)    =>  Filter 7 < a AND f(b)
 *       Scan t                       Scan t, splits that may have a > 7
 */
export function skipSplits(plan: Plan): Plan {
  return rewriteUp(plan, handToScan);
}
