import { type ByteSplitter, byteSplitterFor } from '../functions/regex/byte-splitter.ts';
import type { Call, Expression } from './expression.ts';

/** A call of `split` whose pieces can be found in bytes, with no array made. */
export interface SimpleSplit {
  readonly call: Call;
  readonly splitter: ByteSplitter;
}

export function simpleSplitOf(expression: Expression | undefined): SimpleSplit | undefined {
  if (expression?.kind !== 'call' || expression.name !== 'split') return undefined;
  const pattern = expression.args[1]!;
  const splitter =
    pattern.kind === 'literal' && typeof pattern.value === 'string' && byteSplitterFor(pattern.value);
  return splitter ? { call: expression, splitter } : undefined;
}
