import type { Expression } from '../plan/expression.ts';
import type { CallNode } from '../syntax/tree/query.ts';
import { type HiveType, isIntegral } from '../types/type.ts';
import type { Analysis } from './analysis.ts';
import { castTo } from './fold.ts';

const BY_SIZE = new Set(['<', '<=', '>', '>=']);
const BY_EQUALITY = new Set(['=', '<>', '<=>']);

function typeToReadIn(text: string, column: HiveType): HiveType | undefined {
  if (column.kind === 'char') return { kind: 'char', length: Math.max(column.length, text.length) };
  return column.kind === 'float' || (isIntegral(column) && /^[-+]?\d+$/.test(text)) ? column : undefined;
}

/** Converts a quoted constant to the type of the column that it is compared with, if it fits, as Hive does. */
function fitted(operand: Expression, other: Expression): Expression {
  if (
    operand.kind !== 'literal' ||
    operand.type.kind !== 'string' ||
    operand.value === null ||
    other.kind !== 'column'
  )
    return operand;
  const type = typeToReadIn(operand.value as string, other.type);
  const read = type && castTo(operand, type);
  return read?.kind === 'literal' && read.value !== null ? read : operand;
}

/** Hive would compare a BIGINT with a STRING or a DOUBLE as a DOUBLE, which loses digits, so strict mode refuses. */
function checkTypeSafety(operands: readonly Expression[], { span }: CallNode, analysis: Analysis): void {
  if (!operands.some(({ type }) => type.kind === 'bigint')) return;
  const other = operands.find(({ type }) => type.kind === 'string' || type.kind === 'double');
  const isStrict = analysis.context.setting('hive.mapred.mode')?.toLowerCase() === 'strict';
  if (!other || !(isStrict || analysis.isOn('hive.strict.checks.type.safety'))) return;
  throw analysis.error('Unsafe compares between different types are disabled for safety reasons.', {
    code: 10014,
    span,
    explanation: `This compares a BIGINT with a ${other.type.kind.toUpperCase()}. CAST one of them.`,
  });
}

/** The arguments of a call, readied if it is a comparison. */
export function comparedOperands(
  node: CallNode,
  args: readonly Expression[],
  analysis: Analysis,
): readonly Expression[] {
  const operator = node.name.text;
  if (node.args.length !== 2 || args.length !== 2 || !(BY_SIZE.has(operator) || BY_EQUALITY.has(operator)))
    return args;
  const operands = args.map((operand, i) => fitted(operand, args[1 - i]!));
  checkTypeSafety(operands, node, analysis);
  if (BY_SIZE.has(operator)) {
    for (const [i, operand] of args.entries())
      analysis.recordOrdering(operand, node.args[i]!.span, [args[1 - i]!]);
  }
  return operands;
}
