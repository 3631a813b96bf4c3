import { isOperation } from '../../plan/conditions.ts';
import { argumentsOf, type Expression } from '../../plan/expression.ts';
import { type Emitter, NEVER } from '../emit/operand.ts';
import type { Template } from './template.ts';

/** Up to this many operations cost less than one mispredicted branch. */
const CHEAP_OPERATIONS = 16;

function costOf(expression: Expression): number {
  if (expression.kind === 'call') return Infinity;
  return argumentsOf(expression).reduce(
    (sum, each) => sum + costOf(each),
    Number(expression.kind === 'operation'),
  );
}

/** Code that gives 1 where a condition is true, and else 0. Bit operators leave no branch to mispredict. */
function emitBit(emitter: Emitter, condition: Expression): string {
  if (
    (isOperation(condition, 'and') || isOperation(condition, 'or')) &&
    costOf(condition) <= CHEAP_OPERATIONS
  ) {
    return `(${condition.args.map((term) => emitBit(emitter, term)).join(condition.operator === 'and' ? ' & ' : ' | ')})`;
  }
  const { value, isNull, isFalseIfNull } = emitter.emit(condition);
  return isNull === NEVER || isFalseIfNull ? `(${value} | 0)` : `(${value} & (${isNull} ^ 1))`;
}

/**
 * A kernel that writes the rows for which a condition is true into its state, and returns how many there are.
 * With `narrowing` it tests only the rows that its state already lists.
 */
export function selectionTemplate(condition: Expression, narrowing: boolean): Template {
  return (emitter) => {
    const { source } = emitter;
    source.line('let count = 0;');
    source.line(`for (let at = 0; at < length; at++) { const i = ${narrowing ? 'state[at]' : 'at'};`);
    source.line(`state[count] = i; count = (count + ${emitBit(emitter, condition)}) | 0; }`);
    source.line('return count;');
  };
}
