import { Memory } from '../execution/memory.ts';
import type { ScanContext } from '../execution/scan/context.ts';
import { Holdings, SpillSpace } from '../execution/spill/space.ts';
import type { Transaction } from '../storage/transaction.ts';
import { megabytes } from '../types/wording.ts';
import type { Host } from './host.ts';

/** The budgets that a statement and the cache of decoded columns fill together. */
const SHARED_BUDGETS = 1.25;

export interface HoldingContext extends Pick<ScanContext, 'cache' | 'checkpoint' | 'progress'> {
  readonly host: Host;
  readonly transaction: Transaction;
  readonly log: (message: string) => void;
}

const holdings = new WeakMap<HoldingContext, Holdings>();

/**
 * The cache stops growing as the statement does, but may stay as large as it was: for one lost column, the next query
 * would read a whole table again. It is emptied once the statement has spilled more than its budget.
 */
function newHoldings(context: HoldingContext): Holdings {
  const { cache, host, transaction, checkpoint, progress, log } = context;
  const { memoryBudget: budget, batchSize } = host;
  const purposes = new Set<string>();
  const cachedBefore = cache.bytes;
  const memory = new Memory(budget, (used) =>
    cache.resize(Math.min(cache.budget, Math.max(cachedBefore, SHARED_BUDGETS * budget - used))),
  );
  function onSpill(purpose: string, totalBytes: number): void {
    progress?.spill(totalBytes);
    cache.resize(totalBytes > budget ? 0 : Math.min(cache.budget, cachedBefore));
    if (purposes.has(purpose)) return;
    purposes.add(purpose);
    log(`The memory budget of ${megabytes(budget)} is used up; spilling to ${purpose}`);
  }
  const blocks = transaction.store.temporary;
  return new Holdings(new SpillSpace({ memory, blocks, batchSize, checkpoint, onSpill }));
}

/** The memory that a statement holds, and the rows that it has spilled. */
export function holdingsOf(context: HoldingContext): Holdings {
  if (!holdings.has(context)) holdings.set(context, newHoldings(context));
  return holdings.get(context)!;
}
