import { qualifiedName } from '../metastore/model.ts';
import { typeName } from '../types/type.ts';
import { matchConditions } from '../plan/conditions.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { AggregateCall, Expand, Frame, Join, Plan, Scan, SortKey, WindowCall } from '../plan/plan.ts';
import { printExpression } from '../plan/print-expression.ts';
import type { Side } from './broadcast.ts';
import { sideNames } from './source-name.ts';

/** An operator in Hive's words. */
export interface Description {
  readonly title: string;
  readonly details: readonly (readonly [label: string, text: string])[];
}

const JOIN_NAMES: Record<Join['type'], string> = {
  inner: 'Inner Join',
  left: 'Left Outer Join',
  right: 'Right Outer Join',
  full: 'Full Outer Join',
  semi: 'Left Semi Join',
  anti: 'Left Anti Join',
  single: 'Left Outer Join, with at most one match',
  mark: 'Left Semi Join, which marks the rows that match',
};

/** Details without a text are left out. */
function described(title: string, details: Record<string, string | number | undefined> = {}): Description {
  const given = Object.entries(details).filter(([, text]) => text !== undefined && text !== '');
  return { title, details: given.map(([label, text]) => [label, String(text)]) };
}

function typed(expressions: readonly Expression[]): string {
  return expressions.map((each) => `${printExpression(each)} (type: ${typeName(each.type)})`).join(', ');
}

function names(columns: readonly Column[]): string {
  return columns.map(({ name }) => name).join(', ');
}

function expressionsIn(items: readonly Pick<SortKey, 'expression'>[]): Expression[] {
  return items.map(({ expression }) => expression);
}

export function printSortKey({ expression, descending, nullsFirst }: SortKey): string {
  const nulls = nullsFirst === descending ? ` NULLS ${nullsFirst ? 'FIRST' : 'LAST'}` : '';
  return `${printExpression(expression)}${descending ? ' DESC' : ''}${nulls}`;
}

export function printCall({
  name,
  args,
  distinct,
}: Pick<AggregateCall, 'name' | 'args' | 'distinct'>): string {
  return `${name}(${distinct ? 'DISTINCT ' : ''}${args.map(printExpression).join(', ')})`;
}

function printBound(offset: number): string {
  if (offset === 0) return 'CURRENT ROW';
  return `${Number.isFinite(offset) ? Math.abs(offset) : 'UNBOUNDED'} ${offset < 0 ? 'PRECEDING' : 'FOLLOWING'}`;
}

function printFrame({ unit, start, end }: Frame): string {
  return `${unit.toUpperCase()} BETWEEN ${printBound(start)} AND ${printBound(end)}`;
}

function printWindowCall(call: WindowCall): string {
  const usesFrame = 'fold' in call.bound || call.bound.usesFrame;
  return usesFrame ? `${printCall(call)} ${printFrame(call.frame)}` : printCall(call);
}

function describeScan({ table, alias, columns, partitionFilter, splitFilter, sample }: Scan): Description {
  return described('TableScan', {
    alias,
    table: qualifiedName(table),
    columns: names(columns.map(({ column }) => column)),
    'partition filter': partitionFilter && printExpression(partitionFilter),
    'statistics filter': splitFilter && printExpression(splitFilter),
    sample: sample && `${sample.amount} ${sample.unit}`,
  });
}

export function describeJoin(join: Join, broadcast: Side | undefined): Description {
  const conditions = matchConditions(join).map(printExpression);
  return described(broadcast ? 'Map Join Operator' : 'Merge Join Operator', {
    'condition map': join.type === 'inner' && conditions.length === 0 ? 'Cross Join' : JOIN_NAMES[join.type],
    keys: conditions.slice(0, join.keys.length).join(', '),
    'residual filter predicates': conditions.slice(join.keys.length).join(' and '),
    'held in memory': broadcast && `${sideNames(join)[broadcast]}, the ${broadcast} side`,
  });
}

function describeExpand({ sets, conditions }: Expand): Description {
  if (!conditions) return described('Grouping Sets Operator', { 'copies of each row': sets.length });
  const details = sets.map(
    (set, i) => [`branch ${i + 1}`, `${typed(set)} where ${printExpression(conditions[i]!)}`] as const,
  );
  return { title: 'Union Operator', details };
}

export function describeOperator(plan: Exclude<Plan, Join>): Description {
  switch (plan.kind) {
    case 'scan':
      return describeScan(plan);
    case 'values':
      return described('Values', { columns: names(plan.columns), 'number of rows': plan.rows.length });
    case 'filter':
      return described('Filter Operator', { predicate: printExpression(plan.condition) });
    case 'project':
      return described('Select Operator', {
        expressions: typed(expressionsIn(plan.assignments)),
        input: plan.sharedAs === undefined ? '' : 'computed once for all its uses',
        outputColumnNames: names(plan.assignments.map(({ column }) => column)),
      });
    case 'aggregate':
      return described('Group By Operator', {
        aggregations: plan.aggregates.map(printCall).join(', '),
        keys: typed(expressionsIn(plan.keys)),
        // Hive's `hash` mode is a mapper's first pass, and Skep makes none.
        mode: 'complete',
        outputColumnNames: names([...plan.keys, ...plan.aggregates].map(({ column }) => column)),
      });
    case 'expand':
      return describeExpand(plan);
    case 'window':
      return described('PTF Operator', {
        'partition by': plan.partitionBy.map(printExpression).join(', '),
        'order by': plan.orderBy.map(printSortKey).join(', '),
        'window functions': plan.calls.map(printWindowCall).join(', '),
      });
    case 'generate':
      return described('UDTF Operator', {
        function: printCall({ ...plan, distinct: false }),
        'outer lateral view': plan.outer ? 'true' : undefined,
        outputColumnNames: names(plan.columns),
      });
    case 'sort':
      return described('Sort Operator', {
        keys: plan.keys.map(printSortKey).join(', '),
        scope: 'all rows',
        'top n': plan.limit,
      });
    case 'shuffle':
      // DISTRIBUTE BY alone sorts nothing.
      if (plan.sortBy.length === 0) return described('Forward');
      return described('Sort Operator', {
        keys: plan.sortBy.map(printSortKey).join(', '),
        scope: 'within each reducer',
      });
    case 'limit':
      return described('Limit', { 'Number of rows': plan.count, 'Offset of rows': plan.offset || undefined });
    case 'union':
      return described('Union');
    case 'transform':
      return described('Transform Operator', {
        command: plan.command,
        expressions: typed(plan.args),
        outputColumnNames: names(plan.columns),
      });
  }
}

export function describeReduceOutput(
  partitionBy: readonly Expression[],
  sortBy: readonly SortKey[] = [],
): Description {
  return described('Reduce Output Operator', {
    'key expressions': typed(expressionsIn(sortBy)),
    'sort order': sortBy.map(({ descending }) => (descending ? '-' : '+')).join(''),
    'Map-reduce partition columns': typed(partitionBy),
  });
}

/** What a stage hands to the reducers that run this operator, or nothing if it runs wherever its input does. */
export function describeShuffle(plan: Plan): Description | undefined {
  // The key order of a GROUP BY comes from the reducer that made the groups.
  if ('implied' in plan && plan.implied) return undefined;
  switch (plan.kind) {
    case 'aggregate':
      return describeReduceOutput(expressionsIn(plan.keys));
    case 'window':
      return describeReduceOutput(plan.partitionBy, plan.orderBy);
    case 'shuffle':
      return describeReduceOutput(plan.distributeBy, plan.sortBy);
    case 'sort':
      return describeReduceOutput([], plan.keys);
    default:
      return undefined;
  }
}
