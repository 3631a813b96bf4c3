import { Batch } from '../columns/batch.ts';
import { concatenate } from '../columns/concatenate.ts';
import { estimateBytes } from '../columns/size.ts';
import type { Vector } from '../columns/vector.ts';
import type { Plan } from '../plan/plan.ts';
import type { HiveType } from '../types/type.ts';
import type { Mergeable } from './aggregate/mergeable.ts';
import type { Batches, Checkpoint, ExecutionContext } from './context.ts';
import type { KeyFilter } from './join/key-filter.ts';
import type { Reservation } from './memory.ts';
import type { Holdings } from './spill/space.ts';

export interface Releasable {
  release(): void;
}

/** What an operator is given while it runs. */
export interface Run {
  readonly context: ExecutionContext;
  /** Whether the operator's rows reach the result in its order. */
  readonly shapesResult: boolean;
  /** Whether the order of the operator's rows can change the answer. An operator that spills need not keep it if not. */
  isOrderSeen(): boolean;
  /** Starts one of the operator's inputs. Rows that `filters` reject may be left out of it. */
  open(input: Plan, filters?: readonly KeyFilter[]): Batches;
  /** The operator's memory and temporary blocks, given back when it ends. */
  readonly holdings: Holdings;
  /** Memory for what cannot spill. `purpose` completes "needs more memory to ...". */
  reserve(purpose: string): Reservation;
  /** Releases something, such as a hash table, when the operator ends. */
  own<Held extends Releasable>(held: Held): Held;
  /** Present if workers may take morsels of the operator's input. */
  readonly pipeline?: {
    /** An aggregate's offer to have what workers add up merged into its groups, between the batches of its input. */
    mergeInto(plan: Plan, groups: Mergeable): void;
    /** For an operator that will not put out a batch's rows before it reads the next. Call it before reading any. */
    keepAllMorsels(): void;
  };
}

/** The members of a `Run` that give out memory and temporary blocks. */
export function holdingIn(holdings: Holdings): Pick<Run, 'holdings' | 'reserve' | 'own'> {
  return { holdings, reserve: (purpose) => holdings.reserve(purpose), own: (held) => holdings.own(held) };
}

export function batchBytes(batch: Batch): number {
  return batch.columns().reduce((sum, vector) => sum + estimateBytes(vector), 0);
}

async function hold(batches: Batches, memory: Reservation): Promise<Batch[]> {
  const held: Batch[] = [];
  for await (const batch of batches) {
    memory.add(batch);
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
  return gather(await hold(batches, memory), types, checkpoint);
}

/** Joins batches into one, with a pause after each column. */
export async function gather(
  parts: readonly Batch[],
  types: readonly HiveType[],
  checkpoint: Checkpoint,
): Promise<Batch> {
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
