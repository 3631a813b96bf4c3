import { setTimeout } from 'node:timers/promises';
import { expect, type Page, test } from '@playwright/test';
import { Random } from '../src/samples/random.ts';
import { FAULTS, Harness, type Trial } from './faults/harness.ts';
import { type OperationName, OPERATIONS } from './faults/page/operations.ts';
import { ask, openSite, type Site } from './faults/site.ts';

const COUNT = Number(process.env.SKEP_FAULTS ?? Object.keys(OPERATIONS).length * FAULTS.length);
const SEED = Number(process.env.SKEP_SEED ?? 1);

let site: Site;
let harness: Harness;

test.beforeAll(async () => {
  test.setTimeout(300_000);
  site = await openSite();
  harness = await Harness.open(site);
});
test.afterAll(() => site.close());

/** Every operation meets every fault in turn, each time at a moment of its own. */
function trials(): Trial[] {
  const random = new Random(SEED);
  const operations = (process.env.SKEP_OPERATIONS?.split(',') ?? Object.keys(OPERATIONS)) as OperationName[];
  return Array.from({ length: COUNT }, (_, index) => ({
    operation: operations[index % operations.length]!,
    fault: FAULTS[((index % operations.length) + Math.floor(index / operations.length)) % FAULTS.length]!,
    moment: random.fraction(),
  }));
}

test(`${COUNT} faults lose nothing`, async () => {
  test.setTimeout(COUNT * 30_000);
  const tally = Object.fromEntries(FAULTS.map((fault) => [fault, { before: 0, after: 0, orphans: 0 }]));
  for (const [index, trial] of trials().entries()) {
    const { outcome, orphans } = await test.step(JSON.stringify(trial), () => harness.run(trial));
    tally[trial.fault]![outcome]++;
    tally[trial.fault]!.orphans += orphans;
    if (index % 50 === 49) console.log(`${index + 1} faults so far`);
  }
  console.table(tally);
});

test('two tabs that write at once lose no update', async () => {
  const tabs = [harness.page, await site.openTab()];
  await ask(harness.page, 'run', 'create table both_tabs (n int)');
  await expect.poll(() => ask(tabs[1]!, 'run', `show tables 'both*'`)).toEqual([['both_tabs']]);
  const inserts = 'insert into both_tabs values (1);'.repeat(25);
  await Promise.all(tabs.flatMap((tab) => [ask(tab, 'run', inserts), ask(tab, 'count', 25)]));
  for (const tab of tabs) {
    await expect.poll(() => ask(tab, 'run', 'select sum(n) from both_tabs')).toEqual([['50']]);
    await expect.poll(() => ask(tab, 'count', 0)).toBe(50);
  }
  await tabs[1]!.close();
});

test('the temporary tables of a closed tab go, and those of an open one stay', async () => {
  const closed = await site.openTab();
  for (const tab of [harness.page, closed])
    await ask(tab, 'run', 'create temporary table mine as select 1 n');
  await closed.close();
  const later = await site.openTab();
  const sessions = async () => (await ask(later, 'run', 'dfs -ls -C /tmp/hive/_sessions')).length;
  await expect.poll(sessions, { timeout: 80_000 }).toBe(1);
  expect(await ask(harness.page, 'run', 'select n from mine')).toEqual([['1']]);
  await ask(harness.page, 'run', 'drop table mine');
  await later.close();
});

test('the harness notices a lost commit, a third state and lost blocks', async () => {
  // With this much room the operation succeeds.
  const trial = { operation: 'DROP', fault: 'full disk', moment: 2 } as const;
  const tampered = (tamper: (page: Page) => Promise<unknown>) => expect(harness.run(trial, tamper)).rejects;
  await tampered((page) => ask(page, 'undoLast')).toThrow('what was reported done is there');
  await tampered((page) => ask(page, 'remove', '/in')).toThrow('the one before or the one after');
  await tampered((page) => ask(page, 'loseBlocks')).toThrow('fsck is clean');
});

test('workers that die in mid-statement lose nothing', async () => {
  const deaths = Math.ceil(COUNT / 8);
  test.setTimeout(60_000 + deaths * 60_000);
  const page = await site.openTab();
  const rewrite = `insert overwrite table words select md5(concat(word, '!')) from seeds; select count(*), sum(hash(word)) from words`;
  await ask(
    page,
    'run',
    `create temporary table seeds stored as orc as select string(n) word from (select posexplode(split(space(599999), ' ')) as (n, s)) t;
     create temporary table words (word char(4)) stored as orc; set skep.workers=1`,
  );
  const started = performance.now();
  const expected = await ask(page, 'run', rewrite);
  const milliseconds = performance.now() - started;
  await ask(page, 'run', 'set skep.workers=3');
  const random = new Random(SEED);
  const ended = new Set<unknown>();
  for (let trial = 0; ended.size < deaths; trial++) {
    expect(trial, 'workers are started').toBeLessThan(10 * deaths);
    const answer = ask(page, 'run', rewrite);
    await setTimeout((random.fraction() * milliseconds) / 2);
    const victim = page.workers().find((each) => each.url().includes('morsel.worker') && !ended.has(each));
    // One ends without a word, as when the browser takes its memory; the other with an error.
    const death = trial % 2 === 0 ? 'close()' : 'void setTimeout(() => { throw new Error("died") })';
    if (victim) ended.add(victim);
    await victim?.evaluate(death).catch(() => {});
    expect(await answer).toEqual(expected);
  }
  await page.close();
});

// Last, as the clock that it installs is the whole browser's.
test('without Web Locks too, a dead worker is replaced with its database and settings', async () => {
  const page = await site.openTab({ isSecure: false });
  await page.clock.install();
  await page.reload();
  expect(await page.evaluate('navigator.locks')).toBeUndefined();
  await ask(page, 'run', 'create database d; use d; set hivevar:n=7');
  await ask(page, 'killWorker');
  const replaced = page.waitForEvent('worker');
  await page.clock.runFor(62_000);
  await replaced;
  expect(await ask(page, 'run', 'select current_database(), ${hivevar:n}')).toEqual([['d', '7']]);
  await page.close();
});
