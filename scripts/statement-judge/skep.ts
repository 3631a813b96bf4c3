import { openWorkspace } from '../../src/node/index.ts';
import { SAMPLES } from './column-kinds.ts';
import { type Outcome, play } from './play.ts';
import type { Script } from './scripts.ts';

export async function playInSkep(script: Script): Promise<Outcome[]> {
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  await workspace.writeFile(SAMPLES.path, SAMPLES.text);
  for (const sql of SAMPLES.statements) await session.execute(sql);
  const outcomes = await play(script, {
    execute: (sql) => session.execute(sql),
    // The real Hive has one disk for both HDFS and LOCAL.
    async writeFile(path, text) {
      await workspace.writeFile(path, text);
      await workspace.writeFile(`file://${path}`, text);
    },
    async filesBelow(folder) {
      const listing = await session.execute(`dfs -ls -R ${folder}`).then(
        (result) => result.textRows(),
        () => [],
      );
      return Promise.all(
        listing.map(async ([line]) => {
          const path = line.slice(line.indexOf(' /') + 1);
          return [path, line.startsWith('d') ? null : await workspace.readFile(path)];
        }),
      );
    },
  });
  await workspace.close();
  return outcomes;
}
