import type { NumberChange } from '../types/changed-number.ts';
import type { Field, HiveType } from '../types/type.ts';
import type { Value } from '../types/value.ts';

/** Values that did not fit the column that they were written to. */
export interface ConversionLoss {
  readonly kind: 'conversion-loss';
  readonly outcome: 'null' | 'cut' | 'impossible-time' | NumberChange['outcome'];
  readonly table: string;
  readonly column: Field;
  readonly from: HiveType;
  readonly count: number;
  readonly first: Value;
}

/** Values with a character that the text file which they were written to cannot give back. */
export interface UnreadableText {
  readonly kind: 'unreadable-text';
  /** A table's name, or a folder's path. */
  readonly target: string;
  readonly column: string;
  readonly character: string;
  readonly count: number;
  readonly first: string;
}

/** What operators tell of the rows that ran. `notes/` makes advice of it. */
export type ExecutionFact = ConversionLoss | UnreadableText;
