import type { Workers } from '../execution/parallel/pool.ts';
import { WORKERS } from '../metastore/setting-definitions.ts';
import type { Settings } from '../metastore/settings.ts';
import { type HoldingContext, holdingsOf } from './holdings.ts';

const MOST_WORKERS = 32;

/** The workers that a statement may use; undefined if the engine's thread is to work alone. */
export function workersFor(context: HoldingContext & { readonly settings: Settings }): Workers | undefined {
  const { host, settings, checkpoint } = context;
  const { pool, memoryBudget, forcedMorselRows } = host;
  const count = Math.min(settings.number(WORKERS) || (host.workers ?? pool?.defaultSize ?? 1), MOST_WORKERS);
  if (!pool || count <= 1) return undefined;
  return {
    pool,
    count,
    isForced: forcedMorselRows !== undefined,
    memoryBudget,
    holdings: () => holdingsOf(context),
    tally: { dealt: 0 },
    checkpoint,
  };
}
