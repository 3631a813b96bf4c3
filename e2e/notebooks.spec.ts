import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { cellsOf, NotebookPage } from './notebook.ts';
import { test } from './workbench.ts';

const fixture = (name: string) => fileURLToPath(new URL(`../src/notebook/testing/${name}`, import.meta.url));

test('a notebook is written, run and rearranged by keyboard, and lasts through a reload and in a second tab', async ({
  workbench,
  page,
}) => {
  const notebook = new NotebookPage(page);
  const { keyboard } = page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  await workbench.openTab('NOTEBOOKS');
  await expect(page.getByRole('textbox', { name: 'Cell editor' })).toBeFocused();
  await keyboard.type('SELECT 1');
  await press('Shift+Enter');
  await keyboard.type('SELECT 2');
  await press('ControlOrMeta+Enter');
  await notebook.expectRows(1, [[1]]);
  await notebook.expectRows(2, [[2]]);
  await press('Escape', 't');
  await keyboard.type('# Bees');
  await press('Escape', 'Alt+ArrowUp', 'Alt+ArrowUp');
  await expect(notebook.cell(1).getByRole('heading', { name: 'Bees' })).toBeVisible();
  await press('ArrowDown', 'Delete', 'Delete', 'z', 'z', 'Alt+ArrowDown', 'Enter', 'End', '0');
  expect(await notebook.texts()).toEqual(['# Bees', 'SELECT 2', 'SELECT 10']);

  const second = new NotebookPage(await page.context().newPage());
  await second.page.goto('./#/notebooks');
  await second.cell(2).getByText('SELECT 2').click();
  await second.page.keyboard.press('End');
  await second.page.keyboard.type('2');
  await expect(notebook.cell(2)).toContainText('SELECT 22');
  await page.reload();
  expect(await notebook.texts()).toEqual(['# Bees', 'SELECT 22', 'SELECT 10']);
});

test('a result says why it is out of date, and a failure or Stop ends a run', async ({ workbench, page }) => {
  const notebook = new NotebookPage(page);
  const setUp = 'CREATE DATABASE IF NOT EXISTS farm; USE farm; CREATE TABLE IF NOT EXISTS t AS SELECT 1 a';
  await notebook.open(cellsOf(setUp, 'SELECT sum(a) * ${n} FROM t'), { variables: [['n', '5']] });
  await notebook.runAll(2);
  await notebook.expectRows(2, [[5]]);
  const rerun = async (rows: number) => {
    await notebook.cell(2).getByRole('button', { name: 'Run cell' }).click();
    await notebook.expectRows(2, [[rows]]);
    await expect(notebook.cell(2)).not.toContainText('Out of date');
  };
  await page.getByRole('textbox', { name: 'n', exact: true }).fill('7');
  await expect(notebook.cell(2)).toContainText('a variable has changed');
  await rerun(7);
  await workbench.openTab('QUERY');
  await page.getByRole('textbox', { name: 'Query editor' }).focus();
  await page.keyboard.insertText('INSERT INTO farm.t VALUES (1)');
  await workbench.button('Execute').click();
  await expect(workbench.output).toContainText('Done');
  await workbench.openTab('NOTEBOOKS');
  await expect(notebook.cell(2)).toContainText('the data that it read has changed');
  await rerun(14);
  await notebook.cell(1).getByRole('button', { name: 'Run cell' }).click();
  await expect(notebook.cell(2)).toContainText('a cell above has run since');

  await notebook.select(1);
  await page.keyboard.press('Enter');
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(';!');
  await expect(notebook.cell(1)).toContainText('the cell has been edited');
  await expect(notebook.cell(2)).toContainText('a cell above has changed');

  const numbers =
    "(SELECT pos FROM (SELECT 1) s LATERAL VIEW posexplode(split(space(9999), ' ')) e AS pos, v)";
  const endless = `SELECT sum(a.pos * b.pos % (c.pos + 1)) FROM ${numbers} a, ${numbers} b, ${numbers} c`;
  await notebook.open(cellsOf('SELEC 1', endless, 'SELECT 3'), { title: 'Halts' });
  await notebook.runAll(1);
  await expect(notebook.cell(2)).not.toContainText(/Waiting|Running/);
  await notebook.select(2);
  await workbench.button('Run from here').click();
  await expect(notebook.cell(3)).toContainText('Waiting');
  await workbench.button('Stop').click();
  await expect(notebook.cell(2)).toContainText('Stopped');
  await expect(notebook.cell(3)).not.toContainText(/Waiting|1 row/);
});

