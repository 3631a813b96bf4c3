import { type BrowserContext, expect } from '@playwright/test';
import type { Workbench } from '../e2e/workbench.ts';
import { withBuiltSite } from './built-site.ts';
import { type Report, timed } from './page/measure.ts';

const INSERTS = 200;

const script = (count: number, statement: (number: number) => string) =>
  Array.from({ length: count }, (_, number) => statement(number)).join(';\n');

/** A script of INSERTs in the real workbench, beside its list of tables: first with one table, then with 2,000. */
export function timeManyTables(browser: BrowserContext): Promise<Report[]> {
  return withBuiltSite(browser, timeScripts);
}

async function timeScripts(workbench: Workbench): Promise<Report[]> {
  let runs = 0;
  await workbench.page.evaluate('navigator.serviceWorker.ready.then(() => true)');

  async function time(name: string, text: string) {
    const marker = `end of run ${++runs}`;
    await workbench.enter(`${text};\nselect '${marker}'`);
    const { milliseconds } = await timed(async () => {
      await workbench.button('Execute').click();
      await expect(workbench.page.locator('[role=gridcell]', { hasText: marker })).toBeAttached({
        timeout: 600_000,
      });
    });
    return { name, skep: milliseconds };
  }

  const inserts = (table: string) =>
    `create table ${table} (n int);\n${script(INSERTS, (number) => `insert into ${table} values (${number})`)}`;
  const lines = [
    await time(`${INSERTS} INSERTs, one table`, inserts('few')),
    await time(
      '2,000 CREATE TABLEs',
      script(2000, (number) => `create table t${number} (n int, s string)`),
    ),
    await time(`${INSERTS} INSERTs, 2,000 tables`, inserts('many')),
  ];
  return [{ title: 'Many tables', lines }];
}
