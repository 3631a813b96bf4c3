import { expect } from '@playwright/test';
import { MockServer } from '../src/node/cluster/testing/mock-server.ts';
import { counting } from '../src/node/cluster/testing/mock-service.ts';
import { startBridge } from './cluster/processes.ts';
import { LAB_SCENES, SCENES } from './scenes.ts';
import { test, type Workbench } from './workbench.ts';

const WIDTH = 390;

test.use({ viewport: { width: WIDTH, height: 760 }, isMobile: true, hasTouch: true });

/** In the page: the controls that lie beyond the screen's sides, where no swipe brings them into sight. */
function controlsOutOfReach(width: number): string[] {
  const scrolls = (element: Element | null): boolean =>
    element !== null &&
    ((/auto|scroll/.test(getComputedStyle(element).overflowX) &&
      !element.matches('[data-panel] > *') &&
      element.scrollWidth > element.clientWidth) ||
      scrolls(element.parentElement));
  return [...document.querySelectorAll('button, a, input, [role=tab], [role=menuitem]')]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .filter((control) => !control.closest('.monaco-editor, .xterm, .react-flow'))
    .filter((control) => {
      const { left, right } = control.getBoundingClientRect();
      return (left < -1 || right > width + 1) && !scrolls(control.parentElement);
    })
    .map((control) => control.ariaLabel ?? control.textContent);
}

