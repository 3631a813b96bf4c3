import { exactReaders } from '../functions/operators/exact-comparison.ts';
import type { Expression } from '../plan/expression.ts';
import { isPrimitive } from '../types/type.ts';
import { folded } from './fold.ts';

/** The name of the call that reads text for a comparison with a BIGINT. */
export const EXACT_NUMBER = 'exact_number';

const COMPARISONS = new Set(['=', '<>', '<=>', '<', '<=', '>', '>=', 'between', 'case', 'in']);

/** The positions of the arguments that a function compares: the first with each of the others. */
export function comparedPositions(name: string, args: readonly Expression[]): number[] {
  if (!COMPARISONS.has(name) || args.length < 2) return [];
  return [...args.keys()].filter(
    (at) => name !== 'case' || at === 0 || (at % 2 === 1 && at < args.length - 1),
  );
}

/** A function's arguments, with text read exactly where it is compared with a BIGINT. */
export function comparedExactly(name: string, args: readonly Expression[]): readonly Expression[] {
  // IN compares a number with text as text, which loses nothing.
  if (name === 'in' && args.every(({ type }) => isPrimitive(type))) return args;
  const positions = comparedPositions(name, args);
  if (positions.length === 0) return args;
  const readers = exactReaders(positions.map((at) => args[at]!.type));
  const read = [...args];
  for (const [index, at] of positions.entries()) {
    const reader = readers[index];
    if (reader)
      read[at] = folded({
        kind: 'call',
        name: EXACT_NUMBER,
        args: [args[at]!],
        type: reader.type,
        body: reader.read,
      });
  }
  return read;
}
