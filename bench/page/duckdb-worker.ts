// The package ships this build, but does not list it among its exports.
import {
  BROWSER_RUNTIME,
  createDuckDB,
  DuckDBDataProtocol,
  VoidLogger,
} from '../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs';
import pthreadWorker from '@duckdb/duckdb-wasm/dist/duckdb-browser-coi.pthread.worker.js?url';
import threadedWorker from '@duckdb/duckdb-wasm/dist/duckdb-browser-coi.worker.js?url';
import threadedWasm from '@duckdb/duckdb-wasm/dist/duckdb-coi.wasm?url';
import wasm from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';
import { expose } from 'comlink';

/** The blocking API in our own worker spares DuckDB the copy of each result to the page, which Skep does not make either. */
async function openOnOneThread() {
  const bundle = { mainModule: wasm, mainWorker: '' };
  const database = await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), BROWSER_RUNTIME);
  await database.instantiate();
  return database;
}

/** The build with threads has only the asynchronous API, which hands each result over to this worker. */
async function openWithThreads(threads: number) {
  const { AsyncDuckDB } = await import('@duckdb/duckdb-wasm');
  const database = new AsyncDuckDB(new VoidLogger(), new Worker(threadedWorker));
  const absolute = (address: string) => new URL(address, location.href).href;
  await database.instantiate(absolute(threadedWasm), absolute(pthreadWorker));
  await database.open({ maximumThreads: threads });
  return database;
}

async function open(threads: number) {
  const database = await (threads === 1 ? openOnOneThread() : openWithThreads(threads));
  const connection = await database.connect();
  // Hive's order.
  await connection.query("set default_null_order = 'nulls_first_on_asc_last_on_desc'");
  if (threads > 1) {
    const used = (await connection.query("select current_setting('threads')")).getChildAt(0).get(0);
    if (Number(used) !== threads) throw new Error(`DuckDB has ${used} threads, not ${threads}`);
  }
  return { database, connection, threads };
}

let starting;

const FIRST_ROWS = 100;
let result;

function print(value, type) {
  if (value === null) return null;
  if (type.scale !== undefined) return String(Number(String(value)) / 10 ** type.scale);
  if (String(type).startsWith('Timestamp'))
    return new Date(value).toISOString().slice(0, 19).replace('T', ' ');
  return String(type).startsWith('Date') ? new Date(value).toISOString().slice(0, 10) : String(value);
}

function rows(start: number, end: number) {
  const part = result.slice(start, Math.min(end, result.numRows));
  const columns = part.schema.fields.map(({ type }, at) =>
    Array.from(part.getChildAt(at) ?? [], (value) => print(value, type)),
  );
  return Array.from({ length: part.numRows }, (_, row) => columns.map((column) => column[row]));
}

const api = {
  start(threads: number) {
    starting = open(threads);
  },
  async register(file: File) {
    const { database, threads } = await starting;
    // The other threads cannot read a file by its handle.
    if (threads > 1) await database.registerFileBuffer(file.name, new Uint8Array(await file.arrayBuffer()));
    else database.registerFileHandle(file.name, file, DuckDBDataProtocol.BROWSER_FILEREADER, true);
  },
  async forget(name: string) {
    await (await starting).database.dropFile(name);
  },
  async query(sql: string) {
    result = await (await starting).connection.query(sql);
    return { rowCount: result.numRows as number, firstRows: rows(0, FIRST_ROWS) };
  },
  rows,
  release() {
    result = undefined;
  },
};

export type DuckDbWorker = typeof api;
expose(api);
