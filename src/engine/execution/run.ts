import { Batch } from '../columns/batch.ts';
import { concatenate } from '../columns/concatenate.ts';
import { estimateBytes } from '../columns/size.ts';
import type { Vector } from '../columns/vector.ts';
import type { Plan } from '../plan/plan.ts';
import type { HiveType } from '../types/type.ts';
import type { Batches, Checkpoint, ExecutionContext } from './context.ts';
import type { KeyFilter } from './join/key-filter.ts';
import type { Reservation } from './memory.ts';

export interface Releasable {
  release(): void;
}

/** What an operator is given while it runs. */
export interface Run {
  readonly context: ExecutionContext;
  /** Whether the operator's rows reach the result in its order. */
  readonly shapesResult: boolean;
  /** Starts one of the operator's inputs. Rows that `filters` reject may be left out of it. */
  open(input: Plan, filters?: readonly KeyFilter[]): Batches;
  /** A share of the memory budget, given back when the operator ends. */
  reserve(purpose: string): Reservation;
  /** Releases something, such as a hash table, when the operator ends. */
  own<Held extends Releasable>(held: Held): Held;
}

export function batchBytes(batch: Batch): number {
  return batch.columns().reduce((sum, vector) => sum + estimateBytes(vector), 0);
}

export async function hold(batches: Batches, memory: Reservation): Promise<Batch[]> {
  const held: Batch[] = [];
  for await (const batch of batches) {
    memory.grow(batchBytes(batch));
    held.push(batch);
  }
  return held;
}

/** All rows of a stream as one batch, for the operators that must see every row before they put out one. */
export async function collect(
  batches: Batches,
  types: readonly HiveType[],
  memory: Reservation,
  checkpoint: Checkpoint,
): Promise<Batch> {
  const parts = await hold(batches, memory);
  const vectors: Vector[] = [];
  for (const [index, type] of types.entries()) {
    vectors.push(
      concatenate(
        type,
        parts.map((part) => part.column(index)),
      ),
    );
    await checkpoint();
  }
  return new Batch(
    parts.reduce((sum, { length }) => sum + length, 0),
    vectors,
  );
}
