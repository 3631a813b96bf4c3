import { passThrough, projected } from '../plan/build.ts';
import { type ColumnSet, idsOf } from '../plan/columns.ts';
import { type Column, columnsIn } from '../plan/expression.ts';
import { columnsOf, type Plan, type Union } from '../plan/plan.ts';
import { expressionsOf, mapChildren } from '../plan/traverse.ts';

function pruneUnion(union: Union, wanted: ColumnSet): Plan {
  const isWanted = (_: Column, position: number): boolean => wanted.has(union.columns[position]!.id);
  const inputs = union.inputs.map((input) => {
    const columns = columnsOf(input).filter(isWanted);
    return exactly(input, columns);
  });
  return { ...union, inputs, columns: union.columns.filter(isWanted) };
}

/** The operator without the output columns that nothing uses. */
function withoutUnwanted(plan: Plan, wanted: ColumnSet): Plan {
  const isWanted = ({ column }: { readonly column: Column }): boolean => wanted.has(column.id);
  switch (plan.kind) {
    case 'scan':
      return { ...plan, columns: plan.columns.filter(isWanted) };
    case 'project':
      return { ...plan, assignments: plan.assignments.filter(isWanted) };
    case 'aggregate':
      return { ...plan, aggregates: plan.aggregates.filter(isWanted) };
    case 'window':
      return plan.calls.some(isWanted)
        ? { ...plan, calls: plan.calls.filter(isWanted) }
        : withoutUnwanted(plan.input, wanted);
    case 'join':
      return plan.mark && !wanted.has(plan.mark.id) ? withoutUnwanted(plan.left, wanted) : plan;
    default:
      return plan;
  }
}

/** The operators that hold their input in memory, or copy it. */
const HOLDS_ROWS = new Set<Plan['kind']>(['join', 'sort', 'shuffle', 'window', 'generate', 'expand']);

/** The plan with fewer columns, among which are all the `wanted` ones. */
function prune(written: Plan, wanted: ColumnSet): Plan {
  const plan = withoutUnwanted(written, wanted);
  if (plan.kind === 'union') return pruneUnion(plan, wanted);
  if (plan.kind === 'scan' || plan.kind === 'values') return plan;
  const read = columnsIn(expressionsOf(plan));
  const replacesColumns = plan.kind === 'project' || plan.kind === 'aggregate' || plan.kind === 'transform';
  const needed: ColumnSet = replacesColumns ? read : { has: (id) => read.has(id) || wanted.has(id) };
  return mapChildren(plan, (child) => {
    const input = prune(child, needed);
    if (!HOLDS_ROWS.has(plan.kind)) return input;
    const columns = columnsOf(input);
    const kept = columns.filter(({ id }) => needed.has(id));
    return kept.length === columns.length ? input : projected(input, kept.map(passThrough));
  });
}

function exactly(plan: Plan, columns: readonly Column[]): Plan {
  const pruned = prune(plan, new Set(columns.map(({ id }) => id)));
  return columnsOf(pruned).length === columns.length ? pruned : projected(pruned, columns.map(passThrough));
}

/**
 * Reads and computes only the columns that something uses.
 *
 *     Project a                =>  Project a
 *       Project a, upper(b)          Project a
 *         Scan t (a, b, c)             Scan t (a)
 */
export function pruneColumns(plan: Plan): Plan {
  return prune(plan, idsOf(plan));
}
