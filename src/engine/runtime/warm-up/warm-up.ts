import type { Host } from '../../statements/host.ts';
import { MemoryStore } from '../../storage/memory-store.ts';
import { Workspace } from '../workspace.ts';
import { QUERIES, TABLES } from './script.ts';

/** After so many, a round gets hardly faster. */
const ROUNDS = 4;
const ROWS_BETWEEN_PAUSES = 2000;

/**
 * A browser compiles a function when it is first called, and optimises it once it has run for a while. This spends
 * that time on a workspace of its own, so that the user's first queries need not. It waits wherever the host yields.
 */
export async function warmUp({ clock, yieldToHost }: Pick<Host, 'clock' | 'yieldToHost'>): Promise<void> {
  const workspace = await Workspace.open({ store: new MemoryStore(), clock, yieldToHost });
  const session = await workspace.openSession();
  for (const { name, columns, rows, cells } of TABLES) {
    const lines: string[] = [];
    for (let row = 0; row < rows; row++) {
      if (row % ROWS_BETWEEN_PAUSES === 0) await yieldToHost();
      lines.push(`${cells(row).join()}\n`);
    }
    await session.execute(`CREATE TABLE ${name} (${columns}) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','`);
    await workspace.writeFile(`/user/hive/warehouse/${name}/rows`, lines.join(''));
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const query of QUERIES) {
      await yieldToHost();
      await session.execute(query);
    }
  }
  await workspace.close();
}
