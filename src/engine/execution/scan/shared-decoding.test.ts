import { gzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { testPool } from '../parallel/testing/threads.ts';
import { workspaceWith } from '../parallel/testing/workspaces.ts';
import { listFiles } from './table-files.ts';
import { StatementContext } from '../../statements/context.ts';

const ROWS = 60_000;
const line = (i) =>
  `${i % 25_000 === 24_999 ? 'oops' : i},kind ${Math.floor(i / 500)},${i === 40_000 ? '\xff' : 'u'}${i},${'x'.repeat(250)}\n`;
/** Four splits, with words that first occur in each, numbers that do not fit and a byte that is not UTF-8. */
const TEXT = Buffer.from(
  `id,kind,url,filler\n${Array.from({ length: ROWS }, (_, i) => line(i)).join('')}`,
  'latin1',
);
const CREATE = `create external table t (id int, kind string, url string, filler string)
  row format delimited fields terminated by ',' location '/in' tblproperties ('skip.header.line.count' = '1')`;
const QUERIES = [
  'select id from t limit 30000, 2',
  'select kind, count(id), max(url) from t group by kind',
  'select * from t where id % 9000 = 0',
];

async function answers(files, host, setup = [CREATE]) {
  const { ask } = await workspaceWith(files, setup, host);
  const all = [];
  for (const query of QUERIES) all.push(await ask(query));
  return all;
}

const forced = (pool) => ({ pool, forcedMorselRows: 1 << 16 });

test.each([
  ['text', { a: TEXT }, true],
  ['text, without shared memory', { a: TEXT }, false],
  ['gzipped text', { 'a.gz': gzipSync(TEXT, { level: 1 }) }, true],
])('workers decode %s into the same rows and notes', async (_, files, sharesMemory) => {
  const pool = testPool({ sharesMemory });
  const alone = await answers(files, {});
  expect(alone[1].notes.length).toBeGreaterThan(1);
  expect(await answers(files, forced(pool))).toEqual(alone);
  expect(pool.counts.runs.decode).toBeGreaterThan(2);
  expect(pool.counts.failures).toBe(0);
});

test.each(['orc', 'parquet', 'avro'])('workers ask the engine for the bytes of %s', async (format) => {
  const files = { a: TEXT.subarray(0, 1 << 20) };
  const setup = [
    CREATE.replace('table t', 'table text'),
    `create table t stored as ${format} as select * from text`,
    ...Array(3).fill('insert into t select * from text'),
  ];
  const pool = testPool();
  expect(await answers(files, forced(pool), setup)).toEqual(await answers(files, {}, setup));
  expect(pool.counts.failures).toBe(0);
});

test('a file keeps one dictionary for a column, whoever decodes its splits', async () => {
  const { workspace, session, ask } = await workspaceWith({ a: TEXT }, [CREATE], forced(testPool()));
  await ask('select max(kind) from t');
  const { host, cache } = workspace;
  const transaction = workspace.repository.view();
  const context = new StatementContext({ host, cache, transaction, session: session.state, log() {} });
  const [file] = listFiles({ table: context.metastore.allTables()[0], partitionColumns: [] }, context);
  const vectors = cache.peek(file).vectorsOf(1);
  expect(vectors).toHaveLength(4);
  expect(new Set(vectors.map(({ dictionary }) => dictionary)).size).toBe(1);
  expect(vectors[0].dictionary).toHaveLength(1 + ROWS / 500);
  expect(vectors.every(({ codes }) => codes.buffer instanceof SharedArrayBuffer)).toBe(true);
});

test('a small table starts no worker, and a large one does', async () => {
  const pool = testPool();
  await answers({ a: TEXT.subarray(0, 1 << 20) }, { pool });
  expect(pool.counts.started).toBe(0);
  await answers({ a: TEXT }, { pool });
  expect(pool.counts.started).toBeGreaterThan(0);
});

test('workers start while a large file is uploaded', async () => {
  const pool = testPool();
  const { workspace } = await workspaceWith({}, [], { pool });
  workspace.expectFiles(1 << 20);
  expect(pool.counts.started).toBe(0);
  workspace.expectFiles(1 << 30);
  expect(pool.counts.started).toBe(2);
});
