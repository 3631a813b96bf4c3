import { expect, type Locator } from '@playwright/test';
import { test, Workbench } from './workbench.ts';

const NUMBERS = "(select posexplode(split(space(9000), ' ')) as (n, blank))";
const ENDLESS = `select sum(a.n * b.n % 7 * c.n) from ${NUMBERS} a, ${NUMBERS} b, ${NUMBERS} c`;

const tabsOf = ({ page }: Workbench) => page.getByRole('tablist', { name: 'Worksheets' }).getByRole('tab');
const databaseOf = ({ page }: Workbench) =>
  page.getByRole('region', { name: 'Database' }).getByRole('button').first();

/** As a hand does it: at one spot, whatever is there by the second click. */
async function clickTwice(button: Locator) {
  await button.hover();
  const { mouse } = button.page();
  await mouse.down();
  await mouse.up();
  await button.page().waitForTimeout(100);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test('typing beside a second tab loses nothing, and closing there closes only there', async ({
  page,
  context,
  workbench,
}) => {
  await workbench.enter('-- ');
  const other = new Workbench(await context.newPage());
  await other.page.goto('./');
  await expect(other.editor).toHaveText('--');
  await page.bringToFront();
  await page.keyboard.type('a quick brown fox', { delay: 150 });
  for (const tab of [workbench, other]) {
    await expect(tab.editor).toHaveText('-- a quick brown fox');
    await expect(tabsOf(tab)).toHaveCount(1);
  }

  await tabsOf(other).getByTitle('Close').click();
  await expect(other.editor).toHaveText('');
  await page.reload();
  await expect(workbench.editor).toHaveText('-- a quick brown fox');

  await other.page.reload();
  await other.button('Worksheet actions').click();
  await other.page.getByRole('menuitem', { name: 'Reopen a closed worksheet' }).click();
  await other.page.getByRole('rowheader', { name: 'Worksheet1' }).click();
  await expect(other.editor).toHaveText('-- a quick brown fox');
});

test('a job and a saved query run again where they were written, with their variables', async ({
  page,
  workbench,
}) => {
  const query = "select current_database(), '${city}'";
  await workbench.execute('create database y2024; create database y2023; use y2023');
  await workbench.enter(query);
  await page.getByRole('group', { name: 'Variables' }).getByLabel('city').fill('Oslo');
  await workbench.button('Execute').click();
  await workbench.expectFirstRows([['y2023', 'Oslo']]);
  await workbench.button('Save As').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('cities');
  await workbench.button('Save').click();

  await workbench.button('New worksheet').click();
  await workbench.execute(`use y2024; ${query}`);
  await workbench.expectFirstRows([['y2024', '${city}']]);
  await workbench.button('Use the value from cities').click();
  await expect(page.getByRole('textbox', { name: 'city' })).toHaveValue('Oslo');
  await tabsOf(workbench).first().click();
  await expect(databaseOf(workbench)).toContainText('y2023');
  await workbench.execute('use y2024');
  await page.reload();

  const row = page.getByRole('row').filter({ hasText: query }).filter({ hasText: 'y2023city=Oslo' });
  for (const view of ['JOBS', 'SAVED QUERIES']) {
    await workbench.openTab(view);
    await row.getByRole('rowheader').click();
    if (view === 'JOBS') await workbench.button('Open in worksheet').click();
    await expect(workbench.grid).toBeHidden();
    await workbench.editor.click();
    await workbench.button('Execute').click();
    await workbench.expectFirstRows([['y2023', 'Oslo']]);
  }
  await tabsOf(workbench).first().click();
  await expect(databaseOf(workbench)).toContainText('y2024');
});

test('Skip goes on after edits, and a double click runs and undoes once', async ({ page, workbench }) => {
  const insert = (n: number) => `insert into t values (${n});\n`;
  await workbench.attempt(`create table t (n int);\n${insert(1)}selct;\n${insert(20)}${insert(300)}`);
  await workbench.enter(`-- mended\ncreate table t (n int);\n${insert(1)}${insert(20)}${insert(300)}`);
  await clickTwice(workbench.button('Skip and continue'));
  await expect(page.getByRole('radio')).toHaveText([/\(20\)/, /\(300\)/]);

  await workbench.enter(insert(4000));
  await clickTwice(workbench.button('Execute'));
  await expect(workbench.output).toContainText('Doneinsert into t values (4000)');
  await workbench.execute(insert(50_000));
  await workbench.button('History').click();
  await clickTwice(page.getByRole('list', { name: 'Steps' }).getByRole('button').first());
  await expect(page.getByRole('list', { name: 'Steps' }).getByRole('button').first()).toHaveText('Redo');
  await page.getByRole('dialog', { name: 'History' }).getByRole('button', { name: 'Close' }).click();
  await workbench.execute('select sum(n) from t');
  await workbench.expectFirstRows([[4321]]);
});

test('a worksheet behind another says that it waits, and stops at once', async ({ workbench }) => {
  await workbench.enter(ENDLESS);
  await workbench.button('Execute').click();
  await workbench.button('New worksheet').click();
  await workbench.enter('select 1');
  await workbench.button('Execute').click();
  await expect(workbench.output).toContainText('Waiting');
  await workbench.button('Stop').click();
  await expect(workbench.output).toContainText('Stopped');

  await workbench.editor.click();
  await workbench.button('Execute').click();
  await tabsOf(workbench).first().click();
  await expect(workbench.output).toContainText('Running statement 1');
  await workbench.button('Stop').click();
  await tabsOf(workbench).last().click();
  await workbench.expectFirstRows([[1]]);
});

test('the Alt+F8 panel closes when its error is mended', async ({ page, workbench }) => {
  await workbench.enter('select nope');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await page.keyboard.press('Alt+F8');
  await expect(page.locator('.marker-widget')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type('select 1');
  await expect(page.locator('.marker-widget')).toBeHidden();
});

test('twelve worksheets keep their names in sight', async ({ workbench }) => {
  for (let count = 1; count < 12; count++) await workbench.button('New worksheet').click();
  await expect(tabsOf(workbench).last()).toHaveAccessibleName('Worksheet12');
  await expect(tabsOf(workbench).last()).toBeInViewport({ ratio: 0.9 });
  const cut = await tabsOf(workbench)
    .locator('span')
    .evaluateAll((spans) => spans.filter((span) => span.scrollWidth > span.clientWidth).length);
  expect(cut).toBe(0);
});