test('a Zeppelin note that is dropped runs, and a notebook opens from Files View', async ({
  workbench,
  page,
}) => {
  const notebook = new NotebookPage(page);
  await expect(workbench.editor).toBeVisible();
  await workbench.drop(fixture('zeppelin-note.json'));
  await expect(page.getByText('Kept as text, and not run: 1 paragraph for %pyspark.')).toBeVisible();
  await notebook.runAll(6);
  await notebook.expectRows(6, [[1]]);
  await notebook.expectRows(4, [
    ['hill', 14],
    ['river', 8],
  ]);
  await expect(notebook.cell(4).getByRole('img', { name: 'bar chart' })).toBeVisible();

  await workbench.openView('Files View');
  await workbench.upload('honey.hql', readFileSync(fixture('version-1/honey.hql'), 'utf8'));
  await workbench.file('honey.hql').click();
  await expect(page.getByRole('tab', { name: 'Honey by apiary', selected: true })).toBeVisible();
});

test('a report holds results, charts and notes, and users’ text stays text in it', async ({
  workbench,
  page,
}) => {
  const notebook = new NotebookPage(page);
  const markup = '</style></title><script>alert(1)</script><img src=x onerror=alert(1)>';
  const cells = cellsOf(
    `# Heading\n\n${markup}\n\n[link](javascript:alert(1)) ![far](http://127.0.0.1:1/a.png)`,
    `SELECT '${markup}' AS \`<b>\`, 2 AS n, NULL AS nothing`,
    'SELECT 1 WHERE 1 = NULL',
  );
  await notebook.open(cells, { title: markup });
  await notebook.runAll(3);
  await notebook.cell(2).getByRole('button', { name: 'Chart' }).click();
  await expect(notebook.cell(2).getByRole('group', { name: 'Picture' })).toBeVisible();
  const html = await notebook.saved(() => workbench.button('Export Report').click());

  const report = await page.context().newPage();
  await report.setContent(html);
  await expect(report).toHaveTitle(markup);
  await expect(report.getByRole('cell')).toHaveText([markup, '2', 'NULL']);
  await expect(report.locator('.note')).toContainText('IS NULL');
  await expect(report.locator('script, a, b, [onerror], link')).toHaveCount(0);
  expect(
    await report
      .locator('img')
      .evaluateAll((all: HTMLImageElement[]) => all.map((image) => image.naturalWidth)),
  ).toEqual([960]);
});

test('a long notebook has one editor, and draws and holds only some results', async ({
  workbench: { page },
}) => {
  const notebook = new NotebookPage(page);
  const many =
    "SELECT pos, 1, 2, 3, 4, 5, 6, 7, 8, 9 FROM (SELECT 1) s LATERAL VIEW posexplode(split(space(299999), ' ')) e AS pos, v";
  const charted = {
    kind: 'query',
    text: many,
    chart: { kind: 'histogram', x: 'pos', summary: 'sum' },
  } as const;
  await notebook.open(cellsOf(charted, many, ...Array.from({ length: 58 }, (_, at) => `SELECT ${at + 3}`)));
  await notebook.runAll(60);
  await notebook.expectRows(60, [[60]]);
  await expect.poll(() => page.getByRole('grid', { name: 'Results' }).count()).toBeLessThan(20);
  await notebook.select(1);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: /^Cell \d+$/ }).locator('.monaco-editor')).toHaveCount(1);
  await expect(notebook.cell(1)).toContainText('Only the first 128 rows are still held');
  await expect(notebook.cell(1).getByRole('group', { name: 'Picture' })).toBeVisible();
  await expect(notebook.cell(2)).not.toContainText('still held');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('cells are added, moved, deleted and brought back by touch', async ({ workbench, page }) => {
    const notebook = new NotebookPage(page);
    await notebook.open(cellsOf('# Bees', 'SELECT 1'));
    await notebook.cell(1).tap();
    await workbench.button('Move down').tap();
    await workbench.button('Cell actions').tap();
    await page.getByRole('menuitem', { name: 'Add a query above' }).tap();
    await expect(page.getByRole('textbox', { name: 'Cell editor' })).toBeFocused();
    await page.keyboard.insertText('SELECT 2');
    await notebook.cell(2).getByRole('button', { name: 'Run cell' }).tap();
    await notebook.expectRows(2, [[2]]);
    await workbench.button('Delete cell').tap();
    await expect(notebook.cell(3)).toBeHidden();
    await workbench.button('Undo').tap();
    expect(await notebook.texts()).toEqual(['SELECT 1', 'SELECT 2', '# Bees']);
  });
});
