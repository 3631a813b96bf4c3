import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect as expectSoon, type Page } from '@playwright/test';
import { share, shareBar, shareDialog, sharedText } from './sharing.ts';
import { test, Workbench } from './workbench.ts';

/** Opening a link loads the page twice, and starts an engine each time. */
const expect = expectSoon.configure({ timeout: 45_000 });
test.use({ actionTimeout: 45_000 });
test.describe.configure({ timeout: 240_000 });

const recorded = (name: string) => readFileSync(`src/sharing/testing/version-1/${name}.link`, 'utf8').trim();

async function confirm(page: Page, label: string): Promise<void> {
  await shareBar(page).getByRole('button', { name: label }).click();
  await page.getByRole('dialog').getByRole('button', { name: label }).click();
}

test('a link opens beside the reader’s work, and a copy of it replaces nothing', async ({
  workbench,
  page,
}) => {
  await workbench.execute(`create table t as select 'sent' s; create table u as select 1 n`);
  await workbench.enter('select s from t; select * from u');
  await workbench.button('Share').click();
  const whole = await sharedText(page, 'Link');
  await shareDialog(page).getByRole('listitem').filter({ hasText: /^u/ }).click();
  await expect(shareDialog(page).getByRole('textbox', { name: 'Link' })).not.toHaveValue(whole);
  const link = await sharedText(page, 'Link');
  await workbench.button('Copy Link').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await workbench.button('Done').click();
  await workbench.execute(`insert overwrite table t select 'mine'`);
  const second = (await share(page)).link;

  // Pasted into the tab, it changes only the fragment.
  await page.goto(link);
  await expect(workbench.editor).toContainText('select s from t');
  await expect(workbench.output).toContainText('Nothing has run');
  await workbench.button('Execute').click();
  await expect(workbench.output.getByRole('alert')).toContainText('Table not found');
  await workbench.execute(`insert into t select 'added'; select s from t`);
  await workbench.expectFirstRows([['sent'], ['added']]);
  await page.reload();
  await expect(workbench.editor).toContainText('added');

  await page.goto(second);
  await expect(workbench.editor).toContainText('insert overwrite');
  await page.goBack();
  await expect(workbench.editor).toContainText('added');
  await page.goBack();
  await expect(workbench.editor).toContainText('insert overwrite');
  await expect(shareBar(page)).toBeHidden();

  await page.goto(link);
  await expect(page.getByText('You have opened this before')).toBeVisible();
  await confirm(page, 'Start Over');
  await expect(workbench.editor).toContainText('select * from u');
  await workbench.execute('select s from t');
  await shareBar(page).getByRole('button', { name: 'Keep a Copy' }).click();
  await expect(page.getByRole('dialog')).toContainText('Database default becomes shared');
  await page.getByRole('dialog').getByRole('button', { name: 'Keep a Copy' }).click();
  await page.waitForURL((url) => url.search === '');
  await expect(workbench.editor).toHaveText('select s from t');
  await workbench.execute('select * from t, default.t own');
  await expect.poll(() => workbench.rows()).toEqual([['sent', 'mine']]);
});

test('a link’s JavaScript runs only once Execute has been pressed', async ({ workbench, page }) => {
  await page.goto(`./${recorded('worksheet')}`);
  await expect(workbench.editor).toContainText('from loud');
  await workbench.openTab('TABLES');
  await page.getByText('loud', { exact: true }).filter({ visible: true }).last().click();
  await page.getByRole('tab', { name: 'SAMPLE' }).click();
  await expect(page.getByText('has not been allowed to run')).toBeVisible();

  await workbench.openTab('QUERY');
  await workbench.button('Execute').click();
  await workbench.expectFirstRows([['mapreduce.job.reduces=2']]);
  await workbench.execute('select flower from loud order by year');
  await workbench.expectFirstRows([['THYME!'], ['HEATHER!']]);
});

