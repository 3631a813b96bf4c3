import { existsSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test, vi } from 'vitest';
import { buildLab } from '../build.ts';
import type { Action } from '../formats/submission.ts';
import { enrol, folderOf, grade, inThisThread, LOAD, SMALL_LAB } from '../testing/classroom.ts';
import { feedbackOf, reportFiles, scoreOf } from './gradebook.ts';
import type { StartThread } from './protocol.ts';

const key = await buildLab(folderOf(SMALL_LAB));
const SUM = 'select sum(n) from bees';

async function handIn(work: (student: Awaited<ReturnType<typeof enrol>>) => Promise<unknown>, query = SUM) {
  const student = await enrol(key.lab);
  await work(student);
  await student.check(0);
  await student.run(query);
  await student.check(1);
  return student.attempt.handIn('A student');
}

const model = await handIn(({ run }) => run(LOAD));
const percents = async (...args: Parameters<typeof grade>) =>
  (await grade(...args)).map((one) => scoreOf(key.lab, one).percent);

test('work counts however it was done: by statement, in Files View or in the terminal', async () => {
  const to = '/user/hive/warehouse/bees/bees.csv';
  const dfs = {
    args: ['-mv', '/data/bees.csv', to],
    user: 'maria_dev',
    localDirectory: 'file:///',
    input: new Blob([]),
  };
  const moved = await handIn(({ connection }) =>
    connection.files.move([{ from: '/data/bees.csv', to }], 'refuse'),
  );
  const typed = await handIn(
    ({ connection }) => connection.files.dfs(dfs),
    'set x=n; select sum(${hiveconf:x}) + 0.0 from bees',
  );
  expect(await percents(key, [model, moved, typed])).toEqual([100, 100, 100]);
});

test('what was undone stays undone in the replay', async () => {
  const submission = await handIn(async ({ connection: { files, history }, run }) => {
    await files.write('/data/stray.csv', new Blob(['x']), 'replace');
    await run('drop table bees');
    const steps = (await history.list()).steps.map(({ id }) => id);
    await history.undo(steps);
    await history.createCheckpoint('start');
    await files.delete(['/data']);
    await history.restoreCheckpoint('start');
    await run(LOAD);
  });
  expect(await percents(key, [submission])).toEqual([100]);
});

test('a table from Upload Table is replayed', async () => {
  const request = { id: 'a', source: new File(['kind,k\nx,1\n'], 'ones.csv'), options: {} };
  const work = await handIn(async ({ connection, run }) => {
    await connection.imports.create(request, 'ones');
    await run(LOAD);
  }, 'select sum(n * k) from bees cross join ones');
  expect(await percents(key, [work])).toEqual([100]);
});

test('an upload is replayed though it lacks an answer that an older Skep did not ask for', async () => {
  const source = new File(['day,k\n1/31/24,1\n'], 'ones.csv');
  const work = await handIn(async ({ connection, run }) => {
    await connection.imports.create({ id: 'a', source, options: { firstYear: 2000 } }, 'ones');
    await run(LOAD);
  }, "select sum(n * k) from bees cross join ones where day = '2024-01-31'");
  const older = JSON.stringify(work).replace('"firstYear":2000', '');
  expect(older).toContain('"options":{}');
  expect(await percents(key, [JSON.parse(older)])).toEqual([100]);
});

test('a pass is kept through a later miss, and a file too large to hand in is told', async () => {
  const student = await enrol(key.lab);
  await student.run(`${LOAD}; ${SUM}`);
  await student.check(1);
  await student.run('select 1');
  expect((await student.check(1))[0]!.difference?.rows?.missing.first).toEqual([['42']]);
  await student.connection.files.upload([{ path: '/big', data: new Blob([new Uint8Array(3e6)]) }], 'refuse');
  expect(student.gaps).toHaveLength(1);
  expect(await percents(key, [await student.attempt.handIn('A')])).toEqual([75]);
});

test('a constant fails on the hidden data, which the feedback does not show', async () => {
  const [constant] = await grade(key, [await handIn(({ run }) => run(LOAD), 'select 42')]);
  expect(constant!.results.get('add-up')!.status).toBe('not-general');
  expect(feedbackOf(key.lab, constant!)).toMatch(/1 of 4[^]*not on other data/);
  expect(feedbackOf(key.lab, constant!)).not.toMatch(/queen|7000/);
});

test('claims count for nothing, and bad files do not stop the rest', async () => {
  const checks = model.actions.filter(({ kind }) => kind === 'check');
  const claim = { ...model, score: 4, actions: [...checks, ...checks] };
  const grades = await grade(key, ['PK', claim, { ...model, lab: 'wasps' }, { ...model, student: 'B' }]);
  expect(grades.map((one) => scoreOf(key.lab, one).points)).toEqual([0, 0, 0, 4]);
  expect(grades[0]!.remarks).toEqual([expect.stringMatching(/^This is not a submission.* saved by Hand in/)]);
  expect(grades[2]!.remarks).toEqual(['It is for another lab, wasps.', '1.json has the same name in it.']);
});

test('a thread that falls silent is ended, and its finished steps stand', async () => {
  let ended = 0;
  const stalling: StartThread = (onReport) => ({
    ...inThisThread((report) => {
      const isHeld = report.kind === 'done' || (report.kind === 'step' && report.result.step === 'add-up');
      if (ended > 0 || !isHeld) onReport(report);
      else if (report.kind === 'done') vi.advanceTimersByTime(600_000);
    }),
    end: () => ended++,
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const grades = await grade(key, [model, { ...model, student: 'B' }], { startThread: stalling }).finally(
    vi.useRealTimers,
  );
  expect(grades.map((one) => scoreOf(key.lab, one).points)).toEqual([1, 4]);
  expect(grades[0]!.remarks).toEqual(['It was stopped at the time limit of 600 s.']);
});

test('LOCAL is not the real disk', async () => {
  const statements = [
    "insert overwrite local directory '/tmp/skep-lab-output' select 1",
    `load data local inpath '${import.meta.filename}' into table bees`,
  ].map((text): Action => ({ kind: 'statement', session: 's', text }));
  const [one] = await grade(key, [{ ...model, actions: [...statements, { kind: 'check', step: 'load' }] }]);
  expect(one!.results.get('load')!.failures).toEqual([expect.stringMatching(/^load data.*Invalid path/)]);
  expect(existsSync('/tmp/skep-lab-output')).toBe(false);
});

test('students’ names stay text in the gradebook, and make safe file names', async () => {
  const names = ['=1+1', 'Zoë "Z", Jr\nx', '../../up', '__proto__', 'UP'];
  const files = reportFiles(
    key.lab,
    await grade(
      key,
      names.map((student) => ({ ...model, student, actions: [] })),
    ),
  );
  const rows = Papa.parse<string[]>(files.get('gradebook.csv')!.trim()).data;
  expect(rows.map(([name]) => name)).toEqual([
    'Student',
    "'=1+1",
    'Zoë "Z", Jr x',
    '../../up',
    '__proto__',
    'UP',
  ]);
  expect([...files.keys()].slice(1)).toEqual(
    ['1-1', 'zoë-z-jr-x', 'up', 'proto', 'up.2'].map((stem) => `feedback/${stem}.txt`),
  );
});
