import { expect } from '@playwright/test';
import { HOME, visit } from './files-view.ts';
import { test } from './workbench.ts';

test('Skip outlasts a reload, and nothing runs until it is pressed, or twice', async ({
  page,
  workbench,
}) => {
  await workbench.attempt(
    'create table t (n int);\ninsert into t values (1);\nselct;\ninsert into t values (20)',
  );
  await expect(workbench.button('Skip and continue')).toBeVisible();
  await page.reload();
  await workbench.button('Skip and continue').click();
  await expect(workbench.output).toContainText('Doneinsert into t values (20)');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Truck drivers' })).toBeVisible();
  await workbench.execute('select sum(n) from t');
  await workbench.expectFirstRows([[21]]);
});

test('a dropped backup is offered for restore, with a dropped view in its trash', async ({
  page,
  workbench,
}) => {
  await workbench.execute('create view v as select 7 n; drop view v');
  await workbench.openTab('SETTINGS');
  const downloading = page.waitForEvent('download');
  await workbench.button('Back Up').click();
  const zip = test.info().outputPath('term.zip');
  await (await downloading).saveAs(zip);

  await visit(workbench, HOME);
  await workbench.button('Trash').click();
  await workbench.button('Empty Trash').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Empty Trash' }).click();
  await expect(page.getByText('The trash is empty')).toBeVisible();

  await page.goto('./#/query');
  await expect(workbench.editor).toBeVisible();
  await workbench.drop(zip);
  await page
    .getByRole('dialog', { name: 'Restore term.zip' })
    .getByRole('button', { name: 'Restore' })
    .click();
  await expect(page.getByText('Restored term.zip')).toBeVisible();

  await visit(workbench, HOME);
  await workbench.button('Trash').click();
  await page.getByRole('row', { name: 'View default.v' }).click();
  await workbench.button('Restore').click();
  await expect(page.getByText('Restored View default.v')).toBeVisible();
  await page.goto('./#/query');
  await workbench.execute('select n from v');
  await workbench.expectFirstRows([[7]]);
});
