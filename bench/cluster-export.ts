// Exports a large result from a real HiveServer2, through the bridge and with Apache Beeline, in turn.
// Usage: npx tsx bench/cluster-export.ts [ROWS [ROUNDS]]. It needs Java, Linux's /proc and `npm run build`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, readFileSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Browser, chromium, type Page } from '@playwright/test';
import { chromiumOnPath } from '../e2e/chromium.ts';
import { startBridge, startThriftServer } from '../e2e/cluster/processes.ts';
import { Workbench } from '../e2e/workbench.ts';

const [rows = 1_000_000, rounds = 3] = process.argv.slice(2).map(Number);
const PORT = Number(process.env.SKEP_TEST_PORT ?? 4183) + 1;
const QUERY = `select id, id * 9007199254 big, cast(id / 7 as decimal(18,4)) price, id / 3 ratio, concat('customer ', id) name, date_add(date '2020-01-01', cast(id % 1000 as int)) day from range(${rows})`;

async function checkLineCount(path: string): Promise<void> {
  let lines = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>)
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  if (lines !== rows + 1) throw new Error(`Expected a header and ${rows} rows, but got ${lines} lines`);
}

/** The time that Beeline reports for the statement, which leaves out its start and its login. */
async function beelineSeconds(url: string): Promise<number> {
  const args = ['-u', url, '--outputformat=csv2', '--incremental=true', '-e', QUERY];
  const path = join(tmpdir(), `skep-beeline-${process.pid}.csv`);
  const file = await open(path, 'wx');
  const beeline = spawn('../shared/real-hive/beeline', args, { stdio: ['ignore', file.fd, 'pipe'] });
  const [messages] = await Promise.all([text(beeline.stderr!), once(beeline, 'exit')]);
  await file.close();
  await checkLineCount(path).finally(() => rm(path));
  return Number(/rows selected \(([\d.]+) seconds\)/.exec(messages)![1]);
}

/** From pressing Execute until the file is saved. */
async function skepSeconds(page: Page): Promise<number> {
  const workbench = new Workbench(page);
  await workbench.enter(QUERY);
  const started = performance.now();
  await workbench.button('Execute').click();
  await workbench.button('Fetch All').waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    workbench.button('Download As CSV').click(),
  ]);
  const path = await download.path();
  const seconds = (performance.now() - started) / 1000;
  await checkLineCount(path);
  return seconds;
}

function peakMegabytes(pid: number): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024);
}

async function tabPeakMegabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return Math.max(
    ...processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => peakMegabytes(id)),
  );
}

const server = await startThriftServer(PORT, 'nosasl');
const bridge = await startBridge(server.url);
const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  const page = await browser.newPage({
    permissions: ['clipboard-read', 'clipboard-write'],
    serviceWorkers: 'block',
  });
  page.setDefaultTimeout(600_000);
  await page.goto(bridge.url);
  await page.getByRole('radio', { name: `127.0.0.1:${PORT}` }).click();
  await new Workbench(page).enter('');
  console.log(`Before: bridge ${peakMegabytes(bridge.pid)} MB, tab ${await tabPeakMegabytes(browser)} MB`);
  // Skep goes first, so the cold server counts against it.
  for (let round = 1; round <= rounds; round++) {
    const seconds = await skepSeconds(page);
    const peaks = `bridge ${peakMegabytes(bridge.pid)} MB, tab ${await tabPeakMegabytes(browser)} MB`;
    console.log(`${rows} rows: Skep ${seconds.toFixed(1)} s; peak so far: ${peaks}`);
    console.log(`${rows} rows: Beeline ${(await beelineSeconds(server.url)).toFixed(1)} s`);
  }
} finally {
  await browser.close();
  await bridge.stop();
  await server.stop();
}
