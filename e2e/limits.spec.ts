import { expect } from '@playwright/test';
import { numbers, REAL_USE, SET_UP } from '../src/engine/testing/large-statements.ts';
import { test } from './workbench.ts';

// A worker has half of Node's stack, and cold code takes the most of it. These come closest to the limits.
const DEEPEST = [
  '62 nested IFs',
  '62 nested subqueries',
  'a chain of 390 additions and subtractions',
  'a sum of 1,000 calls, grouped',
  'an array of 10,000',
  '199 outer joins',
  '590 windows',
  '2,000 ORs',
];

test('the deepest statements that are allowed work in a real worker', async ({ workbench }) => {
  test.slow();
  await workbench.execute(SET_UP);
  for (const name of DEEPEST) {
    const [script, answer] = REAL_USE[name];
    await workbench.attempt(script);
    expect.soft(await workbench.output.getByRole('alert').allTextContents(), name).toEqual([]);
    await expect.soft(workbench.grid.getByRole('gridcell').first(), name).toHaveText(answer);
  }
});

test('Stop ends a huge cross join, and past the memory budget the tab lives', async ({ workbench, page }) => {
  await workbench.execute(`create table t as select i from ${numbers(100_000)} n`);
  const engine = page.workers().find((worker) => worker.url().includes('engine'))!;
  await workbench.enter('select sum(a.i * b.i % (c.i + 1)) from t a, t b, t c');
  await workbench.button('Execute').click();
  await workbench.button('Stop').click();
  await expect(workbench.button('Execute')).toBeVisible();
  await workbench.attempt('set skep.memory.budget=64m; select size(collect_list(a.i)) from t a, t b');
  await expect(workbench.output).toContainText('budget of 64 MB');
  await workbench.execute('select count(*) from t');
  await workbench.expectFirstRows([[100_000]]);
  expect(page.workers()).toContain(engine);
});
