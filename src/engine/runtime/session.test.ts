import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { textRowsOf } from './result.ts';
import { StoppedError } from '../statements/context.ts';
import { checkHealth } from '../fs-shell/fsck.ts';
import { MemoryStore } from '../storage/memory-store.ts';
import { Workspace } from './workspace.ts';

const DAY = 24 * 3600 * 1000;

async function sessionWithNumbers(count, host = {}) {
  const workspace = await openWorkspace(host);
  await workspace.writeFile('/numbers/all.txt', Array.from({ length: count }, (_, n) => `${n}\n`).join(''));
  const session = await workspace.openSession();
  await session.execute("create external table numbers (n int) location '/numbers'");
  return { workspace, session };
}

async function rowsOf(session, text) {
  return (await (await session.execute(text)).textRows()).map((row) => row.join(' '));
}

/** A workspace whose every checkpoint yields, and calls `onYield`. */
function restlessWorkspace(store, onYield) {
  let time = 0;
  return Workspace.open({
    store,
    clock: () => (time += 100),
    yieldToHost: async () => onYield(),
    batchSize: 2,
  });
}

describe('a statement is all or nothing', () => {
  test('wherever it is stopped', async () => {
    let countdown = Infinity;
    let controller = new AbortController();
    const workspace = await restlessWorkspace(
      new MemoryStore(),
      () => --countdown === 0 && controller.abort(),
    );
    const session = await workspace.openSession();
    const statement = 'create temporary table made as select explode(array(1, 2, 3, 4, 5)) as n';
    const { snapshot } = workspace.repository;
    let stops = 0;
    for (; ; stops++) {
      [countdown, controller] = [stops + 1, new AbortController()];
      const outcome = await session.execute(statement, { signal: controller.signal }).catch((error) => error);
      if (!(outcome instanceof StoppedError)) break;
      expect(workspace.repository.snapshot).toBe(snapshot);
      expect(session.state.temporaryTables.size).toBe(0);
    }
    expect(stops).toBeGreaterThan(2);
    expect(await rowsOf(session, 'select sum(n) from made')).toEqual(['15']);
  });

  test('when it fails halfway', async () => {
    const { workspace, session } = await sessionWithNumbers(10, { batchSize: 2 });
    const { snapshot } = workspace.repository;
    await expect(
      session.execute('create table copy as select n from numbers where assert_true(n < 8) is null'),
    ).rejects.toThrow('ASSERT_TRUE');
    expect(workspace.repository.snapshot).toBe(snapshot);
  });

  test('and runs again when another tab changes what it read', async () => {
    const store = new MemoryStore();
    const other = await (await restlessWorkspace(store, () => {})).openSession();
    await other.execute('create table counted as select 1 as n');
    let yields = 0;
    const workspace = await restlessWorkspace(
      store,
      () => ++yields === 2 && other.execute('insert into counted values (2)'),
    );
    const session = await workspace.openSession();
    const { log } = await session.execute('insert into counted select n * 10 from counted');
    expect(log.map(({ message }) => message)).toContain('Another tab changed the data; starting again');
    expect(await rowsOf(session, 'select n from counted order by n')).toEqual(['1', '2', '10', '20']);
  });
});

describe('errors', () => {
  test('a fault in the engine is reported as one, and the session lives on', async () => {
    const fault = new TypeError('no dice');
    const { session } = await sessionWithNumbers(1, {
      random: () => {
        throw fault;
      },
    });
    await expect(session.execute('select rand() from numbers')).rejects.toMatchObject({
      name: 'HiveError',
      headline: 'FAILED: Execution Error, internal error: no dice',
      cause: fault,
    });
    expect(await rowsOf(session, 'select n from numbers')).toEqual(['0']);
  });

  test('point at a place only in the text that was given', async () => {
    const { session } = await sessionWithNumbers(1);
    await session.execute('set hivevar:column=n');
    await expect(session.execute('select n from nunbers')).rejects.toMatchObject({ span: { start: 14 } });
    await expect(session.execute('select ${column} from nunbers')).rejects.toMatchObject({
      code: 10001,
      span: undefined,
      fix: undefined,
    });
  });
});

