import { randomBytes } from 'node:crypto';
import { expect } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

const SET_UP = 'create database d; use d; set hivevar:n=7; create table t as select 1 n';
const PROBE = 'select current_database(), ${hivevar:n}, n from t';

test('a dead worker is replaced, with the same database and settings', async ({ workbench, page }) => {
  await workbench.execute(SET_UP);
  const replaced = page.waitForEvent('worker');
  await page
    .workers()
    .find((worker) => worker.url().includes('engine'))!
    .evaluate(() => void setTimeout(close));
  await replaced;
  await workbench.execute(PROBE);
  await workbench.expectFirstRows([['d', 7, 1]]);
});

test('Stop ends even a regular expression that never yields', async ({ workbench }) => {
  await workbench.execute(SET_UP);
  await workbench.enter(`select concat(repeat('a', 60 + n), '!') rlike '^(a+)+$' from t`);
  await workbench.button('Execute').click();
  await workbench.button('Stop').click();
  await workbench.execute(PROBE);
  await workbench.expectFirstRows([['d', 7, 1]]);
});

test('a full disk refuses an upload whole, and deleting still works', async ({ page, context, baseURL }) => {
  const devTools = await context.newCDPSession(page);
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL!).origin, quotaSize: 3e6 });
  await page.goto('./#/files/tmp');
  const workbench = new Workbench(page);
  await workbench.upload('small.txt', 'x');
  await workbench.button('Upload').click();
  const large = { name: 'large.txt', mimeType: 'text/plain', buffer: randomBytes(5e6) };
  await page.getByRole('dialog').locator('input[type=file]').first().setInputFiles(large);
  await expect(page.getByText('No space left on device')).toBeVisible();
  await expect(workbench.file('large.txt')).toBeHidden();
  await page.getByRole('row', { name: 'small.txt' }).getByRole('gridcell').last().click();
  await workbench.button('Delete').click();
  await page.getByText('Delete permanently').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('This folder is empty')).toBeVisible();
});
