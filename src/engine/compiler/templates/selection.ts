import type { Expression } from '../../plan/expression.ts';
import { isTrue } from '../emit/operand.ts';
import type { Template } from '../row-loop.ts';

/**
 * A kernel that writes the rows for which a condition is true into its state, and returns how many there are.
 * With `narrowing` it tests only the rows that its state already lists.
 */
export function selectionTemplate(condition: Expression, narrowing: boolean): Template {
  return (emitter) => {
    const { source } = emitter;
    source.line('let count = 0;');
    source.line(`for (let at = 0; at < length; at++) { const i = ${narrowing ? 'state[at]' : 'at'};`);
    // Writing every row and counting only the good ones leaves no branch to mispredict.
    source.line(`state[count] = i; count += +${isTrue(emitter.emit(condition))}; }`);
    source.line('return count;');
  };
}
