import { test as base, expect, type Page } from '@playwright/test';
import { chromiumOnPath } from './chromium.ts';
import { type StaticHost, startStaticHost } from './static-host.ts';
import { Workbench } from './workbench.ts';

const LAB_SERVER = 'lab-server.test';
const SLOWLY = { timeout: 60_000 };

const test = base.extend<{ host: StaticHost }>({
  // oxlint-disable-next-line no-empty-pattern
  host: async ({}, run) => {
    const host = await startStaticHost();
    await run(host);
    host.stop();
  },
});

test.use({
  serviceWorkers: 'allow',
  launchOptions: {
    executablePath: chromiumOnPath(),
    args: [`--host-resolver-rules=MAP ${LAB_SERVER} 127.0.0.1`],
  },
});

async function visitUntilStored(page: Page, url: string): Promise<Workbench> {
  await page.goto(url);
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), SLOWLY)
    .toBe('activated');
  return new Workbench(page);
}

const storedFiles = (page: Page) =>
  page.evaluate(async () => {
    const [name] = await caches.keys();
    return (await (await caches.open(name)).keys()).map(({ url }) => url).join();
  });

/** Each of these is downloaded only when it is first used. */
async function useLazyParts(workbench: Workbench): Promise<void> {
  await workbench.execute(`create table lazy stored as parquet as select xpath_int('<a>7</a>', 'a') n, md5('') m;
    select n, substr(m, 1, 4) from lazy`);
  await workbench.expectFirstRows([[7, 'd41d']]);
  await workbench.openView('Terminal');
  await expect(workbench.page.locator('.xterm-rows')).toContainText('$');
  await workbench.page.keyboard.type('echo $((6 * 7))\n');
  await expect(workbench.page.locator('.xterm-rows')).toContainText('42');
  await workbench.openView('Files View');
  await expect(workbench.button('New Folder')).toBeVisible();
}

async function usePython(workbench: Workbench): Promise<void> {
  await workbench.execute(`select transform(20) using 'python3 -c "print(int(input()) + 22)"' as n`);
  await workbench.expectFirstRows([[42]]);
}

test('after one visit, all of it works with the server gone', async ({ page, context, host }) => {
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.serviceWorker() ? 'storing' : request.url()));
  const workbench = await visitUntilStored(page, host.url());
  const beforeStoring = requests.slice(0, requests.indexOf('storing')).join();
  expect(beforeStoring).toContain('engine.worker');
  expect(beforeStoring).toContain('MonacoEditor');

  const devTools = await context.newCDPSession(page);
  const { errors, data } = await devTools.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(JSON.parse(data!)).toMatchObject({ display: 'standalone', start_url: './' });

  host.stop();
  await devTools.send('Network.clearBrowserCache');
  await page.goto(`${host.url()}?from=handout`);
  await useLazyParts(workbench);
  await workbench.openView('Manual');
  await page.getByRole('searchbox', { name: 'Search the manual' }).fill('the trash');
  await page.keyboard.press('Enter');
  const picture = page.getByRole('img', { name: 'Files View' });
  await expect
    .poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
});

test('an update keeps the work, and a tab of the old version goes on', async ({ page, context, host }) => {
  const old = await visitUntilStored(page, host.url());
  await old.execute('create table kept as select 5 n');

  host.publishNewVersion();
  const second = new Workbench(await context.newPage());
  await second.page.goto(host.url());
  await expect(page.getByText('A new version of Skep is ready')).toBeVisible(SLOWLY);
  await second.page.reload();
  await expect(second.page.locator('script[src*=new-assets]')).toBeAttached();
  await expect(second.editor).toContainText('create table kept');
  await second.execute('select n from kept');
  await second.expectFirstRows([[5]]);

  await page.bringToFront();
  await useLazyParts(old);
  expect(await storedFiles(page)).toContain('/assets/');

  await page.close();
  await second.page.reload();
  await expect.poll(() => storedFiles(second.page), SLOWLY).not.toContain('/assets/');
});

test('it works on a plain-http address that is not localhost', async ({ page, host }) => {
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(`${host.url(LAB_SERVER)}#/files/tmp`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  const workbench = new Workbench(page);
  await workbench.upload('pets.txt', 'Rex\nTom\n');
  await workbench.openView('Hive View 2.0');
  await workbench.execute(
    `create table pets (name string); load data inpath '/tmp/pets.txt' into table pets`,
  );
  await page.reload();
  await workbench.execute('select max(name), length(max(uuid())) from pets');
  await workbench.expectFirstRows([['Tom', 36]]);
  await usePython(workbench);
  await useLazyParts(workbench);
  expect(errors).toEqual([]);
});

test('Python is stored when it is first used, and then works with the server gone', async ({
  page,
  context,
  host,
}) => {
  const workbench = await visitUntilStored(page, host.url());
  expect(await storedFiles(page)).not.toContain('pyodide');
  await usePython(workbench);
  host.stop();
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  await usePython(workbench);
});