describe('results', () => {
  test('give any window of their rows', async () => {
    const { session } = await sessionWithNumbers(10, { batchSize: 3 });
    const result = await session.execute('select n from numbers');
    expect(result.rowCount).toBe(10);
    expect(result.window(2, 5).flat()).toEqual(['2', '3', '4', '5', '6']);
    expect(result.window(9, 5)).toEqual([['9']]);
    expect(result.window(10, 5)).toEqual([]);
  });

  test('spill past the memory budget, and can be streamed', async () => {
    const { session } = await sessionWithNumbers(5000, { batchSize: 100, memoryBudget: 10_000 });
    const result = await session.execute('select n from numbers');
    expect([result.rowCount, result.window(3, 1), await result.textRows(4099, 2)]).toEqual([
      5000,
      [['3']],
      [['4099'], ['4100']],
    ]);
    expect(() => result.window(4099, 2)).toThrow('kept on the disk');
    let fields;
    const cells = [];
    await session.stream('select n from numbers', {
      start: (given) => void (fields = given),
      write: (batch) => void cells.push(...textRowsOf(batch, fields).flat()),
    });
    expect(cells).toEqual(Array.from({ length: 5000 }, (_, n) => String(n)));
  });

  test.each([
    [[], [0]],
    [['mapreduce.job.reduces=3'], [0, 4, 7]],
    [['hive.exec.reducers.bytes.per.reducer=10'], [0, 5]],
    [
      ['hive.exec.reducers.bytes.per.reducer=1', 'hive.exec.reducers.max=5'],
      [0, 2, 4, 6, 8],
    ],
  ])('with %j, mark reducers at rows %j', async (settings, starts) => {
    const { session } = await sessionWithNumbers(10);
    for (const setting of settings) await session.execute(`set ${setting}`);
    expect((await session.execute('select n from numbers cluster by n')).reducerStarts).toEqual(starts);
  });

  test('tell which files moved', async () => {
    const { session } = await sessionWithNumbers(1);
    await session.execute('create table kept (n int)');
    const { fileEvents } = await session.execute("load data inpath '/numbers' into table kept");
    expect(fileEvents).toEqual([
      {
        kind: 'moved',
        path: '/numbers/all.txt',
        destination: '/user/hive/warehouse/kept/all.txt',
        directory: false,
      },
    ]);
  });
});

describe('sessions', () => {
  test('run statements in the order given', async () => {
    const { session } = await sessionWithNumbers(1);
    const results = await Promise.all(
      ['set hivevar:a=1', 'set hivevar:b=2', 'select ${a} + ${b}'].map((text) => session.execute(text)),
    );
    expect(await results[2].textRows()).toEqual([['3']]);
  });

  test('keep temporary tables to themselves, and can be carried on from their state', async () => {
    const { workspace, session } = await sessionWithNumbers(2);
    await session.execute('create temporary table mine as select n from numbers');
    await expect((await workspace.openSession()).execute('select * from mine')).rejects.toMatchObject({
      code: 10001,
    });
    const heir = await workspace.openSession(structuredClone(session.state));
    expect(await rowsOf(heir, 'select * from mine')).toEqual(['0', '1']);
  });

  test('leave no files behind, whether they are closed or abandoned', async () => {
    const store = new MemoryStore();
    const open = (day) => Workspace.open({ store, clock: () => day * DAY, yieldToHost: async () => {} });
    const workspace = await open(0);
    const sessions = [await workspace.openSession(), await workspace.openSession()];
    for (const session of sessions) await session.execute('create temporary table mine as select 1');
    await sessions[0].close();
    const filesOn = async (day) => (await checkHealth((await open(day)).repository, '/')).files;
    expect(await filesOn(7)).toBe(1);
    expect(await filesOn(40)).toBe(0);
  });
});
