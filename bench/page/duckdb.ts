import { wrap } from 'comlink';
import type { DuckDbWorker } from './duckdb-worker.ts';
import type { Engine } from './engine.ts';

export async function startDuckDb(threads: number): Promise<Engine> {
  const worker = new Worker(new URL('./duckdb-worker.ts', import.meta.url), { type: 'module' });
  const duckdb = wrap<DuckDbWorker>(worker);
  void duckdb.start(threads);
  return {
    async load({ name, columns, delimiter }, file) {
      await duckdb.register(file);
      await duckdb.query(`create table ${name} (${columns.join()});
        copy ${name} from '${file.name}' (delimiter '${delimiter}', header false, quote '', nullstr ['', '\\N'], auto_detect false)`);
      await duckdb.forget(file.name);
    },
    async query({ sql, duckdb: spelling = sql }) {
      const { rowCount } = await duckdb.query(spelling);
      return { rowCount, rows: (start, end) => duckdb.rows(start, end), release: () => duckdb.release() };
    },
    // Its own count of its tables, which leaves out the program and the room that loading took.
    async memory() {
      const { firstRows } = await duckdb.query('select sum(memory_usage_bytes)::double from duckdb_memory()');
      return Number(firstRows[0]![0]);
    },
    close: async () => worker.terminate(),
  };
}
