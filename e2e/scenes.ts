import type { Locator, Page } from '@playwright/test';
import { cellsOf, NotebookPage } from './notebook.ts';
import type { Workbench } from './workbench.ts';

/** On a phone, panes that stand side by side on a desktop take turns. */
async function showPane(page: Page, title: string): Promise<void> {
  if (page.viewportSize()!.width < 600) await page.getByRole('button', { name: title, exact: true }).tap();
}

/** Each scene goes on from the one before, and returns something that shows once it is ready. */
export const SCENES: Record<string, (workbench: Workbench) => Promise<Locator>> = {
  'the first screen': async ({ editor }) => editor,
  async 'a result'({ page, grid }) {
    await page.getByRole('button', { name: 'Truck drivers' }).click();
    await showPane(page, 'List of tables');
    await page.getByRole('row', { name: 'sample_drivers' }).click();
    await showPane(page, 'Worksheet');
    return grid.getByRole('gridcell').first();
  },
  async 'a sorted result and its profiles'(workbench) {
    await workbench.grid.getByText('total_hours').click();
    await workbench.button('Remove total_hours').waitFor();
    await workbench.button('Profile columns').click();
    return workbench.page.getByRole('img', { name: 'Histogram' }).first();
  },
  async CHART({ page }) {
    await page.getByRole('tab', { name: 'CHART' }).click();
    return page.getByRole('img', { name: 'bar chart' });
  },
  async PIVOT({ page }) {
    await page.getByRole('tab', { name: 'PIVOT' }).click();
    return page.getByRole('grid', { name: 'Pivot' }).getByRole('gridcell').first();
  },
  async SHUFFLE({ page }) {
    await page.getByRole('tab', { name: 'SHUFFLE' }).click();
    return page.getByRole('listitem', { name: 'Reduce' }).first();
  },
  async 'VISUAL EXPLAIN'({ page }) {
    await page.getByRole('tab', { name: 'VISUAL EXPLAIN' }).click();
    await page.getByRole('button', { name: 'Map Join Operator' }).click();
    return page.getByRole('region', { name: 'Map Join Operator' });
  },
  async 'an error'(workbench) {
    await workbench.attempt('create table t as select null + 1 as n; select nmae, ${x} from sample_drivers');
    return workbench.output.getByRole('alert');
  },
  async LOG({ page }) {
    await page.getByRole('tab', { name: 'LOG' }).click();
    return page.getByRole('list', { name: 'Log' });
  },
  async 'the function reference'(workbench) {
    await workbench.button('Insert UDF').click();
    await workbench.page.getByRole('menuitem', { name: 'Function reference' }).click();
    return workbench.page.getByRole('region', { name: 'Description' });
  },
  async Share(workbench) {
    await workbench.button('Close').click();
    await workbench.button('Share').click();
    return workbench.page.getByText(/^All of it is in the link.*characters/);
  },
  async 'Save As'(workbench) {
    await workbench.button('Close').click();
    await workbench.button('Save As').click();
    return workbench.button('Save');
  },
  async 'SAVED QUERIES'(workbench) {
    await workbench.button('Save').click();
    await workbench.openTab('SAVED QUERIES');
    return workbench.button('Delete');
  },
  async JOBS(workbench) {
    await workbench.openTab('JOBS');
    return workbench.page.getByRole('gridcell', { name: 'SUCCEEDED' });
  },
  async TABLES(workbench) {
    await workbench.openTab('TABLES');
    await workbench.page.getByRole('row', { name: 'sample_drivers' }).click();
    return workbench.page.getByRole('grid', { name: 'Columns' });
  },
  async 'NEW TABLE'(workbench) {
    await workbench.button('NEW TABLE').click();
    return workbench.page.getByRole('tab', { name: 'ADVANCED' });
  },
  async 'Upload Table'(workbench) {
    await workbench.button('Upload Table').click();
    await workbench.page
      .locator('input[type=file]')
      .last()
      .setInputFiles({
        name: 'a.csv',
        mimeType: 'text/csv',
        buffer: Buffer.from('day,n\n1/2/2024,n/a\n,1\n'),
      });
    return workbench.page.getByRole('table', { name: 'Preview' });
  },
  async UDFs(workbench) {
    await workbench.openTab('UDFs');
    await workbench.button('NEW UDF').click();
    return workbench.page.getByText('reverse');
  },
  async SETTINGS(workbench) {
    await workbench.openTab('SETTINGS');
    return workbench.page.getByRole('textbox', { name: 'Warehouse path' });
  },
  async NOTEBOOKS({ page }) {
    const notebook = new NotebookPage(page);
    await notebook.open(
      cellsOf('# Drivers', 'select name, ssn from sample_drivers where name = null or ${n} = 1'),
      {
        variables: [['n', '1']],
      },
    );
    await notebook.runAll(2);
    await notebook.cell(2).getByRole('button', { name: 'Chart' }).click();
    await page.getByRole('textbox', { name: 'n', exact: true }).fill('2');
    return notebook.cell(2).getByRole('img', { name: 'bar chart' });
  },
  async 'Files View'(workbench) {
    await workbench.openView('Files View');
    return workbench.file('user');
  },
  async Terminal(workbench) {
    await workbench.openView('Terminal');
    return workbench.page.getByText('[maria_dev@skep').first();
  },
  async Manual({ page }) {
    await page.goto('./#/manual/workbench');
    return page.getByRole('article');
  },
  async History(workbench) {
    await workbench.button('History').click();
    return workbench.page.getByRole('list', { name: 'Steps' });
  },
  async 'the palette'(workbench) {
    await workbench.page.keyboard.press('Escape');
    await workbench.button('Search or run a command').click();
    return workbench.page.getByRole('menuitem', { name: 'sample_drivers' });
  },
};

export const LAB_SCENES: typeof SCENES = {
  async 'a gradebook'(workbench) {
    const { page } = workbench;
    await page.goto('./#/labs/teach');
    await page.locator('input[webkitdirectory]').setInputFiles('labs/1-drivers');
    await workbench.button('Try it').waitFor({ timeout: 30_000 });
    await page.locator('input[type=file]').first().setInputFiles('labs/1-drivers/lab.md');
    return page.getByRole('gridcell', { name: '0 of 10' });
  },
  async Labs(workbench) {
    await workbench.openTab('All labs');
    return workbench.page.getByRole('listitem', { name: 'Retail analysis' });
  },
  async 'the start of a lab'(workbench) {
    await workbench.page.goto('./#/labs?url=labs/pitfalls.lab.json');
    return workbench.button('Start lab');
  },
  async 'a failed check'(workbench) {
    await workbench.button('Start lab').click();
    await workbench.button('Hint 1 of 3').click();
    await showPane(workbench.page, 'Workbench');
    await workbench.execute('select * from members');
    await showPane(workbench.page, 'Steps');
    await workbench.button('Check').click();
    return workbench.page.getByRole('table', { name: 'Extra' });
  },
  async 'Hand in'(workbench) {
    await workbench.button('Hand in').click();
    return workbench.page.getByText('0 of 6 steps pass');
  },
};
