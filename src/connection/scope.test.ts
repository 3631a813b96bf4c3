import { beforeEach, expect, test } from 'vitest';
import { openWorkspace } from '../node/index.ts';
import { localConnection } from './local/local-connection.ts';
import { ScopedSession } from './scope.ts';
import { runScript } from './script.ts';

let connection;
beforeEach(async () => {
  connection = await localConnection(await openWorkspace());
});

async function run(script: string, database = 'default', variables = {}) {
  const session = new ScopedSession(connection.queries, 'main', {
    database,
    variables: Object.entries(variables),
  });
  let last;
  for await (const { outcome } of runScript((text) => session.execute(text), script)) last = outcome;
  const assigned = await session.assigned();
  await session.leave();
  return { row: last.result?.firstRows[0], status: last.status, database: session.database, assigned };
}

test('a scope has its own database and variables', async () => {
  expect(
    await run('create database a; use a; set hivevar:x=1; set y=2', 'default', { z: '3' }),
  ).toMatchObject({
    database: 'a',
    assigned: [
      ['x', '1'],
      ['hiveconf:y', '2'],
    ],
  });
  const query = "select current_database(), '${x}', '${hiveconf:y}', '${z}'";
  expect((await run(query)).row).toEqual(['default', '${x}', '${hiveconf:y}', '${z}']);
  expect((await run(query, 'a', { x: '7', 'hiveconf:y': '8' })).row).toEqual(['a', '7', '8', '${z}']);
});

test('settings and temporary tables are shared, and a setting from the form is put back', async () => {
  await run('set mapreduce.job.reduces=3; create temporary table t as select 5 as n');
  const query = 'select n, ${hiveconf:mapreduce.job.reduces} from t';
  expect((await run(query, 'default', { 'hiveconf:mapreduce.job.reduces': '2' })).row).toEqual(['5', '2']);
  expect((await run(query)).row).toEqual(['5', '3']);
});

test('a password that a script sets is not handed to its worksheet', async () => {
  expect((await run('set jdbc.password=hunter2; set hivevar:url=db?password=hunter2')).assigned).toEqual([]);
  expect((await run("select '${hiveconf:jdbc.password}'")).row).toEqual(['hunter2']);
});

test('in a missing database nothing runs elsewhere, but the script can make it again', async () => {
  expect(await run('create table t (n int)', 'gone')).toMatchObject({ status: 'failed', database: 'gone' });
  await run('drop database if exists gone; create database gone; create table t (n int)', 'gone');
  expect(await connection.catalog.listTables('default')).toEqual([]);
  expect(await connection.catalog.listTables('gone')).toHaveLength(1);
});

test('a statement behind other work says that it waits, and stops without its turn', async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const numbers = "(select posexplode(split(space(9000), ' ')) as (n, blank))";
  const endless = `select sum(a.n * b.n % 7 * c.n) from ${numbers} a, ${numbers} b, ${numbers} c`;
  const running = connection.queries.execute('main', endless, { signal: first.signal });
  const waiting = connection.queries.execute('main', 'select 1', {
    signal: second.signal,
    onProgress: ({ isWaiting }) => isWaiting && second.abort(),
  });
  expect((await waiting).status).toBe('stopped');
  first.abort();
  await running;
});
