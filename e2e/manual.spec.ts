import { expect } from '@playwright/test';
import { test } from './workbench.ts';

test('the manual is searched, read and run', async ({ page, workbench }) => {
  const heading = (name: string) => page.getByRole('article').getByRole('heading', { name, exact: true });

  await test.step('the palette finds a section', async () => {
    await workbench.button('Search or run a command').click();
    await page.keyboard.type('how do I restore a dropped table');
    await page.getByRole('menuitem', { name: 'Workbench: The trash' }).click();
    await expect(heading('The trash')).toBeInViewport();
    const picture = page.getByRole('img', { name: 'Files View' });
    await expect
      .poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth))
      .toBeGreaterThan(0);
    await expect(heading('The trash')).toBeInViewport();
  });

  await test.step('a link leads to a heading of another page, and Back and reload work', async () => {
    await page.getByRole('article').getByRole('link', { name: 'VISUAL EXPLAIN' }).click();
    await expect(heading('VISUAL EXPLAIN')).toBeInViewport();
    await page.reload();
    await expect(heading('VISUAL EXPLAIN')).toBeInViewport();
    await page.goBack();
    await expect(heading('The trash')).toBeInViewport();
  });

  await test.step('an example runs from its button', async () => {
    await page.getByRole('searchbox', { name: 'Search the manual' }).fill('levenstein');
    await page.getByRole('list', { name: 'Found in the manual' }).getByRole('link').first().click();
    await expect(heading('levenshtein(a, b)')).toBeInViewport();
    await page
      .getByRole('navigation', { name: 'Pages of the manual' })
      .getByRole('link', { name: 'Workbench' })
      .click();
    await workbench.button('Open in worksheet').first().click();
    await expect(workbench.editor).toContainText('honey');
    await workbench.button('Execute').click();
    await workbench.expectFirstRows([['Ashby', 19]]);
  });
});

test('the first screen leads a newcomer into a lab', async ({ page, workbench }) => {
  await page.getByRole('button', { name: 'New to Hive?' }).click();
  await workbench.button('Start lab').click();
  await workbench.button('Open in worksheet').click();
  await expect(workbench.editor).toContainText('honey');
  await workbench.button('Execute').click();
  await workbench.expectFirstRows([['Orchard', 'clover', 12]]);
  await workbench.button('Check').click();
  await expect(page.getByRole('region', { name: 'Lab', exact: true })).toContainText('1 of 5 passed');
  await page.getByRole('button', { name: 'Make a table of a file' }).click();
  await page.getByRole('link', { name: 'hives.csv' }).click();
  await expect(page.getByText('Hilltop,Dunmere')).toBeVisible();
});
