import { newColumn } from '../plan/columns.ts';
import type { ValuesQuery } from '../syntax/tree/query.ts';
import { commonType } from '../types/coercion.ts';
import { type HiveType, isPrimitive, STRING, typeName, VOID } from '../types/type.ts';
import type { Analysis } from './analysis.ts';
import { analyzeExpression } from './expression.ts';
import { castTo } from './fold.ts';
import { isNegativeNumber, negativeNumber } from './literals.ts';
import type { QueryPlan } from './query-plan.ts';
import { Scope } from './scope.ts';

/** The type of a VALUES column that holds both types. Any two primitive types can share one, as STRING. */
function sharedType(a: HiveType, b: HiveType): HiveType | undefined {
  return commonType(a, b) ?? (isPrimitive(a) && isPrimitive(b) ? STRING : undefined);
}

export function analyzeValues(query: ValuesQuery, analysis: Analysis): QueryPlan {
  const clause = { analysis, name: 'VALUES', scope: new Scope() };
  const types = query.rows[0]!.map((): HiveType => VOID);
  const rows = query.rows.map((cells, row) => {
    if (cells.length !== types.length) {
      throw analysis.error('The rows of VALUES differ in length', {
        span: { start: cells[0]!.span.start, end: cells.at(-1)!.span.end },
        explanation: `Row ${row + 1} has ${cells.length} values, and the first has ${types.length}.`,
      });
    }
    return cells.map((cell, i) => {
      const value = isNegativeNumber(cell)
        ? negativeNumber(cell.args[0], analysis)
        : analyzeExpression(cell, clause);
      const type = sharedType(types[i]!, value.type);
      if (!type) {
        throw analysis.error(`Argument type mismatch '${analysis.textOf(cell.span)}'`, {
          code: 10016,
          span: cell.span,
          explanation: `This is ${typeName(value.type)}, and the values above it are ${typeName(types[i]!)}.`,
        });
      }
      types[i] = type;
      return value;
    });
  });
  const columns = types.map((type, i) => newColumn(`col${i + 1}`, type));
  return {
    plan: {
      kind: 'values',
      columns,
      rows: rows.map((row) => row.map((value, i) => castTo(value, types[i]!))),
    },
    outputs: columns.map(({ name }) => ({ name })),
  };
}
