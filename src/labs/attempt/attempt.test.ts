import { expect, test } from 'vitest';
import { explain } from '../../connection/explain.ts';
import { ScopedSession } from '../../connection/scope.ts';
import { Shelf } from '../../connection/shelf.ts';
import { BashInterpreter } from '../../shell/bash/interpreter.ts';
import { Shell } from '../../shell/shell.ts';
import { buildLab } from '../build.ts';
import { allPassed } from '../checks/run-checks.ts';
import { feedbackOf, scoreOf } from '../grading/gradebook.ts';
import { enrol, folderOf, grade, LOAD, SMALL_LAB, type Student } from '../testing/classroom.ts';
import { hasPassed, PROGRESS_SHELF, type StepProgress } from './progress.ts';

const key = await buildLab(folderOf(SMALL_LAB));
const SUM = 'select sum(n) from bees';

/** Checks both steps, which must pass here, and gives the grade. */
async function finish({ check, attempt }: Student) {
  expect([await check(0), await check(1)].map(allPassed)).toEqual([true, true]);
  const submission = await attempt.handIn('A');
  const [marks] = await grade(key, [submission]);
  return { ...scoreOf(key.lab, marks!), feedback: feedbackOf(key.lab, marks!), actions: submission.actions };
}

const progressOf = async ({ connection }: Student) =>
  (await new Shelf<StepProgress>(connection, PROGRESS_SHELF).get('add-up'))!.value;

test('a value that the shell works out is worked out again, and lines that only look are left out', async () => {
  const student = await enrol(key.lab);
  await student.type(
    "total=$(hdfs dfs -cat /data/bees.csv | awk -F, '{ s += $2 } END { print s }')",
    'hdfs dfs -ls /data | wc -l',
    `hive -e "${LOAD}"`,
    `hive -e "${SUM}"`,
    'hive -e "select $total"',
  );
  const { points, actions } = await finish(student);
  expect(points).toBe(4);
  expect(actions.filter(({ kind }) => kind === 'shell')).toHaveLength(3);
});

test('rows typed into a file by the shell are not general, and feedback says only that', async () => {
  const student = await enrol(key.lab);
  await student.type(
    'hdfs dfs -rm /data/bees.csv',
    "printf 'worker,40\\ndrone,2\\n' | hdfs dfs -put - /user/hive/warehouse/bees/typed",
  );
  await student.run(SUM);
  const { points, feedback } = await finish(student);
  expect(points).toBe(0);
  expect(feedback).toContain('Rows of bees: not right on the other data.');
  expect(feedback).not.toMatch(/typ|queen|7000/);
});

test('what is typed at Beeline’s prompt is replayed as statements', async () => {
  const student = await enrol(key.lab);
  const typed = ['beeline -u jdbc:hive2://', `${LOAD};`, 'set hivevar:c=n;', 'select sum(${c}) from bees;'];
  await new Shell({
    connection: student.connection,
    console: {
      print: async () => {},
      printError: async () => {},
      report() {},
      readLine: async () => typed.shift(),
      readTyped: async () => undefined,
      interruptible: (work) => work(new AbortController().signal),
    },
    interpreter: new BashInterpreter(),
    user: 'maria_dev',
    settings: async () => new Map(),
  }).converse();
  const { points, actions } = await finish(student);
  expect(points).toBe(4);
  expect(actions.map(({ kind }) => kind)).not.toContain('shell');
});

test('a shell line can be undone', async () => {
  const student = await enrol(key.lab);
  const { history } = student.connection;
  await student.run(LOAD);
  await student.type('true', 'echo a,1 | hdfs dfs -put - /user/hive/warehouse/bees/more');
  await history.undo([(await history.list()).steps.at(-1)!.id]);
  await student.run(SUM);
  expect((await finish(student)).points).toBe(4);
});

test('a deletion is restored though its name in the trash holds the time', async () => {
  const student = await enrol(key.lab);
  const { files } = student.connection;
  await files.copy([{ from: '/data/bees.csv', to: '/tmp/kept.csv' }], 'refuse');
  await files.write('/data/bees.csv', new Blob(['junk']), 'replace');
  await files.trash(['/data/bees.csv']);
  await files.move([{ from: '/tmp/kept.csv', to: '/data/bees.csv' }], 'refuse');
  await files.restore(await files.trash(['/data/bees.csv']));
  await student.run(`${LOAD}; ${SUM}`);
  expect((await finish(student)).points).toBe(4);
});

test('each worksheet’s database and variables are replayed, and so is REWRITE COLUMNS', async () => {
  const student = await enrol(key.lab);
  await student.run(`${LOAD}; create database mine; create table mine.copy as select * from bees`);
  const inWorksheet = async (database: string, variables: [string, string][], statement: string) => {
    const session = new ScopedSession(student.connection.queries, 'main', { database, variables });
    expect((await session.execute(statement)).failure).toBeUndefined();
    await session.leave();
  };
  await inWorksheet(
    'mine',
    [['c', 'n']],
    'alter table copy rewrite columns (total bigint from ${c}) drop (kind)',
  );
  await inWorksheet('mine', [['d', 'total']], "select sum(${d}) from copy where '${c}' <> 'n'");
  await inWorksheet('default', [], 'set a=b');
  expect((await finish(student)).points).toBe(4);
});

