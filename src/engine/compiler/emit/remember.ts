import type { Call, Cast } from '../../plan/expression.ts';
import type { Source } from '../source.ts';
import type { Operand } from './operand.ts';

/** Eleven years of days, none of which displaces another. */
const REMEMBERED_DAYS = 4096;

/**
 * Calendar work is slow and its input repeats: a table holds few distinct days, and rows that belong together often
 * share a timestamp. Gives code that makes a call of one such argument only when its answer is not at hand.
 */
export function remembering(
  source: Source,
  code: string,
  call: Call | Cast,
  operands: readonly Operand[],
): string {
  const varying = call.args.flatMap((argument, at) => (argument.kind === 'literal' ? [] : [at]));
  if (varying.length !== 1 || (call.kind === 'call' && (call.volatile || call.takesNulls))) return code;
  const { kind } = call.args[varying[0]!]!.type;
  const { value } = operands[varying[0]!]!;
  if (kind === 'date') {
    const days = source.constant(new Int32Array(REMEMBERED_DAYS).fill(2 ** 31 - 1));
    const answers = source.constant(new Array(REMEMBERED_DAYS).fill(null));
    const slot = `${value} & ${REMEMBERED_DAYS - 1}`;
    return `(${days}[${slot}] === ${value} ? ${answers}[${slot}] : (${answers}[${slot}] = ${code}, ${days}[${slot}] = ${value}, ${answers}[${slot}]))`;
  }
  if (kind !== 'timestamp') return code;
  const [last, answer] = [source.freshName(), source.freshName()];
  source.prepare(`let ${last} = NaN, ${answer} = null;`);
  return `(${last} === ${value} ? ${answer} : (${last} = ${value}, ${answer} = ${code}))`;
}
