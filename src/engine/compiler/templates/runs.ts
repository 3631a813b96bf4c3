import type { Column } from '../../plan/expression.ts';
import { NEVER } from '../emit/operand.ts';
import type { Template } from './template.ts';

export interface RunsState {
  /** Output: the first row of each run. */
  readonly starts: Int32Array;
  /** Output: the number of each row's run. */
  readonly runs: Int32Array;
}

/** A kernel that finds the runs of rows in which no column changes, and returns how many there are. */
export function runsTemplate(columns: readonly Column[]): Template {
  return (emitter) => {
    const { source } = emitter;
    source.line('const { starts, runs } = state; let count = 0;');
    source.line('for (let i = 0; i < length; i++) {');
    const changes = columns.flatMap((column) => {
      const { value, isNull } = emitter.emit(column);
      return (isNull === NEVER ? [value] : [value, isNull]).map((part) => {
        const last = source.variable(part === value ? '0' : 'false', 'kernel');
        const change = source.define(`${part} !== ${last}`);
        source.line(`${last} = ${part};`);
        return change;
      });
    });
    source.line(
      `starts[count] = i; count = (count + ((i === 0) | ${changes.join(' | ')})) | 0; runs[i] = count - 1; }`,
    );
    source.line('return count;');
  };
}
