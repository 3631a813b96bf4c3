import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('the terminal and lab links work without what an older Safari lacks', async ({ page, workbench }) => {
  await page.addInitScript(
    'delete AbortSignal.any; delete URL.canParse; delete StorageManager.prototype.estimate',
  );
  await page.reload();
  await workbench.openTab('SETTINGS');
  await expect(page.getByText('Space in use')).toBeVisible();

  await workbench.openView('Terminal');
  const screen = page.locator('.xterm-rows');
  await expect(screen).toContainText('maria_dev@');
  await page.locator('.xterm').click();
  await page.keyboard.type('echo $((6 * 7))\n');
  await expect(screen).toContainText('42');

  await page.goto('./#/labs?url=labs/drivers.lab.json');
  await expect(workbench.button('Start lab')).toBeVisible();
});
