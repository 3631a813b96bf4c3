import { expect, it, vi } from 'vitest';
import { parseAddress } from './address.ts';
import { logIn, mockServer } from './testing/clusters.ts';
import { counting } from './testing/mock-service.ts';
import { ThriftClient } from './thrift-client.ts';

async function cluster(script = {}) {
  const server = await mockServer();
  for (const [text, behaviour] of Object.entries(script)) server.script.set(text, behaviour);
  return { server, ...(await logIn(server.url)) };
}

const lines = (count: number) => `n\n${counting(count).rows!.join('\n')}\n`;

it('fetches a result page by page, as it is asked for', async () => {
  const { server, run, cluster: control, queries } = await cluster({ select: counting(5000) });
  const { result } = await run('select');
  expect(result).toMatchObject({ rowCount: 1000, hasMore: true });
  expect(server.rowsSent).toBe(1001);
  expect(await control.fetchMore(result!.id, 2500)).toMatchObject({ rowCount: 2500, hasMore: true });
  expect(await queries.fetchRows(result!.id, 999, 1003)).toEqual([['999'], ['1000'], ['1001'], ['1002']]);
  expect(await control.fetchMore(result!.id, Infinity)).toMatchObject({ rowCount: 5000, hasMore: false });
  expect([server.rowsSent, server.operations.size]).toEqual([5000, 0]);
});

it.each([0, 1000])('knows that a result of %i rows has no more', async (count) => {
  const { run } = await cluster({ select: counting(count) });
  expect((await run('select')).result).toMatchObject({ rowCount: count, hasMore: false });
});

it('exports every row once, however often, and can still page afterwards', async () => {
  const { server, run, results, cluster: control, queries } = await cluster({ select: counting(3000) });
  const { id } = (await run('select')).result!;
  const exported = async () => (await results.export({ result: id }, 'plain-csv')).data.text();
  expect([await exported(), await exported()]).toEqual([lines(3000), lines(3000)]);
  await control.fetchMore(id, 2000);
  expect(await queries.fetchRows(id, 0, 2000)).toEqual(counting(2000).rows!.map(([n]) => [String(n)]));
  expect(await exported()).toBe(lines(3000));
  await queries.release(id);
  expect([server.statements, server.operations.size]).toEqual([['select'], 0]);
});

it('sorts all the rows, not those fetched so far', async () => {
  const { run, results } = await cluster({ select: counting(3000) });
  const sort = [{ column: 0, descending: true }];
  const sorted = await results.arrange((await run('select')).result!.id, { search: '', filters: [], sort });
  expect([sorted.rowCount, sorted.firstRows[0]]).toEqual([3000, ['2999']]);
});

it('refuses to export a value that it cannot read, rather than write NULL', async () => {
  const { run, results } = await cluster({ select: { columns: ['day date'], rows: [['someday']] } });
  const { id, firstRows } = (await run('select')).result!;
  expect(firstRows).toEqual([['someday']]);
  await expect(results.export({ result: id }, 'csv')).rejects.toThrow('cannot read someday in day as date');
});

it('gives no file if the server is lost before the last row', async () => {
  const { server, run, results } = await cluster({ select: counting(3000) });
  const { id } = (await run('select')).result!;
  server.crash();
  await expect(results.export({ result: id }, 'csv')).rejects.toThrow(/lost|no longer holds/);
});

it('tells logs and progress, and stops', async () => {
  const { server, run } = await cluster({ insert: { fate: 'run' } });
  const stop = new AbortController();
  const onProgress = vi.fn(({ kind }) => kind === 'work' && stop.abort());
  const outcome = await run('insert', { signal: stop.signal, onProgress });
  expect(outcome).toMatchObject({
    status: 'stopped',
    log: ['INFO  : Compiling'],
    notes: [{ cause: 'stopped-on-cluster' }],
  });
  expect(onProgress).toHaveBeenCalledWith({ kind: 'work', done: 0.5, total: 1 });
  expect(server.operations.size).toBe(0);
});

it("gives the server's error without its Java stack", async () => {
  const { run } = await cluster({
    select: { error: 'Table not found\n\tat org.apache.Driver.run(Driver.java:1)' },
  });
  expect((await run('select')).failure).toEqual({
    headline: 'Table not found',
    code: 10_001,
    sqlState: '42S02',
  });
});

it('holds a statement back once if a temporary table went with the session', async () => {
  const { server, run } = await cluster();
  await run('create temporary table t (a int)');
  server.sessions.clear();
  expect((await run('drop table t')).failure!.explanation).toMatch(/Temporary tables/);
  expect(server.statements).not.toContain('drop table t');
  expect((await run('drop table t')).status).toBe('succeeded');
});

it('holds a statement back once if its database went', async () => {
  const { server, run } = await cluster({ 'USE `gone`': { error: 'No such database' } });
  await run('use gone');
  server.sessions.clear();
  expect(await run('drop table t')).toMatchObject({ status: 'failed', database: 'default' });
  expect(server.statements).not.toContain('drop table t');
});

it("lists only the database's own tables, with their columns", async () => {
  const { catalog } = await cluster();
  expect(await catalog.listTables('default')).toMatchObject([
    {
      name: 'bees',
      columns: [{ name: 'weight', type: { kind: 'decimal', precision: 6, scale: 2 }, comment: 'grams' }],
    },
  ]);
  expect(await catalog.describeTable('default', 'wasps')).toBeUndefined();
});

it("opens a session with the address's database, settings and variables", async () => {
  const server = await mockServer();
  await logIn(`jdbc:hive2://127.0.0.1:${server.port}/sales;auth=noSasl?a=1#b=2`);
  expect([...server.sessions.values()].map(Object.fromEntries)).toEqual([
    { 'use:database': 'sales', 'set:hiveconf:a': '1', 'set:hivevar:b': '2' },
  ]);
});

it.each([
  ['operation', { session: 600_000, operation: 1 }, 1],
  ['session', { session: 1000, operation: 600_000 }, 0],
])('closes an idle %s', async (_, limits, sessionsLeft) => {
  const server = await mockServer();
  const client = new ThriftClient(parseAddress(server.url), limits);
  const operation = await client.start((await client.open({})).id, { kind: 'databases' });
  await vi.waitFor(
    () => expect([server.operations.size, server.sessions.size]).toEqual([0, sessionsLeft]),
    30_000,
  );
  await expect(client.poll(operation)).rejects.toMatchObject({ trouble: 'expired' });
});