/** With SKEP_SCREENSHOTS=FOLDER, it also leaves a picture of each scene there. */
async function audit(workbench: Workbench, scenes: typeof SCENES): Promise<void> {
  const { page } = workbench;
  test.slow();
  for (const [scene, enter] of Object.entries(scenes)) {
    await expect(await enter(workbench)).toBeVisible({ timeout: 30_000 });
    if (process.env.SKEP_SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SKEP_SCREENSHOTS}/${scene}.png`, animations: 'disabled' });
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), scene).toBe(WIDTH);
    expect.soft(await page.evaluate(controlsOutOfReach, WIDTH), scene).toEqual([]);
  }
}

test('every view fits a phone', ({ workbench }) => audit(workbench, SCENES));

const tap = ({ page }: Workbench, name: string) =>
  page.getByRole('button', { name, exact: true }).last().tap();

const fileDialog = (action: string) => async (workbench: Workbench) => {
  await tap(workbench, 'Cancel');
  await tap(workbench, action);
  return workbench.page.getByRole('dialog');
};

const FILE_SCENES: typeof SCENES = {
  async 'two files chosen by tapping'(workbench) {
    const { page } = workbench;
    await page.goto('./#/files/tmp');
    for (const name of ['a.csv', 'timesheet of the drivers.csv'])
      await workbench.upload(name, 'id,name\n1,honey\n');
    for (const size of await page.getByRole('gridcell', { name: '16 B' }).all()) await size.tap();
    return page.getByRole('row', { selected: true }).nth(1);
  },
  async Rename(workbench) {
    await workbench.page.getByRole('gridcell', { name: '16 B' }).last().tap();
    await tap(workbench, 'Rename');
    return workbench.page.getByRole('dialog');
  },
  Permissions: fileDialog('Permissions'),
  Move: fileDialog('Move'),
  Delete: fileDialog('Delete'),
  async 'a file'(workbench) {
    await tap(workbench, 'Cancel');
    await workbench.file('a.csv').tap();
    return workbench.page.getByText('honey');
  },
  async 'the trash'(workbench) {
    await workbench.page.goto('./#/files/tmp');
    await workbench.page.getByRole('gridcell', { name: '16 B' }).last().tap();
    await tap(workbench, 'Delete');
    await tap(workbench, 'Delete');
    await expect(workbench.page.getByRole('dialog')).toBeHidden();
    await workbench.page.getByLabel('Trash', { exact: true }).tap();
    return workbench.page.getByRole('grid').getByText('timesheet of the drivers.csv').first();
  },
  async NOTIFICATIONS(workbench) {
    await workbench.openView('Hive View 2.0');
    await workbench.page.getByRole('button', { name: 'NOTIFICATIONS' }).tap();
    return workbench.page.getByRole('dialog');
  },
};

test('files are managed by touch', ({ workbench }) => audit(workbench, FILE_SCENES));

const FORM_SCENES: typeof SCENES = {
  async 'Edit table'(workbench) {
    await workbench.execute(`create table prices_of_the_season (item string, price decimal(6,2)) stored as orc;
      insert into prices_of_the_season values ('tea', 12.35)`);
    await workbench.page.goto('./#/tables/default/prices_of_the_season');
    await tap(workbench, 'Edit');
    await workbench.page.getByRole('combobox', { name: 'Type of column 2' }).fill('decimal(3,1)');
    await workbench.page.getByRole('textbox', { name: 'Name of column 1' }).fill('product');
    return workbench.button('Save');
  },
  async 'an edit that would change values'(workbench) {
    await tap(workbench, 'Save');
    return workbench.button('Save anyway');
  },
  async 'the restore of a backup'(workbench) {
    const { page } = workbench;
    await tap(workbench, 'Save anyway');
    await page.getByRole('tab', { name: 'SAMPLE' }).waitFor();
    await page.goto('./#/settings');
    const downloading = page.waitForEvent('download');
    await tap(workbench, 'Back Up');
    const zip = test.info().outputPath((await downloading).suggestedFilename());
    await (await downloading).saveAs(zip);
    await page.locator('input[accept=".zip"]').setInputFiles(zip);
    return page.getByRole('dialog');
  },
  async 'a restore from the trash whose place is taken'(workbench) {
    await tap(workbench, 'Cancel');
    await workbench.page.goto('./#/files/user/maria_dev/.Trash/Current');
    await workbench.page.getByRole('grid').getByText('Earlier columns of').tap();
    await tap(workbench, 'Restore');
    return workbench.page.getByRole('dialog');
  },
};

test('forms and restores fit a phone', ({ workbench }) => audit(workbench, FORM_SCENES));

test('the dialogs of a cluster fit a phone', async ({ page, workbench }) => {
  const server = await new MockServer({ transport: 'sasl', login: 'amy:hunter2' }).listen();
  const query = 'select explode(array(0, -1)) n';
  server.script.set(query, counting(1200));
  const bridge = await startBridge(server.url);
  await audit(workbench, {
    async 'the login'() {
      await page.goto(bridge.url);
      await page.getByRole('radio', { name: `127.0.0.1:${server.port}` }).tap();
      return page.getByRole('dialog').getByLabel('Password');
    },
    async 'a result of the cluster'() {
      await page.getByRole('textbox', { name: 'User' }).fill('amy');
      await page.getByLabel('Password').fill('hunter2');
      await page.keyboard.press('Enter');
      await expect(page.getByRole('dialog')).toBeHidden();
      await workbench.execute(query);
      return workbench.button('Fetch More');
    },
    async 'a copy from the cluster'() {
      await page.getByRole('button', { name: /^Copy to/i }).tap();
      return page.getByRole('dialog');
    },
    async 'a comparison'() {
      await tap(workbench, 'Cancel');
      await tap(workbench, 'Compare Both Sides');
      return page.getByRole('dialog').getByText('only on the cluster').first();
    },
  }).finally(() => Promise.all([bridge.stop(), server.close()]));
});

test('labs fit a phone', ({ workbench }) => audit(workbench, LAB_SCENES));

test('a command in the terminal is stopped by touch', async ({ page, workbench }) => {
  await workbench.openView('Terminal');
  const screen = page.locator('.xterm-rows');
  await expect(screen).toContainText('maria_dev@');
  await screen.tap({ force: true });
  await page.keyboard.type('echo $((6 * 7)); sleep 999\n');
  await expect(screen).toContainText('42');
  await workbench.button('Ctrl+C').tap();
  await expect(screen).toContainText(/42.*maria_dev@/s);
});
