import type { ColumnSet } from './columns.ts';
import { isOperation } from './conditions.ts';
import type { Expression } from './expression.ts';

/** Whether the expression is sure to be NULL when all of the columns are. */
function followsNulls(expression: Expression, columns: ColumnSet): boolean {
  const follows = (argument: Expression): boolean => followsNulls(argument, columns);
  switch (expression.kind) {
    case 'column':
      return columns.has(expression.id);
    case 'literal':
      return false;
    case 'cast':
      return follows(expression.args[0]);
    case 'call':
      return !expression.takesNulls && expression.args.some(follows);
    case 'operation':
      switch (expression.operator) {
        case '<=>':
        case 'isnull':
        case 'isnotnull':
        case 'case':
          return false;
        case 'and':
        case 'or':
        case 'coalesce':
          return expression.args.every(follows);
        case 'in':
          return follows(expression.args[0]!);
        default:
          return expression.args.some(follows);
      }
  }
}

/** Whether the condition cannot be true of a row in which all of the columns are NULL. */
export function rejectsNulls(condition: Expression, columns: ColumnSet): boolean {
  const rejects = (term: Expression): boolean => rejectsNulls(term, columns);
  if (isOperation(condition, 'and')) return condition.args.some(rejects);
  if (isOperation(condition, 'or')) return condition.args.every(rejects);
  return followsNulls(isOperation(condition, 'isnotnull') ? condition.args[0]! : condition, columns);
}
