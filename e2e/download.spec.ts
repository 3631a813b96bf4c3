import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { Workbench } from './workbench.ts';

test('the first query needs under 1.5 MB gzipped, all from the site itself', async ({
  page,
  context,
  baseURL,
}) => {
  const requested = new Set<string>();
  context.on('request', (request) => requested.add(request.url()));
  // The idle warm-up fetches the readers of text files ahead of need, and no query may depend on it.
  await context.route(/\/warm-up-[^/]*$/, (route) => route.abort());
  await page.goto('index.html');
  await new Workbench(page).execute('select 1');

  const addresses = [...requested].filter((address) => address.startsWith('http'));
  expect(addresses.filter((address) => !address.startsWith(baseURL!))).toEqual([]);
  expect(addresses.join()).toContain('engine.worker');
  const bytes = addresses
    .map((address) => gzipSync(readFileSync(`dist/site${new URL(address).pathname}`)).length)
    .reduce((sum, size) => sum + size);
  console.log(`First download: ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThan(1_500_000);
});

test('the geometry library is downloaded by the first query that needs it', async ({ page }) => {
  await page.goto('index.html');
  const workbench = new Workbench(page);
  await workbench.execute(`select st_astext(st_intersection(st_polygon(0, 0, 4, 0, 0, 4), st_linestring(1, 0, 1, 9))),
    int(st_distancesphere(st_point(0, 0), st_point(0, 0.001)))`);
  await workbench.expectFirstRows([['LINESTRING (1 0, 1 3)', 111]]);
});
