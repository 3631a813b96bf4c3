import { expect, type Page } from '@playwright/test';
import { test } from './workbench.ts';

const notice = (page: Page) => page.getByText('storage in this browser has been cleared');

async function clear(page: Page, baseURL: string, storageTypes: string) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Storage.clearDataForOrigin', { origin: new URL(baseURL).origin, storageTypes });
}

test('storage that is cleared under an open tab is reported, then and after a reload', async ({
  page,
  workbench,
  baseURL,
}) => {
  await workbench.execute('create table jars as select 1 n');
  await clear(page, baseURL!, 'local_storage');
  await clear(page, baseURL!, 'indexeddb');
  await expect(page.getByText('This tab can save nothing more')).toBeVisible();
  await workbench.attempt('insert into jars values (2)');
  await expect(workbench.output.getByRole('alert')).toContainText('storage of this workspace was closed');

  page.on('dialog', (dialog) => dialog.accept());
  await workbench.button('Reload').click();
  await expect(notice(page)).toBeVisible();
  await workbench.execute('create table jars as select 3 n');
});

test('storage that is cleared between visits is reported until that is dismissed', async ({
  page,
  workbench,
  baseURL,
}) => {
  await workbench.execute('create table jars as select 1 n');
  await page.reload();
  await expect(workbench.tables).toContainText('jars');
  await expect(notice(page)).toBeHidden();

  await page.goto('skep.svg');
  await clear(page, baseURL!, 'indexeddb');
  await page.goto('./');
  await expect(notice(page)).toBeVisible();
  await page.reload();
  await workbench.button('Dismiss').click();
  await page.reload();
  await expect(workbench.editor).toBeVisible();
  await expect(notice(page)).toBeHidden();
});

test('with every trace cleared, the first screen says where earlier work may have gone', async ({
  page,
  workbench,
  baseURL,
}) => {
  await workbench.execute('create table jars as select 1 n');
  await page.goto('skep.svg');
  await clear(page, baseURL!, 'all');
  await page.goto('./');
  await expect(page.getByText('Missing earlier work?')).toBeVisible();
});
