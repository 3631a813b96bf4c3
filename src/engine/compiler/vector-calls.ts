import { asUtf8 } from '../columns/as-utf8.ts';
import type { Batch } from '../columns/batch.ts';
import type { Vector } from '../columns/vector.ts';
import type { VectorBody } from '../functions/definition.ts';
import { argumentsOf, type Column, columnsIn, type Expression } from '../plan/expression.ts';
import { positionOf } from '../plan/columns.ts';
import { isText } from '../types/type.ts';
import { withoutFreeCasts } from './emit/cast.ts';

/** Whether an expression may be computed for rows that a CASE or an AND would have skipped: it is cheap and cannot fail. */
function isHarmless(expression: Expression): boolean {
  const isQuick = expression.kind !== 'call' || expression.onVector || expression.onBytes;
  return Boolean(isQuick) && argumentsOf(expression).every(isHarmless);
}

function vectorBodyOf(expression: Expression): VectorBody | undefined {
  if (expression.kind !== 'call' || !expression.onVector) return undefined;
  return isText(expression.args[0]!.type) && expression.args.every(isHarmless)
    ? expression.onVector
    : undefined;
}

/** The largest parts of an expression that can be computed for a whole vector of UTF-8 at once. */
export function findVectorCalls(expression: Expression): Expression[] {
  return vectorBodyOf(expression) ? [expression] : argumentsOf(expression).flatMap(findVectorCalls);
}

/** Whether a batch has any of an expression's columns as UTF-8, in which case its vector calls are used. */
export function utf8TestFor(expression: Expression, columns: readonly Column[]): (batch: Batch) => boolean {
  const positions = Array.from(columnsIn([expression]).values(), (column) => positionOf(column, columns));
  return (batch) => positions.some((position) => batch.formOf(position) === 'utf8');
}

/**
 * Computes an expression that is a vector call; undefined for any other. The function gives nothing for a batch that
 * is better computed row by row. `compile` is for the arguments.
 */
export function compileVectorCall(
  call: Expression,
  columns: readonly Column[],
  compile: (argument: Expression) => (batch: Batch) => Vector,
): ((batch: Batch) => Vector | undefined) | undefined {
  const body = vectorBodyOf(call);
  if (!body) return undefined;
  const args = argumentsOf(call).map(withoutFreeCasts);
  const isUtf8 = utf8TestFor(args[0]!, columns);
  const evaluators: ((batch: Batch) => Vector)[] = [];
  return (batch) => {
    const argument = (index: number): Vector => (evaluators[index] ??= compile(args[index]!))(batch);
    return isUtf8(batch) ? body(asUtf8(argument(0)), argument) : undefined;
  };
}
