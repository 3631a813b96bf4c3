import { expect, type Locator, type Page } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

const field = (page: Page, name: string): Locator => page.getByRole('textbox', { name, exact: true });

async function secondTab(page: Page): Promise<Workbench> {
  const other = await page.context().newPage();
  await other.goto('./');
  return new Workbench(other);
}

test('Edit keeps the values, asks before it loses one, and takes in what another tab did', async ({
  page,
  workbench,
}) => {
  await workbench.execute(`create table t (item string, price decimal(6,2), old int) stored as orc;
    insert into t values ('tea', 12.35, 1)`);
  await page.goto('./#/tables/default/t');
  await workbench.button('Edit').click();
  await field(page, 'Name of column 1').fill('product');
  await page.getByRole('combobox', { name: 'Type of column 2' }).fill('decimal(3,1)');
  await workbench.button('Remove column 3').click();
  await workbench.button('Move column 2 up').click();

  const other = await secondTab(page);
  await other.execute("alter table t add columns (late string); insert into t values ('jam', 2, 2, 'kept')");
  await expect(field(page, 'Name of column 3')).toHaveValue('late');

  const question = page.getByRole('dialog');
  await workbench.button('Save').click();
  await expect(question).toContainText('12.35 becomes 12.4');
  await question.getByRole('button', { name: 'Cancel' }).click();
  await workbench.button('Save').click();
  await workbench.button('Save anyway').click();
  await page.getByRole('tab', { name: 'SAMPLE' }).click();
  await expect(page.getByRole('grid', { name: 'Sample' }).getByRole('gridcell')).toHaveText([
    '12.4',
    'tea',
    'NULL',
    '2.0',
    'jam',
    'kept',
  ]);
});

test('a setting holds in every tab at once, and an undone restore takes it back', async ({
  page,
  workbench,
}) => {
  const other = await secondTab(page);
  await other.execute('select 1');
  await workbench.openTab('SETTINGS');
  const downloading = page.waitForEvent('download');
  await workbench.button('Back Up').click();
  const zip = await (await downloading).path();
  for (const [name, value] of [
    ['Warehouse path', '/apps/hive'],
    ['User name', 'amy'],
  ] as const) {
    await field(page, name).fill(value);
    await page.keyboard.press('Enter');
    await expect(workbench.button(`Reset ${name}`)).toBeVisible();
  }
  await expect(other.button('amy')).toBeVisible();
  await other.execute('create table t (n int); dfs -ls -C /apps/hive');
  await other.expectFirstRows([['/apps/hive/t']]);

  await page.locator('input[accept=".zip"]').setInputFiles(zip);
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(other.button('maria_dev')).toBeVisible();
  await workbench.button('Undo').click();
  await expect(other.button('amy')).toBeVisible();
  await expect(field(page, 'Warehouse path')).toHaveValue('/apps/hive');
});

test('a backup takes a lab to another browser, where it can be handed in', async ({
  page,
  workbench,
  browser,
}) => {
  await page.goto('./#/labs?url=labs/drivers.lab.json');
  await workbench.button('Start lab').click();
  await workbench.button('Open in worksheet').click();
  await expect(workbench.editor).toContainText('CREATE TABLE');
  await workbench.button('Execute').click();
  await expect(workbench.tables).toContainText('drivers');
  await workbench.button('Check').click();
  await expect(page.getByRole('region', { name: 'Lab', exact: true })).toContainText('1 of 6 passed');
  const inLab = page.url();
  await workbench.openTab('SETTINGS');
  const downloading = page.waitForEvent('download');
  await workbench.button('Back Up').click();
  const zip = await (await downloading).path();

  const other = new Workbench(await browser.newPage());
  await other.page.goto(new URL('./#/settings', inLab).href);
  await other.page.locator('input[accept=".zip"]').setInputFiles(zip);
  await expect(other.page.getByRole('dialog')).toContainText('and 1 lab');
  await other.page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(other.button('Undo')).toBeVisible({ timeout: 30_000 });
  await other.page.goto(inLab);
  await expect(other.tables).toContainText('drivers');
  await other.button('Hand in').click();
  await expect(other.page.getByText('1 of 6 steps pass when')).toBeVisible({ timeout: 30_000 });
  await other.page.close();
});

test('INSERTs do not make the page read the list of tables again', async ({ page, workbench }) => {
  await workbench.execute('create table t (n int)');
  await expect(workbench.tables).toContainText('t');
  const calls = await page.evaluateHandle(() => {
    const methods: string[] = [];
    const post = Reflect.get(Worker.prototype, 'postMessage');
    Worker.prototype.postMessage = function (
      this: Worker,
      ...args: [{ argumentList?: { value?: { method: string } }[] }]
    ) {
      methods.push(args[0]?.argumentList?.[0]?.value?.method ?? '');
      Reflect.apply(post, this, args);
    } as never;
    return methods;
  });
  await workbench.execute(`${'insert into t values (1);'.repeat(20)} select count(*) from t`);
  await workbench.expectFirstRows([[20]]);
  const methods = await calls.jsonValue();
  expect(methods).toContain('execute');
  // A few may be left over from CREATE TABLE.
  expect(methods.filter((method) => ['listTables', 'snapshot'].includes(method)).length).toBeLessThan(5);
});
