import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, type Page } from '@playwright/test';
import { test, type Workbench } from './workbench.ts';

const skep = (...args: string[]) => promisify(execFile)(process.execPath, ['dist/node/cli.js', ...args]);

const outcome = (page: Page) => page.getByRole('status', { name: 'Outcome of the check' });
const bar = (page: Page) => page.getByRole('region', { name: 'Lab', exact: true });

async function saved(workbench: Workbench, button: string, path: string) {
  const downloading = workbench.page.waitForEvent('download');
  await workbench.button(button).click();
  await (await downloading).saveAs(path);
  return readFileSync(path, 'utf8');
}

async function choose(workbench: Workbench, button: string, files: string | string[]) {
  const choosing = workbench.page.waitForEvent('filechooser');
  await workbench.button(button).click();
  await (await choosing).setFiles(files);
}

test('a lab goes from link to hand-in to gradebook', async ({ page, workbench }, info) => {
  test.slow();
  const check = async (expected: string) => {
    await workbench.button('Check').click();
    await expect(outcome(page)).toContainText(expected);
  };
  const submission = info.outputPath('honest.json');
  await workbench.execute('create table mine (n int)');

  await test.step('the link opens a workspace of its own', async () => {
    await page.goto('./#/labs?url=labs/drivers.lab.json');
    await workbench.button('Start lab').click();
    await expect(bar(page)).toContainText('0 of 6 passed');
    await check('There is no table drivers');
    await workbench.button('Open in worksheet').click();
    await expect(workbench.editor).toContainText('CREATE TABLE');
    await workbench.button('Execute').click();
    await expect(workbench.tables).toContainText('drivers');
    await expect(workbench.tables).not.toContainText('mine');
    await check('Columns of drivers: right');
    await workbench.button('Next').click();
  });

  await test.step('a wrong answer is shown, and undone', async () => {
    await workbench.execute("load data inpath '/user/maria_dev/timesheet.csv' into table drivers");
    await check('34 rows missing, 1768 extra');
    await expect(page.getByRole('table', { name: 'Missing' }).first()).toContainText('Indigo Curlew');
    await workbench.button('Hint 1 of 2').click();
    await expect(page.getByText('The form is')).toBeVisible();
    await workbench.output.getByRole('button', { name: 'Undo' }).click();
    await expect(workbench.output.getByText('Undone')).toBeVisible();
    await workbench.execute("load data inpath '/user/maria_dev/drivers.csv' into table drivers");
    await check('Rows of drivers: right');
  });

  await test.step('progress outlives a reload, and the terminal counts too', async () => {
    await page.reload();
    await expect(bar(page)).toContainText('2 of 6 passed');
    await page.getByRole('button', { name: 'Find the uncertified drivers' }).click();
    await workbench.openView('Terminal');
    await expect(page.locator('.xterm')).toContainText('maria_dev@');
    await page.locator('.xterm').click();
    await page.keyboard.insertText(`hive -e "select driver_id, name from drivers where certified <> 'Y'"`);
    await page.keyboard.press('Enter');
    await expect(page.getByText('Checks your last query')).toContainText('certified');
    await check('Rows of your query: right');
  });

  await test.step('a header that sed removes is removed from the hidden data too', async () => {
    await page.getByRole('button', { name: 'Create and load the timesheet' }).click();
    await page.locator('.xterm').click();
    const create = `create table timesheet (driver_id int, week int, hours int, miles int) row format delimited fields terminated by ','`;
    await page.keyboard.insertText(
      `hdfs dfs -cat timesheet.csv | sed 1d | sort > t.csv; hive -e "${create}; load data local inpath 't.csv' into table timesheet"; echo loaded $?`,
    );
    await page.keyboard.press('Enter');
    await expect(page.locator('.xterm')).toContainText('loaded 0');
    await check('Rows of timesheet: right');
  });

  await test.step('hand in, and leave', async () => {
    await workbench.button('Hand in').click();
    await expect(page.getByText('4 of 6 steps pass when')).toBeVisible({ timeout: 30_000 });
    await page.getByRole('textbox', { name: 'Your name' }).fill('=A student');
    await saved(workbench, 'Save submission', submission);
    await workbench.button('Leave lab').click();
    await expect(page.getByRole('listitem', { name: 'Load and query' })).toContainText('4 of 6 passed');
    await workbench.openView('Hive View 2.0');
    await expect(workbench.tables).toContainText('mine');
    await expect(workbench.tables).not.toContainText('drivers');
  });

  await test.step('the browser and the command give the same gradebook', async () => {
    await page.goto('./#/labs/teach');
    await choose(workbench, 'Choose a folder', 'labs/1-drivers');
    await expect(page.getByText('6 checked steps, with hidden data')).toBeVisible({ timeout: 30_000 });
    await choose(workbench, 'Browse', submission);
    await expect(page.getByRole('gridcell', { name: '5 of 10' })).toBeVisible({ timeout: 30_000 });
    await workbench.openView('Files View');
    await workbench.openView('Labs');
    const gradebook = await saved(workbench, 'Download gradebook', info.outputPath('gradebook.csv'));
    expect(gradebook).toContain(`"'=A student",honest.json,5,10,50,1,1,2,1,0,0,`);
    await skep('lab', 'grade', 'labs/1-drivers', submission, '--out', info.outputPath('grades'));
    const fromCommand = readFileSync(info.outputPath('grades/gradebook.csv'), 'utf8');
    expect(fromCommand.replace(submission, 'honest.json')).toBe(gradebook);
  });
});

test('a dropped lab’s Markdown loads and runs nothing, and Reset starts it again', async ({
  page,
  workbench,
}, info) => {
  const path = info.outputPath('pitfalls.lab.json');
  await skep('lab', 'build', 'labs/3-pitfalls', '--out', path);
  const introduction =
    '![pixel](/pixel.png) <img src="/pixel.png"> <script>throw 1</script> [link](javascript:throw(1))';
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), introduction }));

  await workbench.editor.waitFor();
  await workbench.drop(path);
  await workbench.button('Start lab').click();
  const steps = page.getByRole('complementary', { name: 'Steps' });
  await expect(steps).toContainText('[pixel] <img src="/pixel.png"> <script>throw 1</script> link');
  await expect(steps.locator('img, script, a')).toHaveCount(0);

  await workbench.execute('drop table books');
  await expect(workbench.tables).not.toContainText('books');
  await workbench.button('Reset').click();
  await workbench.button('Reset lab').click();
  await expect(workbench.tables).toContainText('books', { timeout: 30_000 });
});

test('skep lab grade ends a submission that never yields, and goes on', async () => {
  const info = test.info();
  const write = (student: string, text: string) => {
    const step = 'nothing-equals-null';
    const actions = [
      { kind: 'answer', step, session: 's', text },
      { kind: 'check', step },
    ];
    const path = info.outputPath(`${student}.json`);
    writeFileSync(
      path,
      JSON.stringify({
        format: 'skep-submission',
        version: 1,
        lab: 'pitfalls',
        edition: '',
        student,
        actions,
      }),
    );
    return path;
  };
  const files = [
    write('stuck', "select concat(repeat('a', 60), '!') rlike '^(a+)+$'"),
    write('next', 'select 1'),
  ];
  const out = info.outputPath('grades');
  await skep('lab', 'grade', 'labs/3-pitfalls', ...files, '--time-limit', '6', '--out', out);
  expect(readFileSync(`${out}/feedback/stuck.txt`, 'utf8')).toContain('stopped at the time limit of 6 s');
  expect(readFileSync(`${out}/feedback/next.txt`, 'utf8')).toContain('Not right.');
});
