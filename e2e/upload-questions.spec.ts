import { expect, type Locator, type Page } from '@playwright/test';
import { workbook } from '../src/importer/testing/imported.ts';
import { test, type Workbench } from './workbench.ts';

const preview = (page: Page): Locator => page.getByRole('table', { name: 'Preview' }).getByRole('cell');
const sample = (page: Page, label: string): Locator => page.getByRole('table', { name: `With “${label}”` });

async function openUploadTable(workbench: Workbench): Promise<void> {
  await workbench.button('NEW TABLE').click();
  await workbench.button('Upload Table').click();
  await expect(workbench.button('Browse')).toBeVisible();
}

async function upload(workbench: Workbench, name: string, data: Uint8Array | string): Promise<void> {
  await openUploadTable(workbench);
  const choosing = workbench.page.waitForEvent('filechooser');
  await workbench.button('Browse').click();
  await (await choosing).setFiles({ name, mimeType: '', buffer: Buffer.from(data) });
}

async function select(page: Page, label: string, option: string): Promise<void> {
  await page.getByRole('button', { name: new RegExp(`${label}$`) }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

test('each choice has a preview, and edits outlast other options', async ({ page, workbench }) => {
  await upload(workbench, 'towns.csv', Buffer.from("town,n\n'Gy\xf5r',1\n", 'latin1'));
  await expect(sample(page, 'Western European')).toHaveText('Gyõr');
  await expect(sample(page, 'Central European')).toHaveText('Győr');
  await expect(workbench.button('Create')).toBeDisabled();
  await page.getByRole('textbox', { name: 'Name of column 2' }).fill('people');
  await page.getByRole('combobox', { name: 'Type of column 2' }).fill('double');
  await page.keyboard.press('Tab');
  await workbench.button('Central European').click();
  await select(page, 'Quote Character', "'");
  await expect(preview(page)).toHaveText(['Győr', '1.0']);
  await expect(page.getByRole('region', { name: 'HiveQL' })).toContainText('people DOUBLE');
  await expect(workbench.button('Create')).toBeEnabled();
});

test('what was chosen for one sheet is not applied to the next', async ({ page, workbench }) => {
  const sheet = (last: string): (string | number)[][] => [
    ['name', 'n'],
    ['Ann', 1],
    ['Bo', 2],
    [last, 3],
  ];
  await upload(workbench, 'shop.xlsx', workbook({ Sales: sheet('Total'), Staff: sheet('Cy') }));
  await workbench.button('Sales').click();
  await expect(sample(page, 'Leave it out').getByRole('deletion')).toHaveText(['Total', '3']);
  await workbench.button('Leave it out').click();
  await page.getByRole('textbox', { name: 'Name of column 1' }).fill('seller');
  await select(page, 'Sheet', 'Staff');
  await expect(preview(page)).toHaveText(['Ann', '1', 'Bo', '2', 'Cy', '3']);
  await expect(page.getByRole('textbox', { name: 'Name of column 1' })).toHaveValue('name');
});

test('one pasted column stays one, and keeps its first cell', async ({ page, workbench }) => {
  await openUploadTable(workbench);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'Li, Bo\r\nWu, Al\r\n');
    clipboardData.setData('text/html', '<table><tr><td>Li, Bo<tr><td>Wu, Al</table>');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await workbench.button('It is data').click();
  await expect(preview(page)).toHaveText(['Li, Bo', 'Wu, Al']);
});
