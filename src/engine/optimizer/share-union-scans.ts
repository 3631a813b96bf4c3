import type { Table } from '../metastore/model.ts';
import { definitionsOf, passThrough, projected } from '../plan/build.ts';
import { columnFor } from '../plan/columns.ts';
import { allOf } from '../plan/conditions.ts';
import { type Expression, isVolatile } from '../plan/expression.ts';
import { substitute } from '../plan/identity.ts';
import { columnsOf, type Plan, type Scan, type ScanColumn, type Union } from '../plan/plan.ts';
import { costOf, MOST_INLINED_COST } from './cost.ts';
import { rewriteBySeenOrder } from './seen-order.ts';

/** An input of a union that only filters and projects a table, in terms of the table's columns. */
interface Branch {
  readonly scan: Scan;
  readonly values: readonly Expression[];
  readonly conditions: readonly Expression[];
}

function branchOf(
  plan: Plan,
  values: readonly Expression[],
  conditions: readonly Expression[],
): Branch | undefined {
  const isInlinable = (each: Expression): boolean => !isVolatile(each) && costOf(each) <= MOST_INLINED_COST;
  if (!values.every(isInlinable) || !conditions.every(isInlinable)) return undefined;
  if (plan.kind === 'scan')
    return plan.sample || plan.partitionFilter ? undefined : { scan: plan, values, conditions };
  if (plan.kind === 'filter') return branchOf(plan.input, values, [plan.condition, ...conditions]);
  if (plan.kind !== 'project') return undefined;
  const definitions = definitionsOf(plan.assignments);
  const inline = (each: Expression): Expression => substitute(each, definitions);
  return branchOf(plan.input, values.map(inline), conditions.map(inline));
}

function shared(branches: readonly Branch[], union: Union): Plan {
  const read = new Map<string, ScanColumn>();
  const sameColumns = new Map<number, Expression>();
  for (const each of branches.flatMap(({ scan }) => scan.columns)) {
    if (!read.has(each.column.name)) read.set(each.column.name, each);
    sameColumns.set(each.column.id, read.get(each.column.name)!.column);
  }
  const columns = union.columns.map((column) => columnFor(column));
  const expand: Plan = {
    kind: 'expand',
    input: { ...branches[0]!.scan, columns: [...read.values()] },
    columns,
    sets: branches.map(({ values }) => values.map((value) => substitute(value, sameColumns))),
    conditions: branches.map(({ conditions }) => substitute(allOf(conditions), sameColumns)),
  };
  return projected(expand, columns.map(passThrough));
}

function share(union: Union): Plan {
  const groups = new Map<Table | number, { first: Plan; branches: Branch[] }>();
  for (const [position, input] of union.inputs.entries()) {
    const branch = branchOf(input, columnsOf(input), []);
    const key = branch?.scan.table ?? position;
    if (!groups.has(key)) groups.set(key, { first: input, branches: [] });
    if (branch) groups.get(key)!.branches.push(branch);
  }
  if (groups.size === union.inputs.length) return union;
  const inputs = Array.from(groups.values(), ({ first, branches }) =>
    branches.length > 1 ? shared(branches, union) : first,
  );
  return { ...union, inputs };
}

/**
 * Hive runs the branches of a UNION ALL that read one table in one mapper, so their rows alternate, row by row of
 * that table. Where the order can show, one scan serves them here too.
 *
 *     Union          =>  Expand (a), (b)
 *       Project a          Scan t
 *         Scan t
 *       Project b
 *         Scan t
 */
export function shareUnionScans(plan: Plan): Plan {
  return rewriteBySeenOrder(plan, (operator, isSeen) =>
    operator.kind === 'union' && isSeen ? share(operator) : operator,
  );
}
