// The package ships this build, but does not list it among its exports.
import {
  BROWSER_RUNTIME,
  createDuckDB,
  DuckDBDataProtocol,
  VoidLogger,
} from '../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs';
import wasm from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url';
import { expose } from 'comlink';

// The blocking API in our own worker spares DuckDB the copy of each result to the page, which Skep does not make either.
const bundle = { mainModule: wasm, mainWorker: '' };
const starting = createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), BROWSER_RUNTIME).then(
  async (database) => {
    await database.instantiate();
    const connection = database.connect();
    // Hive's order.
    connection.query("set default_null_order = 'nulls_first_on_asc_last_on_desc'");
    return { database, connection };
  },
);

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
  async register(file: File) {
    (await starting).database.registerFileHandle(
      file.name,
      file,
      DuckDBDataProtocol.BROWSER_FILEREADER,
      true,
    );
  },
  async query(sql: string) {
    result = (await starting).connection.query(sql);
    return { rowCount: result.numRows as number, firstRows: rows(0, FIRST_ROWS) };
  },
  rows,
  release() {
    result = undefined;
  },
};

export type DuckDbWorker = typeof api;
expose(api);
