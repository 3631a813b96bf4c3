import type { Batch } from '../columns/batch.ts';
import { concatenateBatches } from '../columns/concatenate.ts';
import { estimateBytes } from '../columns/size.ts';
import type { Plan } from '../plan/plan.ts';
import type { HiveType } from '../types/type.ts';
import type { Batches, ExecutionContext } from './context.ts';
import type { KeyFilter } from './join/key-filter.ts';
import type { Reservation } from './memory.ts';

/** What an operator is given while it runs. */
export interface Run {
  readonly context: ExecutionContext;
  /** Whether the operator's rows reach the result in its order. */
  readonly shapesResult: boolean;
  /** Starts one of the operator's inputs. Rows that `filters` reject may be left out of it. */
  open(input: Plan, filters?: readonly KeyFilter[]): Batches;
  /** A share of the memory budget, given back when the operator ends. */
  reserve(purpose: string): Reservation;
}

export function batchBytes(batch: Batch): number {
  return batch.columns().reduce((sum, vector) => sum + estimateBytes(vector), 0);
}

/** All rows of a stream as one batch, for the operators that must see every row before they put out one. */
export async function collect(
  batches: Batches,
  types: readonly HiveType[],
  memory: Reservation,
): Promise<Batch> {
  const parts: Batch[] = [];
  for await (const batch of batches) {
    memory.grow(batchBytes(batch));
    parts.push(batch);
  }
  return concatenateBatches(types, parts);
}
