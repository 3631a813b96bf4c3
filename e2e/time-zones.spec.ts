import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { test } from './workbench.ts';

const QUERY = "select from_unixtime(0, 'HH:mm z'), timestamplocaltz '2024-01-01 00:00:00 UTC'";

test.use({ timezoneId: 'Asia/Tokyo' });

test("the page is in the user's zone, and a lab in UTC", async ({ page, workbench }) => {
  await workbench.execute(QUERY);
  await workbench.expectFirstRows([['09:00 JST', '2024-01-01 09:00:00.0 Asia/Tokyo']]);

  await page.goto('./#/labs?url=labs/drivers.lab.json');
  await workbench.button('Start lab').click();
  await workbench.button('Open in worksheet').click();
  await expect(workbench.editor).toContainText('CREATE TABLE');
  await workbench.execute(QUERY);
  await workbench.expectFirstRows([['00:00 UTC', '2024-01-01 00:00:00.0 UTC']]);
});

test("the command is in the computer's zone", () => {
  const env = { ...process.env, TZ: 'Asia/Tokyo' };
  const args = [
    'dist/node/cli.js',
    'beeline',
    '--silent',
    '--outputformat=tsv2',
    '--showHeader=false',
    '-e',
    QUERY,
  ];
  expect(execFileSync(process.execPath, args, { env, encoding: 'utf8' })).toBe(
    '09:00 JST\t2024-01-01 09:00:00.0 Asia/Tokyo\n',
  );
});
