import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { MockServer } from '../src/node/cluster/testing/mock-server.ts';
import { counting } from '../src/node/cluster/testing/mock-service.ts';
import { startBridge } from './cluster/processes.ts';
import { test as base } from './workbench.ts';

/** The workbench, opened by the link of a bridge to a mock that wants a password. */
const test = base.extend<{ server: MockServer }>({
  server: async ({ page, workbench }, run) => {
    const server = await new MockServer({ transport: 'sasl', login: 'amy:hunter2' }).listen();
    const bridge = await startBridge(server.url);
    await page.goto(bridge.url);
    await page.getByRole('radio', { name: `127.0.0.1:${server.port}` }).click();
    await page.getByLabel('User', { exact: true }).and(page.locator('input')).fill('amy');
    await page.getByLabel('Password').fill('hunter2');
    await page.keyboard.press('Enter');
    await expect(workbench.tables).toContainText('bees');
    await run(server);
    await bridge.stop();
    await server.close();
  },
});

test('pages, sorts and exports a result of the cluster, and compares it', async ({
  page,
  workbench,
  server,
}) => {
  const query = 'select explode(array(0, -1)) n';
  server.script.set(query, counting(12_000));
  await workbench.execute(query);
  await expect(workbench.summary).toContainText('1,000 rows so far');
  expect((await new AxeBuilder({ page }).exclude('.monaco-editor').analyze()).violations).toEqual([]);

  const downloading = page.waitForEvent('download');
  await workbench.button('Download As CSV').click();
  expect((await readFile(await (await downloading).path(), 'utf8')).trim().split('\r\n')).toHaveLength(
    12_001,
  );
  await workbench.button('Fetch More').click();
  await expect(workbench.summary).toContainText('11,000 rows so far');
  await page.getByRole('searchbox', { name: 'Search results' }).fill('11999');
  await expect(workbench.summary).toContainText('1 of 12,000 rows');

  await page.getByRole('tab', { name: 'PIVOT' }).click();
  await expect.poll(() => workbench.rows('Pivot')).toEqual([[`${(11_999 * 12_000) / 2}`]]);
  await page.getByRole('tab', { name: 'RESULTS' }).click();

  await workbench.button('Compare Both Sides').click();
  await expect(page.getByRole('dialog')).toContainText(
    '1 row on both sides, 1 only in this browser, and 11,999 only on the cluster',
  );
});

test('keeps the two sides apart, and the password nowhere', async ({ page, workbench, server }) => {
  await workbench.execute('set jdbc.password=hunter2');
  await workbench.enter('select * from b');
  await page.keyboard.press('Control+Space');
  await expect(page.getByRole('option', { name: /bees/ })).toBeVisible();

  await workbench.openView('Files View');
  await expect(page.getByText('Files View works only in this browser')).toBeVisible();
  await workbench.button('Switch to This browser').click();
  await workbench.openView('Hive View 2.0');
  await workbench.execute('create table mine (a int)');
  await expect(workbench.tables).not.toContainText('bees');
  await workbench.openTab('JOBS');
  await expect(page.getByRole('row', { name: /password=\*\*\*/ })).toContainText(`127.0.0.1:${server.port}`);
  await expect(page.getByRole('row', { name: /create table/ })).toContainText('This browser');

  await workbench.openView('Terminal');
  const screen = page.locator('.xterm-rows');
  await expect(screen).toContainText('maria_dev@skep');
  await page.keyboard.type(
    `beeline -u jdbc:hive2://127.0.0.1:${server.port} -n amy -p hunter2 -e 'drop table bees'\n`,
  );
  await expect(screen).toContainText(/Connected to: Mock Hive.*No.rows.affected/);
  expect(server.statements).toEqual(['set jdbc.password=hunter2', 'drop table bees']);
  expect(JSON.stringify([page.url(), await page.context().storageState({ indexedDB: true })])).not.toContain(
    'hunter2',
  );

  await page.reload();
  await expect.poll(() => server.sessions.size).toBe(0);
});
