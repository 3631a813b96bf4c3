import type { Vector } from '../../columns/vector.ts';

/** Numbers the distinct values of one column, NULL among them, in the order that it first sees them. */
export interface Encoder {
  readonly size: number;
  readonly bytes: number;
  /** Fills `ids`, one for each row. A new value gets the next id if `adding`, else `ABSENT`. */
  encode(vector: Vector, ids: Int32Array, adding: boolean): void;
  /** Lets others use its memory. It must not be used afterwards. */
  release(): void;
}
