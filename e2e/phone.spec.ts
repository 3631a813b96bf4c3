import { expect } from '@playwright/test';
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
      await page.screenshot({ path: `${process.env.SKEP_SCREENSHOTS}/${scene}.png` });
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
