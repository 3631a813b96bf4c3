import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('the palette runs commands, and Back works', async ({ page, workbench }) => {
  await workbench.editor.click();
  await page.keyboard.press('ControlOrMeta+K');
  await page.getByRole('combobox').fill('theme dark');
  await page.getByRole('menuitem', { name: 'Theme: Dark' }).click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await workbench.button('Search or run a command').click();
  await page.keyboard.type('jobs');
  await expect(page.getByRole('menuitem', { name: 'Go to JOBS' })).toHaveAttribute('data-focused');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/#\/jobs$/);
  await page.goBack();
  await expect(workbench.button('Execute')).toBeVisible();
});

test('the keyboard starts in the editor, and can leave it', async ({ page, workbench }) => {
  await expect(page.getByRole('textbox', { name: 'Query editor' })).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(workbench.button('Execute')).toBeFocused();

  await workbench.enter('select 1');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(workbench.button('Execute')).toBeFocused();
});

test('JOBS keeps runs across a reload, finds them and reopens them', async ({ page, workbench }) => {
  await workbench.attempt('select * from nowhere');
  await workbench.execute('select 1');
  await workbench.openTab('JOBS');
  const jobs = page.getByRole('grid', { name: 'Jobs' }).getByRole('row', { name: /^(?!Job ID)/ });
  await expect(jobs).toHaveCount(2);
  await page.reload();
  await expect(jobs).toContainText(['SUCCEEDED', 'FAILED']);

  await page.getByRole('radio', { name: 'Succeeded' }).click();
  await expect(jobs).toHaveText([/select 1/]);
  await page.getByRole('radio', { name: 'All' }).click();
  await page.getByRole('searchbox', { name: 'Search jobs' }).fill('NOWHERE');
  await jobs.click();
  await expect(page.getByRole('list', { name: 'Log' })).toContainText('[Error 10001]');
  await workbench.button('Open in worksheet').click();
  await expect(workbench.editor).toHaveText('select * from nowhere');
});

test('a query is saved, opened in its database, and deleted', async ({ page, workbench }) => {
  await workbench.enter('select 7');
  await workbench.button('Save As').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('__proto__');
  await workbench.button('Save').click();
  await workbench.execute('create database other; use other');
  await page.getByRole('button', { name: 'NOTIFICATIONS' }).click();
  await expect(page.getByRole('dialog', { name: 'Notifications' })).toContainText('Saved “__proto__”');
  await page.keyboard.press('Escape');

  await workbench.openTab('SAVED QUERIES');
  await page.getByRole('rowheader', { name: '__proto__' }).click();
  await expect(workbench.editor).toHaveText('select 7');
  await expect(page.getByRole('region', { name: 'Database' }).getByRole('button').first()).toHaveText(
    'default',
  );

  await workbench.openTab('SAVED QUERIES');
  await workbench.button('Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No saved queries yet')).toBeVisible();
});

test('settings and the database outlast a reload, and a bad value is refused', async ({
  page,
  workbench,
}) => {
  await workbench.execute('create database apiary; use apiary');
  await workbench.openTab('SETTINGS');
  const set = async (name: string, value: string) => {
    await page.getByRole('textbox', { name, exact: true }).fill(value);
    await page.keyboard.press('Enter');
  };
  await set('mapreduce.job.reduces', 'many');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('takes a whole number');
  await set('User name', 'student');
  await expect(workbench.button('Reset User name')).toBeVisible();

  await page.reload();
  await expect(workbench.button('student')).toBeVisible();
  await workbench.openTab('QUERY');
  await workbench.execute('select current_user(), current_database()');
  await workbench.expectFirstRows([['student', 'apiary']]);

  await workbench.openTab('SETTINGS');
  await workbench.button('Reset User name').click();
  await expect(workbench.button('maria_dev')).toBeVisible();
});
