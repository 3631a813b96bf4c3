import { expect } from '@playwright/test';
import { test } from './workbench.ts';

const JOIN = 'select name, week from sample_drivers d join sample_timesheet t on d.driver_id = t.driver_id';

test('SHUFFLE and VISUAL EXPLAIN show the same join, as hive.auto.convert.join has it', async ({
  page,
  workbench,
}) => {
  const show = (name: string) => page.getByRole('tab', { name }).click();
  const phase = (name: string) => page.getByRole('listitem', { name, exact: true });
  await page.getByRole('button', { name: 'Truck drivers' }).click();
  await expect(workbench.grid).toBeVisible();

  await workbench.execute(JOIN);
  await show('SHUFFLE');
  await expect(phase('Broadcast').getByRole('table', { name: 'sample_timesheet' })).toBeVisible();
  await expect(phase('Map').getByRole('table', { name: 'sample_drivers' })).toBeVisible();
  await expect(phase('Shuffle')).toBeHidden();
  await show('VISUAL EXPLAIN');
  await expect(page.getByRole('button', { name: 'Map Join Operator' })).toBeVisible();

  await workbench.execute(`set hive.auto.convert.join=false; ${JOIN}`);
  await show('VISUAL EXPLAIN');
  await expect(page.getByRole('group', { name: 'Reducer 3' })).toContainText('Merge Join Operator');
  await show('SHUFFLE');
  await expect(
    page.getByRole('region', { name: 'Reducer 3: sample_drivers JOIN sample_timesheet' }),
  ).toBeVisible();
  // One driver and three of the 52 weeks make three rows.
  await expect(phase('Shuffle').getByRole('rowgroup').nth(1).getByRole('row')).toHaveText([
    /sample_drivers/,
    ...Array<RegExp>(3).fill(/sample_timesheet/),
    'and 49 more of sample_timesheet',
  ]);
  await expect(phase('Reduce').getByRole('rowgroup').nth(1).getByRole('row')).toHaveCount(3);
});
