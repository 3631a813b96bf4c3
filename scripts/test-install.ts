// Installs Skep outside the checkout, from `npm pack` and from a git URL, and uses each copy as a user would.
// The git copy is built from the last commit.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { type Browser, chromium, expect } from '@playwright/test';
import { chromiumOnPath } from '../e2e/chromium.ts';
import { Workbench } from '../e2e/workbench.ts';

const checkout = join(import.meta.dirname, '..');

const PROGRAM = `import { HiveError, openWorkspace } from 'skep';

const workspace = await openWorkspace();
const session = await workspace.openSession();
const rows: (string | null)[][] = await (await session.execute('select 6 * 7')).textRows();
const code = await session.execute('select * from nope').catch((error) => error instanceof HiveError && error.code);
// @ts-expect-error The types are real, not \`any\`.
void (() => session.execute(1));
console.log(JSON.stringify([rows, code]));
await workspace.close();
`;

async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd })).stdout;
}

async function testCommand(project: string, skep: string) {
  const hive = (script: string) => run(project, skep, 'hive', '--workspace', 'tables', '-e', script);
  await writeFile(join(project, 'fruit.csv'), 'apple,3\npear,4\napple,5\n');
  await hive(`create table fruit (name string, n int) row format delimited fields terminated by ',';
    load data local inpath 'fruit.csv' into table fruit`);
  assert.equal(await hive('select name, sum(n) from fruit group by name'), 'apple\t8\npear\t4\n');
  await writeFile(join(project, 'days.csv'), 'day;n\n01/02/2024;1\n');
  const imports = ['--import', 'days=days.csv', '--import-option', 'dateOrder=dmy'];
  assert.equal(await run(project, skep, 'hive', ...imports, '-e', 'select * from days'), '2024-02-01\t1\n');
  assert.equal(await hive("select transform('ab') using 'rev' as word"), 'ba\n');
  await assert.rejects(hive('select * from nope'), { code: 1, stdout: '', stderr: /Error 10001/ });
}

async function testApi(project: string) {
  await writeFile(join(project, 'main.mts'), PROGRAM);
  await run(project, join(checkout, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'main.mts');
  assert.deepEqual(JSON.parse(await run(project, process.execPath, 'main.mjs')), [[['42']], 10001]);
}

async function testWorkbench(skep: string, browser: Browser) {
  const server = spawn(skep, ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [greeting] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
    const page = await browser.newPage();
    await page.goto(/http:\/\/127\.0\.0\.1:\d+\//.exec(String(greeting))![0]);
    const workbench = new Workbench(page);
    await workbench.execute('select 6 * 7');
    await expect(workbench.grid).toContainText('42');
  } finally {
    server.kill();
  }
}

async function testInstall(project: string, source: string, browser: Browser) {
  await mkdir(project);
  await writeFile(join(project, 'package.json'), '{ "private": true }');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  const skep = join(project, 'node_modules/.bin/skep');
  await testCommand(project, skep);
  await testApi(project);
  await testWorkbench(skep, browser);
  console.log(`Installed from ${source}: the command, the API and the workbench work.`);
}

async function pack(destination: string) {
  const [{ filename }] = JSON.parse(
    await run(checkout, 'npm', 'pack', '--json', '--pack-destination', destination),
  );
  return join(destination, filename);
}

const scratch = await mkdtemp(join(tmpdir(), 'skep-install-'));
const browser = await chromium.launch({ executablePath: chromiumOnPath() });
try {
  const commit = (await run(checkout, 'git', 'rev-parse', 'HEAD')).trim();
  const outcomes = await Promise.allSettled([
    pack(scratch).then((tarball) => testInstall(join(scratch, 'packed'), tarball, browser)),
    testInstall(join(scratch, 'cloned'), `git+${pathToFileURL(checkout).href}#${commit}`, browser),
  ]);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
} finally {
  await browser.close();
  await rm(scratch, { recursive: true, force: true });
}
