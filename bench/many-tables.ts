import { execFileSync } from 'node:child_process';
import { type BrowserContext, expect } from '@playwright/test';
import { preview } from 'vite';
import { Workbench } from '../e2e/workbench.ts';
import { type Report, timed } from './page/measure.ts';

const INSERTS = 200;

const script = (count: number, statement: (number: number) => string) =>
  Array.from({ length: count }, (_, number) => statement(number)).join(';\n');

/** A script of INSERTs in the real workbench, beside its list of tables: first with one table, then with 2,000. */
export async function timeManyTables(browser: BrowserContext): Promise<Report[]> {
  execFileSync('npm', ['run', 'build:site'], { stdio: 'ignore' });
  const server = await preview({ logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
  const workbench = new Workbench(await browser.newPage());
  let runs = 0;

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
  try {
    await workbench.page.goto(server.resolvedUrls!.local[0]!);
    const lines = [
      await time(`${INSERTS} INSERTs, one table`, inserts('few')),
      await time(
        '2,000 CREATE TABLEs',
        script(2000, (number) => `create table t${number} (n int, s string)`),
      ),
      await time(`${INSERTS} INSERTs, 2,000 tables`, inserts('many')),
    ];
    return [{ title: 'Many tables', lines }];
  } finally {
    await workbench.page.close();
    await server.close();
  }
}
