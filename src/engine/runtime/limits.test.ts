import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { list, numbers, REAL_USE, SET_UP, TOO_LARGE } from '../testing/large-statements.ts';

async function open(host = {}) {
  const workspace = await openWorkspace(host);
  const session = await workspace.openSession();
  /** The first cell of the last statement's answer. */
  async function run(script, options?) {
    let result;
    for (const statement of script.split(';')) result = await session.execute(statement, options);
    return result.window(0, 1)[0]?.[0];
  }
  await run(SET_UP);
  return { workspace, session, run };
}

test.each(Object.entries(REAL_USE))('%s: works', async (_, [script, answer]) => {
  const { run } = await open();
  expect(await run(script)).toBe(answer);
});

test.each(Object.entries(TOO_LARGE))('%s: is refused in words', async (_, [script, refusal]) => {
  const { run } = await open();
  const error = await run(script).catch((thrown) => thrown);
  expect(error.message).toMatch(refusal);
  // A stack overflow is put into words too, but keeps its cause.
  expect(error.cause).toBeUndefined();
});

test('a long sum adds from the left, in the types of a short one', async () => {
  const { run } = await open();
  const zeros = list(200, () => 'n * 0', ' + ');
  expect(await run(`select 2147483647 + ${zeros} + n + 1L from one`)).toBe('-2147483647');
  expect(await run(`select 1e16 + ${list(200, () => 'n', ' + ')} - 1e16 from one`)).toBe('0.0');
  expect(await run(`select ${zeros} + nullif(n, 1) + n from one`)).toBeNull();
});

test('a join on a function finds its pairs across pieces', async () => {
  const { run } = await open();
  const query = `select sum(a.i * b.i) from ${numbers(100)} a join ${numbers(100)} b on pmod(a.i + b.i, 200) = 99`;
  expect(await run(query)).toBe('161700');
});

test('a gzip file of one endless line is refused', async () => {
  const { workspace, run } = await open();
  await workspace.writeFile('/in/a.gz', gzipSync(new Uint8Array(110e6).fill(97)));
  await expect(run("create table t (a string) location '/in'; select a from t")).rejects.toThrow(/line/);
});

describe('with a budget of 16 MB', () => {
  const WIDE = `(select i, concat(i, repeat('x', 2000)) s from ${numbers(20_000)} n) t`;
  const run = async (script) => (await open()).run(`set skep.memory.budget=16m; ${script}`);

  test.each([
    [`select length(s) from (select s from ${WIDE} order by s desc limit 200000) u`, '2001'],
    [`select count(distinct s) from ${WIDE}`, '20000'],
    [`select sum(size(c)) from (select collect_set(s) c from ${WIDE} group by i % 50) u`, '20000'],
    [`select percentile(a.i * 1100 + b.i, 0.5) from ${numbers(1100)} a, ${numbers(1100)} b`, '604999.5'],
    [`select count(*) from ${WIDE} join ${WIDE}2 on t.s = t2.s`, '20000'],
  ])('spills: %s', async (query, answer) => {
    expect(await run(query)).toBe(answer);
  });

  test.each([
    `select size(collect_list(s)) from ${WIDE}`,
    `select size(collect_list(a.i)) from ${numbers(100_000)} a, ${numbers(100_000)} b`,
    `select max(size(c)) from (select collect_list(i) over (order by i) c from ${numbers(20_000)} n) u`,
  ])('what cannot spill fails clearly: %s', async (query) => {
    await expect(run(query)).rejects.toThrow('budget of 16 MB');
  });

  test('a result of many budgets is refused', async () => {
    const query = `set skep.memory.budget=1m; select s, upper(s) from ${WIDE}`;
    await expect(run(query)).rejects.toThrow('too large to keep');
  });

  test('values that are huge together stream', async () => {
    const query = `select sum(length(s)) from (select repeat(x || 'a', 20000 + i % 2) s from ${numbers(30_000)} n limit 30000) t`;
    expect(await run(query)).toBe('600015000');
  });

  test('one array in every row of a window counts once', async () => {
    const query = `select max(size(c)) from (select collect_list(i) over () c from ${numbers(20_000)} n) u`;
    expect(await run(query)).toBe('20000');
  });

  test('many files at once are each written whole', async () => {
    const { workspace, run } = await open();
    const script = `set skep.memory.budget=16m; set hive.exec.dynamic.partition.mode=nonstrict;
      create table p (s string) partitioned by (k int) stored as parquet;
      insert into p partition (k) select s, i % 50 from ${WIDE}; select count(distinct length(s)) from p`;
    expect(await run(script)).toBe('5');
    const { parquetMetadata } = await import('hyparquet');
    const file = await workspace.readFile('/user/hive/warehouse/p/k=0/000000_0');
    expect(parquetMetadata(file.buffer).row_groups.length).toBe(1);
  });
});

test('Stop is heard within one batch of slow rows', async () => {
  // On this clock, each row takes a millisecond.
  let rows = 0;
  const stop = new AbortController();
  const { session } = await open({
    clock: () => rows,
    yieldToHost: async () => {
      if (rows > 0) stop.abort();
    },
  });
  const consumer = { start() {}, write: (batch) => void (rows += batch.length) };
  const query = `select md5(concat(i, x)) from ${numbers(60_000)} t`;
  await expect(session.stream(query, consumer, { signal: stop.signal })).rejects.toThrow('cancelled');
  expect(rows).toBeLessThan(5000);
});
