import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, type Page } from 'puppeteer-core';
import { driversCsv, timesheetCsv } from '../src/samples/drivers.ts';
import { startStaticHost } from './static-host.ts';

// The drivers flow in the system's Firefox, which Playwright cannot drive. Build the site first.

const SCRIPT = `create table drivers (id int, name string) row format delimited fields terminated by ','
  tblproperties ('skip.header.line.count' = '1');
load data inpath '/tmp/drivers.csv' into table drivers;
create table raw_weeks (line string);
load data inpath '/tmp/timesheet.csv' into table raw_weeks;
create table weeks stored as orc as select int(regexp_extract(line, '^(?:([^,]*),?){1}', 1)) id,
  int(regexp_extract(line, '^(?:([^,]*),?){3}', 1)) hours from raw_weeks;`;
const QUERY =
  'select d.id, d.name, sum(w.hours) from drivers d join weeks w on d.id = w.id group by d.id, d.name';

const rowsOf = (csv: string) => csv.split(/\r?\n/).map((line) => line.split(','));

async function press(page: Page, label: string): Promise<void> {
  await page.locator(`::-p-xpath(//button[starts-with(normalize-space(), '${label}')])`).click();
}

async function upload(page: Page, folder: string, name: string, content: string): Promise<void> {
  writeFileSync(join(folder, name), content);
  await press(page, 'Upload');
  await (await page.waitForSelector('[role=dialog] input[type=file]'))!.uploadFile(join(folder, name));
  await page.waitForSelector(`::-p-xpath(//a[normalize-space() = '${name}'])`);
  await page.waitForSelector('[role=dialog]', { hidden: true });
}

async function firstRowOf(page: Page, script: string): Promise<string[]> {
  await page.locator('.monaco-editor .view-lines').click();
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.evaluate((text) => document.execCommand('insertText', false, text), script);
  await press(page, 'Execute');
  await page.waitForSelector('[aria-label=Results] [role=gridcell]');
  return page.$$eval('[aria-label=Results] [role=gridcell]', (cells) =>
    cells.slice(0, 3).map((cell) => cell.textContent),
  );
}

const [id, name] = rowsOf(driversCsv())[1];
const hours = rowsOf(timesheetCsv()).reduce((sum, row) => sum + (row[0] === id ? Number(row[2]) : 0), 0);

const folder = mkdtempSync(join(tmpdir(), 'skep-firefox-'));
const host = await startStaticHost();
const browser = await launch({
  browser: 'firefox',
  executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
  defaultViewport: { width: 1280, height: 720 },
  timeout: 120_000,
});
try {
  const page = await browser.newPage();
  const errors: unknown[] = [];
  page.on('pageerror', (error) => errors.push(error));
  page.setDefaultTimeout(90_000);
  await page.goto(`${host.url()}#/files/tmp`);
  await upload(page, folder, 'drivers.csv', driversCsv());
  await upload(page, folder, 'timesheet.csv', timesheetCsv());
  await page.evaluate("location.hash = '#/query'");
  assert.deepEqual(await firstRowOf(page, `${SCRIPT}\n${QUERY}`), [id, name, String(hours)]);

  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  host.stop();
  await page.reload();
  assert.deepEqual(await firstRowOf(page, QUERY), [id, name, String(hours)]);
  assert.deepEqual(errors, []);
  console.log(`The drivers flow works in ${await browser.version()}, and offline after a reload.`);
} finally {
  await browser.close();
  host.stop();
  rmSync(folder, { recursive: true });
}
