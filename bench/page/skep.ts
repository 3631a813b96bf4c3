import { connectToWorkspace } from '../../src/browser/connect.ts';
import { errorOf } from '../../src/connection/failure.ts';
import { MAIN_SESSION } from '../../src/connection/queries.ts';
import type { Engine } from './engine.ts';
import { OPTIONS } from './options.ts';

interface MemoryMeasurement {
  readonly breakdown: readonly { bytes: number; attribution: readonly { url: string }[] }[];
}

let workspaces = 0;

/** The product's own worker and IndexedDB store, on a new workspace. Without `workers`, it uses every core. */
export async function startSkep(workers = OPTIONS.workers) {
  const connection = connectToWorkspace(`bench-${Date.now()}-${workspaces++}`);
  const { queries, files } = connection;
  const query: Engine['query'] = async ({ sql }) => {
    const { result, failure } = await queries.execute(MAIN_SESSION, sql);
    if (failure) throw errorOf(failure);
    return {
      rowCount: result?.rowCount ?? 0,
      rows: async (start, end) => (result ? queries.fetchRows(result.id, start, end) : []),
      release: async () => result && queries.release(result.id),
    };
  };
  const engine: Engine = {
    query,
    async load({ name, columns, delimiter }, file) {
      const path = `/user/maria_dev/${file.name}`;
      await files.upload([{ path, data: file }], 'refuse');
      await query({
        sql: `create table ${name} (${columns.join()}) row format delimited fields terminated by '${delimiter}'`,
      });
      await query({ sql: `load data inpath '${path}' into table ${name}` });
    },
    // The browser's count of the engine's worker and those that it has started, their programs included.
    async memory() {
      const { breakdown }: MemoryMeasurement = await performance.measureUserAgentSpecificMemory();
      const ours = breakdown.filter(({ attribution }) =>
        attribution.some(({ url }) => /(engine|morsel)\.worker/.test(url)),
      );
      return ours.reduce((sum, { bytes }) => sum + bytes, 0);
    },
    async close() {
      await connection.close();
      for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name!);
    },
  };
  if (workers) await query({ sql: `set skep.workers=${workers}` });
  return { ...engine, connection };
}
