import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { driversCsv, timesheetCsv } from '../../src/samples/drivers.ts';
import type { StaticHost } from '../static-host.ts';
import type { User } from './user.ts';
import { queryWithWorkers } from './workers-flow.ts';

const DRIVERS = `create table drivers (id int, name string) row format delimited fields terminated by ','
  tblproperties ('skip.header.line.count' = '1');
load data inpath '/tmp/drivers.csv' into table drivers;
create table raw_weeks (line string);
load data inpath '/tmp/timesheet.csv' into table raw_weeks;
create table weeks stored as orc as select int(regexp_extract(line, '^(?:([^,]*),?){1}', 1)) id,
  int(regexp_extract(line, '^(?:([^,]*),?){3}', 1)) hours from raw_weeks;`;
const HOURS =
  'select d.name, sum(w.hours) hours from drivers d join weeks w on d.id = w.id group by d.id, d.name';

const LARGE_ROWS = 250_000;
const LARGE = `create table large (n int, note string) row format delimited fields terminated by ',';
load data inpath '/tmp/large.csv' into table large;
create table large_orc stored as orc as select n, md5(n || '') note from large where n <= 50000;
create table large_parquet stored as parquet as select * from large_orc;`;
const TOTALS = `select concat_ws(' ', string(count(*)), string(sum(length(l.note))), string(sum(p.n))) totals
from large l left join large_parquet p on l.n = p.n`;
const EXPECTED_TOTALS = [`${LARGE_ROWS} ${LARGE_ROWS * 200} ${(50_000 * 50_001) / 2}`];

const rowsOf = (csv: string) =>
  csv
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(','));
const drivers = rowsOf(driversCsv());
const [id, name] = drivers[0];
const hours = rowsOf(timesheetCsv()).reduce((sum, row) => sum + (row[0] === id ? Number(row[2]) : 0), 0);

/** The files that the flow uploads. The large one has over 50 MB. */
export function writeFiles(folder: string): string[] {
  const large = Array.from({ length: LARGE_ROWS }, (_, at) => `${at + 1},${'honey'.repeat(40)}\n`).join('');
  return Object.entries({
    'drivers.csv': driversCsv(),
    'timesheet.csv': timesheetCsv(),
    'large.csv': large,
  }).map(([file, content]) => {
    writeFileSync(join(folder, file), content);
    return join(folder, file);
  });
}

/** Notes what the page throws from now on. Gives the check that it has thrown nothing. */
async function watchErrors(user: User): Promise<() => Promise<void>> {
  await user.browser.evaluate(`void (window.thrown = [],
    addEventListener('error', (event) => event.error && thrown.push(String(event.error))),
    addEventListener('unhandledrejection', (event) => thrown.push(String(event.reason))))`);
  return async () => assert.deepEqual(await user.browser.evaluate('thrown'), []);
}

/** A student's first hour. */
export async function runFlow(user: User, host: StaticHost, files: readonly string[]): Promise<void> {
  const { browser } = user;
  await browser.goto(`${host.url()}#/files/tmp`);
  const expectNoErrors = await watchErrors(user);
  for (const file of files) await user.upload(file);

  await user.openView('Hive View 2.0');
  await user.execute(`${DRIVERS}\n${HOURS}`, [name, hours]);
  await user.press('Copy');
  await user.press('Copy as JSON');
  await user.see('[role=alertdialog]', `Copied ${2 * drivers.length} cells`);
  await user.press('CHART');
  await user.count('[aria-label^="bar chart"] .datum rect', drivers.length);
  await user.press('RESULTS');
  await user.execute(`${LARGE}\n${TOTALS}`, EXPECTED_TOTALS);
  await queryWithWorkers(user, false);
  await user.execute(`select transform(20) using 'python3 -c "print(int(input()) + 22)"' as n`, [42]);

  await user.press('SETTINGS');
  await user.see('main', 'Persistent storage is');

  await user.openView('Terminal');
  await user.see('.xterm-rows', 'maria_dev@');
  await user.press(null, '.xterm-screen');
  await browser.type('hive -e "select name from drivers" 2>/dev/null | wc -l | sed s/^/lines=/');
  await browser.pressEnter();
  await user.see('.xterm-rows', `lines=${drivers.length}`);
  await expectNoErrors();

  await browser.goto(`${host.url()}#/labs?url=labs/drivers.lab.json`);
  await user.press('Start lab');
  await user.see('[aria-label=Lab]', '0 of 6 passed');
  await user.showPane('Steps');
  await user.press('Open in worksheet');
  await user.showPane('Workbench');
  await user.see('.monaco-editor .view-lines', 'CREATE TABLE');
  await user.press('Execute');
  await user.count('[aria-label=Summary]', 1);
  await user.showPane('Steps');
  await user.press('Check');
  await user.see('[aria-label=Lab]', '1 of 6 passed');
  await user.press('Hand in');
  await user.see('[role=dialog]', '1 of 6 steps pass');
  await user.press('Close');
  await user.press('Leave lab');
  await user.see('[aria-label="Load and query"]', '1 of 6 passed');

  await user.openView('Hive View 2.0');
  if (browser.worksOffline) {
    await user.inPage(() => navigator.serviceWorker.ready.then(() => {}));
    host.stop();
  } else host.isolate();
  await browser.reload();
  const expectNoMoreErrors = await watchErrors(user);
  await user.execute(HOURS, [name, hours]);
  await user.execute(TOTALS, EXPECTED_TOTALS);
  await queryWithWorkers(user, true);
  await expectNoMoreErrors();
}
