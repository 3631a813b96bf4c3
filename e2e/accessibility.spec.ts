import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { LAB_SCENES, SCENES } from './scenes.ts';
import { test, type Workbench } from './workbench.ts';

test('axe finds no serious fault in any view, light or dark', ({ workbench }) => audit(workbench, SCENES));

test('axe finds no serious fault in labs, light or dark', ({ workbench }) => audit(workbench, LAB_SCENES));

async function audit(workbench: Workbench, scenes: typeof SCENES): Promise<void> {
  const { page } = workbench;
  test.slow();
  for (const [scene, enter] of Object.entries(scenes)) {
    await expect(await enter(workbench)).toBeVisible();
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      const { violations } = await new AxeBuilder({ page }).analyze();
      const faults = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      expect.soft(faults, `${scene}, ${colorScheme}`).toEqual([]);
    }
  }
}
