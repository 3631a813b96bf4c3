import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { preview } from 'vite';
import { chromiumOnPath } from '../e2e/chromium.ts';
import { watchPeakMemory } from '../e2e/tab-memory.ts';
import { Workbench } from '../e2e/workbench.ts';

// Queries over a CSV file of ten times the memory budget: whether they finish, their peak memory and their time.
// Usage, after npm run build: tsx bench/spill.ts browser|command [FILE_MB] [PATTERN]

const [where = 'command', size = where === 'browser' ? '5120' : '1280', pattern = ''] = process.argv.slice(2);
const FILE_MB = Number(size);
const BUDGET = `set skep.memory.budget=${Math.ceil(FILE_MB / 10)}m`;
const ROWS = Math.floor((FILE_MB * 2 ** 20) / 80 / 1000) * 1000;
const TIMEOUT = 120_000 + 1000 * FILE_MB;

const COLUMNS = `(id int, customer int, refund int, amount decimal(7,2), note string)
  row format delimited fields terminated by ','`;

/** Visits every id once, in a scattered order. */
const scattered = (id: number): number => (id * 7919) % ROWS;
const noteOf = (number: number): string => `${String(number).padStart(9, '0')} `.padEnd(46, 'sent by post ');

/** Lines of about 80 bytes. A customer has four orders, and no two notes are the same. */
function writeOrders(path: string): void {
  for (let start = 0; start < ROWS; start += 1000) {
    let lines = '';
    for (let id = start; id < start + 1000; id++) {
      const other = scattered(id);
      lines += `${id},${other >> 2},${other},${(other % 99_991) / 100},${noteOf(other)}\n`;
    }
    appendFileSync(path, lines);
  }
}

/** Each query with its answer, which follows from the way that the rows are made. */
const QUERIES: Record<string, [query: string, answer: (string | number)[]]> = {
  sort: [
    `select refund, note from (select * from orders order by note, id, customer, amount limit ${ROWS - 1}, 1) t`,
    [ROWS - 1, noteOf(ROWS - 1)],
  ],
  'many groups': [
    'select count(*), max(n), max(total) from (select note, count(*) n, sum(amount) total from orders group by note) t',
    [ROWS, 1, '999.90'],
  ],
  'count distinct': ['select count(distinct note) from orders', [ROWS]],
  'self-join': [
    'select count(*), min(a.note), max(b.note) from orders a join orders b on a.refund = b.id',
    [ROWS, noteOf(0), noteOf(ROWS - 1)],
  ],
  window: [
    `select sum(place), max(note) from
      (select note, row_number() over (partition by customer order by amount) place from orders) t`,
    [(ROWS / 4) * 10, noteOf(ROWS - 1)],
  ],
  'window of one partition': [
    'select max(n), max(earlier) from (select count(*) over w n, lag(note) over w earlier from orders window w as (order by refund)) t',
    [ROWS, noteOf(ROWS - 2)],
  ],
  percentile: ['select percentile(refund, 0.5) * 2 = max(refund) from orders', ['true']],
};

const chosen = Object.entries(QUERIES).filter(([name]) => new RegExp(pattern).test(name));
const secondsSince = (start: number): number => Math.round((performance.now() - start) / 100) / 10;

function runCommand(
  folder: string,
  budget: string,
  query: string,
  answer: string,
): { seconds: number; megabytes: number } {
  const peakFile = join(folder, 'peak');
  const reportPeak = `import { writeFileSync } from 'node:fs';
    process.on('exit', () => writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)));`;
  const script = `${budget}; create external table orders ${COLUMNS} location 'file://${folder}/orders'; ${query}`;
  const skep = join(import.meta.dirname, '../dist/node/cli.js');
  const start = performance.now();
  const output = execFileSync(process.execPath, [
    '--import',
    `data:text/javascript,${encodeURIComponent(reportPeak)}`,
    skep,
    'hive',
    '-S',
    '-e',
    script,
  ]);
  expect(output.toString().trim()).toBe(answer.trim());
  return {
    seconds: secondsSince(start),
    megabytes: Math.round(Number(readFileSync(peakFile, 'utf8')) / 1024),
  };
}

function measureCommand(folder: string): void {
  for (const [name, [query, answer]] of chosen) {
    const spilled = runCommand(folder, BUDGET, query, answer.join('\t'));
    const held = runCommand(folder, 'set skep.memory.budget=64g', query, answer.join('\t'));
    console.log(
      name.padEnd(24),
      `spilling: ${spilled.seconds} s, ${spilled.megabytes} MB; in memory: ${held.seconds} s, ${held.megabytes} MB`,
    );
  }
}

async function measureBrowser(folder: string): Promise<void> {
  const server = await preview({ preview: { port: Number(process.env.SKEP_TEST_PORT ?? 4173) } });
  // Only a profile on the disk keeps IndexedDB out of memory.
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: chromiumOnPath(),
  });
  try {
    const page = await context.newPage();
    const workbench = new Workbench(page);
    const peakMegabytes = await watchPeakMemory(context);
    page.setDefaultTimeout(TIMEOUT);
    async function run(script: string): Promise<void> {
      await workbench.enter(script);
      await workbench.button('Execute').click();
      await workbench.summary.waitFor();
    }
    const site = server.resolvedUrls!.local[0]!;
    await page.goto(`${site}#/query`);
    await run(BUDGET);
    await page.goto(`${site}#/files/tmp`);
    await workbench.button('Upload').click();
    await page
      .getByRole('dialog')
      .locator('input[type=file]')
      .first()
      .setInputFiles(join(folder, 'orders/orders.csv'));
    await workbench.file('orders.csv').waitFor();
    await workbench.openView('Hive View 2.0');
    await run(`create table orders ${COLUMNS}; load data inpath '/tmp/orders.csv' into table orders`);
    for (const [name, [query, answer]] of chosen) {
      const start = performance.now();
      await run(query);
      const seconds = secondsSince(start);
      await workbench.expectFirstRows([answer]);
      console.log(name.padEnd(24), `${seconds} s; the tab's peak so far: ${await peakMegabytes()} MB`);
    }
  } finally {
    await context.close();
    await server.close();
  }
}

const folder = mkdtempSync(join(tmpdir(), 'skep-spill-'));
try {
  mkdirSync(join(folder, 'orders'));
  writeOrders(join(folder, 'orders/orders.csv'));
  console.log(`${ROWS.toLocaleString('en')} rows; ${BUDGET}`);
  if (where === 'browser') await measureBrowser(folder);
  else measureCommand(folder);
} finally {
  rmSync(folder, { recursive: true });
}
