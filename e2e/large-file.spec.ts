import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { chromiumOnPath } from './chromium.ts';
import { watchPeakMemory } from './tab-memory.ts';
import { Workbench } from './workbench.ts';

/** The full size is `SKEP_FILE_MB=2048`. */
const FILE_MB = Number(process.env.SKEP_FILE_MB ?? 32);
const TIMEOUT = 90_000 + 500 * FILE_MB;
const ROWS_PER_MB = 2 ** 20 / 64;

/** Lines of 64 bytes: a number, one of four groups, and a text that never repeats. */
function writeOrders(path: string): void {
  for (let start = 0; start < FILE_MB * ROWS_PER_MB; start += ROWS_PER_MB) {
    let lines = '';
    for (let id = start; id < start + ROWS_PER_MB; id++)
      lines += `${`${id},g${id % 4},note ${id} `.padEnd(63, 'x')}\n`;
    appendFileSync(path, lines);
  }
}

test('a file of four times the memory budget is scanned, grouped, exported and sorted', async ({
  baseURL,
}) => {
  test.setTimeout(TIMEOUT);
  const rows = FILE_MB * ROWS_PER_MB;
  const folder = mkdtempSync(join(tmpdir(), 'skep-large-'));
  // Only a profile on the disk keeps IndexedDB out of memory.
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: chromiumOnPath(),
  });
  try {
    writeOrders(join(folder, 'orders.csv'));
    const page = await context.newPage();
    const workbench = new Workbench(page);
    const peakMegabytes = await watchPeakMemory(context);
    async function run(script: string): Promise<void> {
      await workbench.enter(script);
      await workbench.button('Execute').click();
      await expect(workbench.summary).toBeVisible({ timeout: TIMEOUT });
    }

    await page.goto(`${baseURL}#/query`);
    await run(`set skep.memory.budget=${FILE_MB / 4}m`);
    await page.goto(`${baseURL}#/files/tmp`);
    await workbench.button('Upload').click();
    await page
      .getByRole('dialog')
      .locator('input[type=file]')
      .first()
      .setInputFiles(join(folder, 'orders.csv'));
    await expect(workbench.file('orders.csv')).toBeVisible({ timeout: TIMEOUT });
    await workbench.openView('Hive View 2.0');

    await run(`create table orders (id int, kind string, note string) row format delimited fields terminated by ',';
      load data inpath '/tmp/orders.csv' into table orders;
      select kind, count(*), max(id) from orders where note like '%x' group by kind`);
    await workbench.expectFirstRows([['g0', rows / 4, rows - 4]]);
    await run(`insert overwrite directory '/tmp/out' select * from orders where kind <> 'g0';
      create external table exported like orders location '/tmp/out';
      select count(*) from exported`);
    await workbench.expectFirstRows([[(rows * 3) / 4]]);
    await run('select * from orders order by id desc');
    await workbench.expectFirstRows([
      [rows - 1, 'g3', `note ${rows - 1} `.padEnd(63 - `${rows - 1},g3,`.length, 'x')],
    ]);
    if (process.env.SKEP_FILE_MB) console.log(`Peak memory of the tab: ${await peakMegabytes()} MB`);
  } finally {
    await context.close();
    rmSync(folder, { recursive: true });
  }
});