test('a result that is saved as a file is worked out again', async () => {
  const student = await enrol(key.lab);
  const { queries, results, imports } = student.connection;
  await student.run(LOAD);
  const { result } = await queries.execute('main', 'select kind, n as amount from bees');
  await student.run('select 1');
  const { data } = await results.export({ result: result!.id }, 'plain-csv');
  await imports.create({ id: 'a', source: new File([data], 'saved.csv'), options: {} }, 'saved');
  await student.run('select sum(amount) from saved');
  expect((await finish(student)).points).toBe(4);
});

test('a student is told of an edit that cannot be repeated on other data', async () => {
  const [careful, rash] = [await enrol(key.lab), await enrol(key.lab)];
  await careful.edit('/data/bees.csv', (text) => text.replaceAll(',', ';'));
  await rash.edit('/data/bees.csv', () => 'all,42\n');
  expect([careful.fixedEdits, rash.fixedEdits]).toEqual([[], ['/data/bees.csv']]);
});

/** Saves each text in turn from nano. */
async function nano({ connection }: Student, lines: string[], texts: string[]) {
  await new Shell({
    connection,
    console: {
      print: async () => {},
      printError: async () => {},
      report() {},
      readLine: async () => lines.shift(),
      readTyped: async () => undefined,
      edit: ({ save }) => save(texts.shift()!),
      interruptible: (work) => work(new AbortController().signal),
    },
    interpreter: new BashInterpreter(),
    user: 'maria_dev',
    settings: async () => new Map(),
  }).converse();
}

const GET = 'hdfs dfs -get /data/bees.csv';

test.each([
  ['a small edit', [GET, 'nano bees.csv'], ['worker;40\ndrone;2\n'], 0],
  ['a script, twice', ['nano q.hql', 'nano q.hql'], [`${SUM} where kind = 'drone';`, 'show tables;'], 0],
  ['a rewrite', [GET, 'nano bees.csv'], ['all,42'], 1],
  ['a rewrite of what a command made', [GET, 'sort bees.csv > b', 'nano b'], ['all,42'], 1],
  ['rows pasted into a new file', ['nano b'], ['40 worker\n2 drone'], 1],
])('in nano, %s', async (_, lines, texts, warnings) => {
  const student = await enrol(key.lab);
  await nano(student, [...lines], [...texts]);
  expect(student.fixedEdits).toHaveLength(warnings);
});

test('a student is told of rows that were rearranged on their own computer, and not of a saved result', async () => {
  const student = await enrol(key.lab);
  const { files, queries, results } = student.connection;
  await student.run(LOAD);
  const { result } = await queries.execute('main', 'select n, kind from bees');
  const { data } = await results.export({ result: result!.id }, 'plain-csv');
  await files.upload(
    [
      { path: '/saved.csv', data },
      { path: '/sorted.csv', data: new Blob(['2|drone|40|worker']) },
    ],
    'refuse',
  );
  expect(student.fixedEdits).toEqual(['/sorted.csv']);
});

test('work that was begun before rows were added is graded on the data that it was done with', async () => {
  const student = await enrol(key.lab);
  await student.edit('/data/bees.csv', (text) => text.replaceAll('\n', '\r\n'));
  await student.run(`${LOAD}; ${SUM}`);
  await student.check(0);
  await student.check(1);
  const mended = await buildLab(
    folderOf({ ...SMALL_LAB, 'added/1/bees.csv': 'queen,1', 'added/2/bees.csv': 'queen,2' }),
  );
  expect(atob(mended.lab.files[0]!.base64)).toBe('worker,40\ndrone,2\nqueen,1\nqueen,2');
  const [marks] = await grade(mended, [await student.attempt.handIn('A')]);
  expect([scoreOf(mended.lab, marks!).points, marks!.remarks]).toEqual([4, []]);
});

test('Check does not judge a query that Skep ran', async () => {
  const student = await enrol(key.lab);
  const { queries } = student.connection;
  await student.run(LOAD);
  await queries.execute('tables', SUM);
  expect(allPassed(await student.check(1))).toBe(false);
  await student.run(SUM);
  await queries.execute('tables', 'select * from bees');
  await explain(queries, 'main', SUM);
  expect((await finish(student)).points).toBe(4);
});

test('a temporary table does not pass, as it would not in the replay', async () => {
  const student = await enrol(key.lab);
  await student.run(`${LOAD}; create temporary table bees as select * from bees`);
  expect((await student.check(0))[0]!.difference?.problem).toMatch(/temporary/);
});

test('an earlier pass counts though a later one is typed in', async () => {
  const student = await enrol(key.lab);
  await student.run(`${LOAD}; ${SUM}`);
  await student.check(1);
  await student.run('select 42');
  expect((await finish(student)).points).toBe(4);
});

test('a pass lapses when the step gets other checks, and is in doubt after a gap', async () => {
  const student = await enrol(key.lab);
  await student.connection.files.upload([{ path: '/big', data: new Blob([new Uint8Array(3e6)]) }], 'refuse');
  await student.run(`${LOAD}; ${SUM}`);
  await student.check(1);
  const progress = await progressOf(student);
  expect(progress.isReplayable).toBeFalsy();
  expect(hasPassed({ ...key.lab.steps[1]!, text: 'Other words.' }, progress)).toBe(true);
  expect(hasPassed(key.hidden!.steps[1]!, progress)).toBe(false);
});