test('a link that is cut says so and stores nothing, and the next one opens', async ({ workbench, page }) => {
  await page.goto(`./${recorded('worksheet').slice(0, 2000)}`);
  await expect(page.getByRole('alert')).toContainText('This link is cut short');
  expect(
    await page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name).join()),
  ).not.toContain('share');
  await page.goBack();
  await expect(workbench.editor).toBeVisible();
  await page.goto('./?shared=0123456789abcdef#/query');
  await expect(page.getByRole('alert')).toContainText('not in this browser');
});

test('what is too large for a link is offered as a file, which opens the same way', async ({
  workbench,
  page,
}, info) => {
  await page.goto('./#/files/tmp');
  await workbench.upload('noise.txt', randomBytes(160_000).toString('hex'));
  await workbench.openView('Hive View 2.0');
  await workbench.execute(
    `create table n (s string); load data inpath '/tmp/noise.txt' into table n; select length(s) from n`,
  );
  await workbench.button('Share').click();
  await expect(shareDialog(page)).toContainText('A link has at most 200,000 characters');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    workbench.button('Download as File').click(),
  ]);
  const path = info.outputPath(download.suggestedFilename());
  await download.saveAs(path);
  await workbench.button('Done').click();
  await workbench.drop(path);
  await expect(shareBar(page)).toBeVisible();
  await workbench.button('Execute').click();
  await workbench.expectFirstRows([[320_000]]);
});

test('only the embedded form opens in a frame, and it stores nothing', async ({
  workbench,
  page,
  baseURL,
}) => {
  await workbench.execute(`create table t as select 'sent' s; create table own (n int)`);
  await workbench.enter('select s from t');
  const { link, frame } = await share(page);
  const stored = () => page.evaluate(async () => [await indexedDB.databases(), JSON.stringify(localStorage)]);
  const before = await stored();

  // A course page of the same origin, which could reach the most.
  const course = await page.context().newPage();
  await course.route(`${baseURL}course`, (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: `${frame}<iframe src="${link}"></iframe><iframe src="./"></iframe>`,
    }),
  );
  await course.goto(`${baseURL}course`);
  const frames = course.locator('iframe');
  for (const at of [1, 2])
    await expect(frames.nth(at).contentFrame().getByRole('alert')).toContainText(
      'does not open inside another page',
    );
  const embedded = frames.first().contentFrame();
  await embedded.getByRole('button', { name: 'Execute' }).click();
  await expect(embedded.getByRole('gridcell')).toHaveText(['sent']);
  await expect(embedded.getByRole('navigation')).toHaveCount(0);
  await expect(embedded.getByRole('link', { name: 'Open in Skep' })).toHaveAttribute('href', link);

  await course.goto((await frames.first().getAttribute('src'))!);
  const alone = new Workbench(course);
  await alone.execute('drop table t; create table made (n int); show tables');
  await expect.poll(() => alone.rows()).toEqual([['made']]);
  expect(await stored()).toEqual(before);
  await workbench.execute('show tables');
  await expect.poll(() => workbench.rows()).toEqual([['own'], ['t']]);
});

test('a notebook is shared, kept and embedded as a worksheet is', async ({ workbench, page }) => {
  await page.goto(`./${recorded('notebook')}`);
  await expect(page.getByRole('heading', { name: 'Honey by site' })).toBeVisible();
  const { frame } = await share(page);
  await confirm(page, 'Keep a Copy');
  await page.waitForURL((url) => url.search === '');
  await workbench.button('Run All').click();
  await expect(page.getByRole('img', { name: 'bar chart' })).toContainText('north');

  await page.goto(/src="([^"]+)"/.exec(frame)![1]!);
  await expect(page.getByRole('heading', { name: 'Honey by site' })).toBeVisible();
  await page.getByRole('textbox', { name: 'least' }).fill('1');
  await workbench.button('Run All').click();
  await expect(page.getByRole('img', { name: 'bar chart' })).toContainText('south');
});
