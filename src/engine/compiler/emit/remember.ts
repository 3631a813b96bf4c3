import { argumentsOf, type Column, columnsIn, type Expression, isVolatile } from '../../plan/expression.ts';
import type { Source } from '../source.ts';
import { declareResult, type Operand, valueOrNull } from './operand.ts';

// Calendar work is slow and its input repeats: a table holds few distinct days, and rows that belong together often
// share a timestamp. These keep the answers at hand.

/** Eleven years of days, none of which displaces another. */
const REMEMBERED_DAYS = 4096;

/** Code that makes a call only when the day, its one varying argument, has not been met. */
export function onceForEachDay(
  source: Source,
  call: string,
  args: readonly Expression[],
  operands: readonly Operand[],
): string {
  const varying = args.flatMap((argument, at) => (argument.kind === 'literal' ? [] : [at]));
  if (varying.length !== 1 || args[varying[0]!]!.type.kind !== 'date') return call;
  const day = operands[varying[0]!]!.value;
  const days = source.constant(new Int32Array(REMEMBERED_DAYS).fill(2 ** 31 - 1));
  const answers = source.constant(new Array(REMEMBERED_DAYS).fill(null));
  const [known, answer] = [days, answers].map((table) => `${table}[${day} & ${REMEMBERED_DAYS - 1}]`);
  return `(${known} === ${day} ? ${answer} : (${answer} = ${call}, ${known} = ${day}, ${answer}))`;
}

function hasCall(expression: Expression): boolean {
  return expression.kind === 'call' || expression.kind === 'cast' || argumentsOf(expression).some(hasCall);
}

/** The TIMESTAMP column that is all an expression depends on, if it is worth remembering its answer. */
export function soleTimestampOf(expression: Expression): Column | undefined {
  const [column, other] = columnsIn([expression]).values();
  return column?.type.kind === 'timestamp' && !other && hasCall(expression) && !isVolatile(expression)
    ? column
    : undefined;
}

/** Emits an expression so that it is computed only for a row whose `key` differs from the last row's. */
export function onceForEachRun(
  source: Source,
  { type }: Expression,
  key: Operand,
  emit: () => Operand,
): Operand {
  const result = declareResult(source, type, undefined, 'kernel');
  const last = source.variable('NaN', 'kernel');
  const current = source.define(valueOrNull(key));
  source.line(`if (${current} !== ${last}) { ${last} = ${current};`);
  const { value, isNull } = emit();
  source.line(`${result.value} = ${value}; ${result.isNull} = ${isNull}; }`);
  return result;
}
