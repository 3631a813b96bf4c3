import type { LocalConnection } from '../connection/connection.ts';
import { localConnection } from '../connection/local/local-connection.ts';
import type { Queries } from '../connection/queries.ts';
import { HiveError } from '../engine/errors.ts';
import { Workspace } from '../engine/running.ts';
import { type BlockData, MemoryStore, TemporaryMemory } from '../engine/store.ts';
import { loadImporter } from '../importer/load-importer.ts';
import { runTransformScript } from '../shell/transform-runner.ts';

const MEMORY_BUDGET = 256e6;
const WRITE_BUDGET = 256e6;

class BoundedStore extends MemoryStore {
  #written = 0;

  override async stageBlocks(blocks: ReadonlyMap<string, BlockData>): Promise<void> {
    for (const data of blocks.values()) this.#written += data instanceof Blob ? data.size : data.length;
    if (this.#written > WRITE_BUDGET)
      throw new HiveError(`A lab may write at most ${WRITE_BUDGET / 1e6} MB.`);
    return super.stageBlocks(blocks);
  }
}

/** An empty workspace in memory, with no way to the real disk or the network, that stops any long statement. */
export async function openSandbox(statementSeconds: number): Promise<LocalConnection> {
  let running: { readonly deadline: number; readonly stop: AbortController } | undefined;
  const workspace = await Workspace.open({
    store: new BoundedStore(new TemporaryMemory(WRITE_BUDGET)),
    memoryBudget: MEMORY_BUDGET,
    runScript: runTransformScript,
    clock: Date.now,
    // Nothing else runs in this thread, so the engine's pauses serve only to look at the clock.
    yieldToHost: async () => (running && Date.now() > running.deadline ? running.stop.abort() : undefined),
  });
  const connection = await localConnection(workspace, undefined, loadImporter);
  const execute: Queries['execute'] = async (session, text) => {
    running = { deadline: Date.now() + statementSeconds * 1000, stop: new AbortController() };
    const outcome = await connection.queries.execute(session, text, { signal: running.stop.signal });
    const failure = { headline: `The statement was stopped after ${statementSeconds} s.` };
    return outcome.status === 'stopped' ? { ...outcome, failure } : outcome;
  };
  return { ...connection, queries: { ...connection.queries, execute } };
}
