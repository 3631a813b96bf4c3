import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { connectToServer } from '../../src/node/cluster/connect.ts';
import { Workbench } from '../workbench.ts';
import { type Running, startBridge, startThriftServer } from './processes.ts';

const PORT = Number(process.env.SKEP_TEST_PORT ?? 4183) + 1;
// A JVM that lives for a minute spends more on its optimising compiler than it gains.
process.env.JAVA_TOOL_OPTIONS = '-XX:TieredStopAtLevel=1';

/** It takes one of the server's two slots and no CPU, since Spark leaves a job running if Stop comes while it plans. */
const ENDLESS = "select reflect('java.lang.Thread', 'sleep', 3600000L) from range(0, 1, 1, 1)";

/** A column's type, a value, and that value as a cell. */
const EVERY_TYPE = [
  ['boolean', 'true', 'true'],
  ['tinyint', '-128', '-128'],
  ['smallint', '32767', '32767'],
  ['int', '-2147483648', '-2147483648'],
  ['bigint', '9223372036854775807', '9223372036854775807'],
  ['float', '1.1', '1.1'],
  ['double', '1e30', '1.0E30'],
  ['decimal(38,10)', '1234567890123456789012345678.0123456789', '1234567890123456789012345678.0123456789'],
  ['string', "'Zoë 🐝'", 'Zoë 🐝'],
  ['varchar(5)', "'007'", '007'],
  ['char(2)', "'NA'", 'NA'],
  ['binary', "binary('é')", 'é'],
  ['date', "date '2024-02-29'", '2024-02-29'],
  ['timestamp', "timestamp '2024-02-29 01:02:03.456789'", '2024-02-29 01:02:03.456789'],
  ['array<int>', 'array(1, null)', '[1,null]'],
  ['map<string,int>', "map('k', 1)", '{"k":1}'],
  ['struct<a:int>', "named_struct('a', 1)", '{"a":1}'],
] as const;
const CELLS = EVERY_TYPE.map(([, , cell]) => cell);

let running: Running[] = [];

async function started(starting: Promise<Running>): Promise<Running> {
  running.push(await starting);
  return starting;
}

test.afterEach(async () => {
  for (const each of running.reverse()) await each.stop();
  running = [];
});

async function checkFromNode(url: string): Promise<void> {
  const connection = connectToServer(url);
  const { cluster, queries, results } = connection;
  const run = (text: string, signal?: AbortSignal) => queries.execute('test', text, { signal });
  expect(await cluster.logIn('test', { user: 'amy', password: 'any' })).toMatchObject({
    product: expect.stringContaining('Spark SQL'),
  });

  const values = EVERY_TYPE.map(([type, value]) => `cast(${value} as ${type}) a`);
  expect((await run(`select ${values.join(', ')}, -0.0d, null`)).result?.firstRows).toEqual([
    [...CELLS, '-0.0', null],
  ]);
  expect((await run('select nothing')).failure).toMatchObject({ sqlState: '42703' });
  expect((await run(ENDLESS, AbortSignal.timeout(1000))).status).toBe('stopped');

  const { result } = await run('select id from range(25000) order by id');
  expect(result).toMatchObject({ rowCount: 1000, hasMore: true });
  const expected = `id\n${Array.from({ length: 25_000 }, (_, id) => `${id}\n`).join('')}`;
  // The second time, the server has to rewind.
  for (const _ of [1, 2])
    expect(await (await results.export({ result: result!.id }, 'plain-csv')).data.text()).toBe(expected);
  await connection.close();

  const args = [
    'dist/node/cli.js',
    'hive',
    '-u',
    url,
    '-n',
    'amy',
    '--hivevar',
    'n=2',
    '-e',
    'select current_user(), ${n}',
  ];
  expect((await promisify(execFile)(process.execPath, args)).stdout).toBe('amy\t2\n');
}

for (const mode of ['plain', 'http'] as const) {
  test(`${mode}, from Node`, async () => {
    await checkFromNode((await started(startThriftServer(PORT, mode))).url);
  });
}

test('nosasl, in the browser and then from Node', async ({ page }) => {
  const server = await started(startThriftServer(PORT, 'nosasl'));
  const workbench = new Workbench(page);
  const { output, summary, tables } = workbench;
  const run = async (script: string): Promise<void> => {
    await workbench.enter(script);
    await workbench.button('Execute').click();
    await expect(summary).toBeVisible();
  };
  const startEndless = async (): Promise<void> => {
    await workbench.enter(ENDLESS);
    await Promise.all([
      page.waitForResponse((response) => response.request().postData()?.includes(ENDLESS) === true),
      workbench.button('Execute').click(),
    ]);
  };
  await page.setViewportSize({ width: 2800, height: 720 });
  await page.goto((await started(startBridge(server.url))).url);
  await page.getByRole('radio', { name: `127.0.0.1:${PORT}` }).click();

  await test.step('creates a table, inserts, and queries every type', async () => {
    await run(`create table every (${EVERY_TYPE.map(([type], at) => `c${at} ${type}`).join(', ')}) stored as orc;
      insert into every values (${EVERY_TYPE.map(([, value]) => value).join(', ')}), (${CELLS.map(() => 'null').join(', ')});
      select * from every order by c0 desc`);
    await workbench.expectFirstRows([CELLS, CELLS.map(() => 'NULL')]);
    await expect(tables).toContainText('every');
  });

  await test.step('copies the result to this browser, where it is the same', async () => {
    await workbench.button('Copy To This Browser').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Copy' }).click();
    await expect(page.getByText('Copied 2 rows to every')).toBeVisible();
    await workbench.button('Compare Both Sides').click();
    await expect(page.getByRole('dialog')).toContainText('Both sides give the same 2 rows');
    await expect(page.getByRole('dialog')).not.toContainText('on the cluster');
    await page.keyboard.press('Escape');
  });

  await test.step('meets an error', async () => {
    await run('select * from missing');
    await expect(output.getByRole('alert')).toContainText('TABLE_OR_VIEW_NOT_FOUND');
  });

  await test.step('stops a long query', async () => {
    await startEndless();
    await workbench.button('Stop').click();
    await expect(output).toContainText('Stopped.');
  });

  await test.step('recovers after the server is killed and restarted', async () => {
    await startEndless();
    await server.stop();
    await expect(output.getByRole('alert')).toContainText(`The connection to 127.0.0.1:${PORT} was lost`);
    await expect(workbench.button('Reconnect')).toBeVisible();
    await started(startThriftServer(PORT, 'nosasl'));
    await run('select 6 * 7');
    await workbench.expectFirstRows([[42]]);
    await expect(workbench.button('Reconnect')).toBeHidden();
  });

  await page.close();
  await checkFromNode(server.url);
});
