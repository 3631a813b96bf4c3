import { writeFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { HOME, visit } from './files-view.ts';
import { test, type Workbench } from './workbench.ts';

/** Uploads a file of several blocks. */
async function chooseLarge(workbench: Workbench, name: string) {
  const path = test.info().outputPath(name);
  await writeFile(path, Buffer.alloc(20e6, 'a,1\n'));
  await workbench.button('Upload').click();
  await workbench.page.getByRole('dialog').locator('input[type=file]').first().setInputFiles(path);
}

/** A second tab with the workspace's database open, which can make the first wait at a chosen moment. */
async function openStorage(page: Page) {
  const tab = await page.context().newPage();
  await tab.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await tab.goto('./blank');
  const database = await tab.evaluateHandle(async () => {
    const { name } = (await indexedDB.databases()).find((it) => it.name!.startsWith('skep:'))!;
    const request = indexedDB.open(name!);
    return new Promise<IDBDatabase>((resolve) => (request.onsuccess = () => resolve(request.result)));
  });
  return {
    count: (store: string) =>
      database.evaluate((open, name) => {
        const request = open.transaction(name).objectStore(name).count();
        return new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      }, store),
    /** Keeps a transaction open on the store. Returns the way to end it. */
    async hold(store: string) {
      const held = await database.evaluateHandle((open, name) => {
        const state = { isHeld: true };
        const objects = open.transaction(name, 'readwrite').objectStore(name);
        const spin = () => state.isHeld && (objects.count().onsuccess = spin);
        spin();
        return state;
      }, store);
      return () => held.evaluate((state) => void (state.isHeld = false));
    },
    /** As if the blocks had been staged long ago. */
    ageLeases: () =>
      database.evaluate((open) => {
        const transaction = open.transaction('leases', 'readwrite');
        const leases = transaction.objectStore('leases');
        const all = leases.getAll();
        all.onsuccess = () => all.result.forEach((lease) => leases.put({ ...lease, time: 0 }));
        return new Promise((resolve) => (transaction.oncomplete = () => resolve(undefined)));
      }),
  };
}

test.beforeEach(async ({ workbench }) => {
  await visit(workbench, HOME);
  await workbench.upload('a.csv', 'old');
});

test('a cancelled upload replaces nothing and leaves nothing behind', async ({ workbench, page }) => {
  const storage = await openStorage(page);
  const release = await storage.hold('blocks');
  await chooseLarge(workbench, 'a.csv');
  await page.getByRole('radio', { name: 'Replace' }).click();
  await workbench.button('Continue').click();
  await page.getByRole('group', { name: 'Uploading a.csv' }).getByRole('button', { name: 'Cancel' }).click();
  await release();
  await expect(page.getByText('Uploading a.csv was cancelled')).toBeVisible();
  await expect(page.getByRole('row', { name: 'a.csv' })).toContainText('3 B');
  expect([await storage.count('blocks'), await storage.count('leases')]).toEqual([1, 0]);
});

test('a reload during an upload warns, leaves no part of the file, and frees its space', async ({
  workbench,
  page,
}) => {
  const storage = await openStorage(page);
  // The bytes can be stored, but the commit that names them never gets an answer to its first request.
  for (const worker of page.workers())
    await worker.evaluate(
      () => void Object.assign(IDBObjectStore.prototype, { getKey: () => new Promise(() => {}) }),
    );
  await chooseLarge(workbench, 'large.csv');
  await expect(page.getByText('20.0 MB of 20.0 MB')).toBeVisible();
  const warned = page.waitForEvent('dialog').then(async (dialog) => (await dialog.accept(), dialog.type()));
  await page.reload();
  expect(await warned).toBe('beforeunload');
  await expect(page.getByRole('grid').getByRole('link')).toHaveText(['a.csv']);
  expect(await storage.count('leases')).toBeGreaterThan(0);

  await storage.ageLeases();
  await page.reload();
  await expect.poll(() => storage.count('blocks'), { timeout: 30_000 }).toBe(1);
  await chooseLarge(workbench, 'large.csv');
  await expect(page.getByRole('row', { name: 'large.csv' })).toContainText('20.0 MB');
});
