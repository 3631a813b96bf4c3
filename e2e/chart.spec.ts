import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('a chart shows labels whole and ids in their digits, also when saved', async ({ page, workbench }) => {
  const product = 'WHITE HANGING HEART T-LIGHT HOLDER';
  await workbench.execute(`select concat('${product} ', n) product, 12000 + 250 * n customer_id, n * 90000 sold
    from (select posexplode(split(space(11), ' ')) as (n, blank)) numbers`);
  await page.getByRole('tab', { name: 'CHART' }).click();
  await expect(page.getByRole('img', { name: 'bar chart' })).toContainText(`${product} 11`);
  const downloading = page.waitForEvent('download');
  await workbench.button('Save as SVG').click();
  const saved = await (await downloading).path();
  expect(readFileSync(saved, 'utf8')).toContain(`>${product} 11</text>`);

  for (const [choice, option] of [
    ['Chart', 'Scatter'],
    ['X axis', 'customer_id'],
    ['Colour', 'product'],
  ]) {
    await page
      .getByRole('group', { name: 'Chart options' })
      .getByRole('button', { name: new RegExp(`${choice}$`) })
      .click();
    await page.getByRole('option', { name: option }).click();
  }
  const scatter = page.getByRole('img', { name: 'scatter chart' });
  await expect(scatter.getByText('13000', { exact: true })).toBeVisible();
  await expect(scatter.getByText(`${product} 1`, { exact: true })).toBeVisible();
});
