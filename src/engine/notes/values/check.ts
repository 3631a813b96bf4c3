import type { Batch } from '../../columns/batch.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Sign } from '../../types/signs.ts';
import { BOOLEAN } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Note } from '../note.ts';

/** The rows that a check found. */
export interface Hits {
  readonly count: number;
  /** False if a LIMIT left rows unread, so that there may be more. */
  readonly complete: boolean;
  /** For each of the first few, the values of the check's `shown`. */
  readonly examples: readonly (readonly Value[])[];
}

type BatchSign = (batch: Batch, columns: readonly Column[]) => boolean;

/** Something to look for in the rows that go into an operator. */
export interface Check {
  /** True for the rows to count. */
  readonly condition: Expression;
  /** What must show before rows are looked at: a counter that moves, or something in a batch. Without it, all are. */
  readonly sign?: Sign | BatchSign;
  /** Beside a counter, for values on which kernels do not move it. */
  readonly wideSign?: BatchSign;
  readonly shown: readonly Expression[];
  readonly note: (hits: Hits) => Note | undefined;
}

/** A condition written in TypeScript. It is NULL if an argument is. */
export function holds(
  name: string,
  args: readonly Expression[],
  body: (...values: never[]) => boolean,
): Expression {
  return { kind: 'call', name, args, type: BOOLEAN, body };
}
