import { expect } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

test('a statement is undone beside its outcome, and from the history after a reload', async ({
  workbench,
  page,
}) => {
  await workbench.execute('create table t as select 1 n; truncate table t');
  await workbench.output.getByRole('button', { name: 'Undo' }).click();
  await expect(workbench.output.getByText('Undone')).toBeVisible();
  await workbench.execute('select n from t');
  await workbench.expectFirstRows([[1]]);

  await workbench.button('History').click();
  await page.getByLabel('Checkpoint name').fill('with t');
  await workbench.button('Save Checkpoint').click();
  await expect(workbench.button('Go Back')).toBeVisible();
  await page.reload();
  await workbench.button('History').click();
  await page
    .getByRole('listitem')
    .filter({ hasText: 'create table t' })
    .getByRole('button', { name: 'Undo' })
    .click();
  const table = page.getByRole('row', { name: /^t\b/, includeHidden: true });
  await expect(page.getByRole('list', { name: 'Steps' }).getByRole('button', { name: 'Redo' })).toHaveCount(
    2,
  );
  await expect(table).toHaveCount(0);
  await workbench.button('Go Back').click();
  await page
    .getByRole('dialog', { name: 'Go back to with t' })
    .getByRole('button', { name: 'Go Back' })
    .click();
  await expect(table).toHaveCount(1);
  await expect(workbench.editor).toHaveText('select n from t');
});

test('an upload is undone from its toast', async ({ workbench, page }) => {
  await page.goto('./#/files/tmp');
  // A toast stays for as long as the pointer is on it.
  const undo = workbench.button('Undo');
  await Promise.all([undo.hover({ timeout: 60_000 }), workbench.upload('a.csv', '1')]);
  await undo.click();
  await expect(page.getByText('This folder is empty')).toBeVisible();
});

test('the reminder gives a backup that another browser restores', async ({ workbench, page, browser }) => {
  await workbench.execute('create table t as select 7 n');
  await page.clock.install();
  await page.reload();
  await expect(async () => {
    await page.clock.fastForward('02:00:00');
    await expect(workbench.button('Back Up Now')).toBeVisible({ timeout: 1000 });
  }).toPass();
  const downloading = page.waitForEvent('download');
  await workbench.button('Back Up Now').click();
  const zip = await (await downloading).path();
  await expect(workbench.button('Back Up Now')).toBeHidden();

  const other = new Workbench(await browser.newPage());
  await other.page.goto(new URL('#/settings', page.url()).href);
  await other.page.locator('input[accept=".zip"]').setInputFiles(zip);
  await expect(other.page.getByRole('dialog')).toContainText('1 table, 1 script');
  await other.page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(other.page.getByRole('row', { name: 'Files and tables' })).toContainText('2 B');
  await other.openTab('QUERY');
  await other.execute('select n from t');
  await other.expectFirstRows([[7]]);
  await other.page.close();
});

test('two tabs share tables and worksheets, and an older one asks for a reload', async ({
  workbench,
  page,
  context,
}) => {
  await workbench.execute('create table shared (n int)');
  const other = new Workbench(await context.newPage());
  await other.page.goto(page.url());
  await other.execute('create table second (n int)');
  await expect(workbench.tables).toContainText('second');
  await expect(workbench.editor).toHaveText('create table second (n int)');

  await other.page.evaluate(() => void indexedDB.open('skep:default', 1000));
  await expect(page.getByText('A newer Skep is open in another tab')).toBeVisible();
  await workbench.attempt('create table third (n int)');
  await expect(workbench.output).toContainText('Reload the page');
});
