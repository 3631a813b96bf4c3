import { matchConditions } from '../conditions.ts';
import { printCall, printSortKey } from '../../explain/describe.ts';
import type { Assignment, Plan } from '../plan.ts';
import { printExpression } from '../print-expression.ts';
import { childrenOf } from '../traverse.ts';

function printAssignment({ column, expression }: Assignment): string {
  const value = printExpression(expression);
  return value === column.name || column.name.startsWith('_') ? value : `${value} as ${column.name}`;
}

function partsOf(plan: Plan): (string | false | undefined)[] {
  switch (plan.kind) {
    case 'scan':
      return [
        `${plan.alias} [${plan.columns.map(({ column }) => column.name).join(', ')}]`,
        plan.partitionFilter && `partitions ${printExpression(plan.partitionFilter)}`,
      ];
    case 'values':
      return [`${plan.rows.length} rows`];
    case 'filter':
      return [printExpression(plan.condition)];
    case 'project':
      return [plan.assignments.map(printAssignment).join(', '), plan.sharedAs !== undefined && 'shared'];
    case 'join':
      return [
        plan.type,
        ...matchConditions(plan).map(
          (each, i) => `${i < plan.keys.length ? 'key' : 'if'} ${printExpression(each)}`,
        ),
        plan.build === 'left' && 'holding left',
      ];
    case 'aggregate':
      return [`by [${plan.keys.map(printAssignment).join(', ')}]`, plan.aggregates.map(printCall).join(', ')];
    case 'window':
      return [
        `by [${plan.partitionBy.map(printExpression).join(', ')}]`,
        plan.calls.map(printCall).join(', '),
      ];
    case 'sort':
      return [
        plan.keys.map(printSortKey).join(', '),
        plan.implied && 'implied',
        plan.limit !== undefined && `top ${plan.limit}`,
      ];
    case 'limit':
      return [String(plan.count)];
    default:
      return [];
  }
}

/** One line for each operator, with its inputs indented below it. */
export function printPlan(plan: Plan, indent = ''): string {
  const line = indent + [plan.kind, ...partsOf(plan)].filter(Boolean).join(' ');
  return [line, ...childrenOf(plan).map((input) => printPlan(input, `${indent}  `))].join('\n');
}
