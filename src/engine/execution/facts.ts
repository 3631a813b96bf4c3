import type { Field, HiveType } from '../types/type.ts';
import type { Value } from '../types/value.ts';

/** Values that did not fit the column that they were written to. */
export interface ConversionLoss {
  readonly kind: 'conversion-loss';
  readonly outcome: 'null' | 'cut' | 'impossible-time';
  readonly table: string;
  readonly column: Field;
  readonly from: HiveType;
  readonly count: number;
  readonly first: Value;
}

/** What operators tell of the rows that ran. `notes/` makes advice of it. */
export type ExecutionFact = ConversionLoss;
