import { describe, expect, test, vi } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';
import { TextReader } from '../../formats/text/text-reader.ts';
import { StatementContext } from '../../statements/context.ts';
import { explainNull } from '../../notes/nulls/explain-null.ts';
import { statisticsFor } from './statistics.ts';

const ROWS = 100_000;
/** Three splits. */
const LARGE = Array.from({ length: ROWS }, (_, i) => `${i},kind ${i % 7},${'x'.repeat(80)}\n`).join('');

async function setUp(files, host = {}) {
  const workspace = await openWorkspace(host);
  const session = await workspace.openSession();
  for (const [name, content] of Object.entries(files)) await workspace.writeFile(`/in/${name}`, content);
  await session.execute(
    "create external table t (id int, kind string, filler string) row format delimited fields terminated by ',' location '/in'",
  );
  const decoded = async (work) => {
    const spy = vi.spyOn(TextReader.prototype, 'read');
    try {
      await (typeof work === 'string' ? session.execute(work) : work());
      return [...spy.mock.calls];
    } finally {
      spy.mockRestore();
    }
  };
  const context = () =>
    new StatementContext({
      host: workspace.host,
      cache: workspace.cache,
      text: '',
      transaction: workspace.repository.view(),
      session: session.state,
      log() {},
    });
  const rows = async (sql) => (await session.execute(sql)).textRows();
  return { workspace, session, decoded, context, rows };
}

describe('the column cache', () => {
  test('decodes what a query needs, once', async () => {
    const { decoded } = await setUp({ a: LARGE, b: '1,b,' });
    expect(await decoded('select id from t limit 1')).toEqual([[0, [0]]]);
    expect(await decoded('select max(id), max(kind) from t')).toEqual([
      [0, [1]],
      [1, [0, 1]],
      [2, [0, 1]],
      [0, [0, 1]],
    ]);
    expect(await decoded('select kind, count(*) from t group by kind')).toEqual([]);
  });

  test('follows the files and the schema', async () => {
    const { workspace, rows, decoded } = await setUp({ a: '1,a,', b: '2,b,' });
    expect(await rows('select id from t')).toEqual([['1'], ['2']]);
    await workspace.writeFile('/in/a', '3,a,');
    expect(await decoded('select id from t')).toHaveLength(1);
    await rows('alter table t change id id double');
    expect(await rows('select id from t')).toEqual([['3.0'], ['2.0']]);
  });

  test('keeps the start of a table that does not fit, and stays within its budget', async () => {
    const memoryBudget = 450_000;
    const { workspace, rows, decoded } = await setUp({ a: LARGE }, { memoryBudget });
    expect(await rows('select sum(id), count(distinct kind) from t')).toEqual([
      [String((ROWS * (ROWS - 1)) / 2), '7'],
    ]);
    expect(workspace.cache.bytes).toBeLessThanOrEqual(memoryBudget);
    const again = await decoded('select sum(id), max(kind) from t');
    expect(again.map(([split]) => split)).not.toContain(0);
    expect(again).not.toEqual([]);
  });

  test('short of room, forgets only the end of the column that was used longest ago', async () => {
    const { workspace, rows, decoded } = await setUp({ a: LARGE });
    await rows('select max(id), max(kind) from t');
    await rows('select max(kind) from t');
    workspace.cache.resize(workspace.cache.bytes - 1);
    expect(await decoded('select max(id), max(kind) from t')).toEqual([[2, [0]]]);
  });

  test('keeps its columns through a statement that spills a little, but not one that spills far more', async () => {
    const { session, decoded } = await setUp({ a: LARGE }, { memoryBudget: 2 << 20 });
    const scan = 'select max(id), max(kind) from t';
    async function sortCopies(count) {
      const { log } = await session.execute(
        `select id from t lateral view explode(split(space(${count - 1}), ' ')) v as x
         order by -id limit ${ROWS * count - 1}, 1`,
      );
      expect(JSON.stringify(log)).toContain('spilling');
    }
    await decoded(scan);
    await sortCopies(2);
    expect(await decoded(scan)).toEqual([]);
    await sortCopies(12);
    expect(await decoded(scan)).toHaveLength(3);
  });

  test('lets the file that was used longest ago go first', async () => {
    const { workspace, rows, decoded } = await setUp({ a: LARGE }, { memoryBudget: 600_000 });
    await rows('select sum(id) from t');
    await workspace.writeFile('/in/a', LARGE);
    await rows('select sum(id) from t');
    expect(await decoded('select sum(id) from t')).toEqual([]);
    expect(workspace.cache.bytes).toBeLessThanOrEqual(600_000);
  });
});

describe('warming', () => {
  function pauses() {
    const waiting = [];
    return {
      pause: () => new Promise((resolve) => waiting.push(resolve)),
      end: () => waiting.splice(0).forEach((resolve) => resolve()),
    };
  }

  test('a pause after CREATE leaves nothing for the first query to decode', async () => {
    const { pause, end } = pauses();
    const { workspace, decoded } = await setUp({ a: LARGE }, { pause });
    end();
    await workspace.warmer.settled();
    expect(await decoded('select max(id), max(kind), max(filler) from t')).toEqual([]);
  });

  test('a statement interrupts it, and it goes on in the next pause', async () => {
    const { pause, end } = pauses();
    const { workspace, session, decoded } = await setUp({ a: LARGE }, { pause });
    const interrupted = workspace.warmer.settled();
    await session.execute('select 1');
    expect(
      await decoded(async () => (end(), await interrupted, await workspace.warmer.settled())),
    ).toHaveLength(3);
  });

  test('it leaves a large table alone, and a damaged one to its query', async () => {
    const { pause, end } = pauses();
    const large = await setUp({ a: LARGE }, { pause, memoryBudget: LARGE.length });
    const damaged = await setUp({ 'a.gz': 'no gzip' }, { pause });
    end();
    await Promise.all([large.workspace.warmer.settled(), damaged.workspace.warmer.settled()]);
    expect(large.workspace.cache.bytes).toBe(0);
    await expect(damaged.rows('select * from t')).rejects.toThrow('Cannot unpack /in/a.gz');
  });
});

test('many small files come in name order', async () => {
  const ids = Array.from({ length: 600 }, (_, i) => String(1000 + i));
  const { rows } = await setUp(Object.fromEntries(ids.map((id) => [id, `${id},k${id % 3},`])));
  expect(await rows('select id, kind, input__file__name from t')).toEqual(
    ids.map((id) => [id, `k${id % 3}`, `hdfs://localhost:8020/in/${id}`]),
  );
});

test('statistics are guessed from sizes, and then taken from the cache', async () => {
  const { context, rows } = await setUp({ a: LARGE });
  const statistics = () =>
    statisticsFor(context())({ table: context().metastore.findTable('default', 't'), partitionColumns: [] });
  expect(statistics().rows / ROWS).toSatisfy((ratio) => ratio > 0.2 && ratio < 5);
  expect(statistics().column(0)).toBeUndefined();
  await rows('select max(id), max(kind) from t');
  expect(statistics().rows).toBe(ROWS);
  expect([statistics().column(0), statistics().column(1)]).toEqual([
    { min: 0, max: ROWS - 1, distinct: ROWS },
    { distinct: 7 },
  ]);
});

test('a NULL can be traced to its line', async () => {
  const { context, rows } = await setUp({ a: `head\n${LARGE} 7,a,b\n8\n\\N,,\n,,` });
  await rows("alter table t set tblproperties ('skip.header.line.count'='1')");
  const explain = (row, column) =>
    explainNull(
      { table: context().metastore.findTable('default', 't'), path: '/in/a', row: ROWS + row, column },
      context(),
    );
  expect(await explain(0, 0)).toEqual({
    lineNumber: ROWS + 2,
    line: ' 7,a,b',
    reason: expect.stringContaining('a space before it'),
  });
  expect((await explain(0, 1)).reason).toBeUndefined();
  expect((await explain(1, 2)).reason).toBe('The line has only 1 field, and filler is number 3.');
  expect((await explain(2, 0)).reason).toContain('stands for NULL');
  expect((await explain(3, 0)).reason).toBe('The field is empty, which is no INT.');
  expect(await explain(4, 0)).toBeUndefined();
});

test('TRANSFORM pipes lines through the runner that the host hands in', async () => {
  async function* runScript(command, input) {
    for await (const bytes of input)
      for (const byte of bytes) yield Uint8Array.of(byte === 0x61 ? command.charCodeAt(0) : byte);
  }
  const { rows } = await setUp({ a: '1,banana,\n2,\\N,' }, { runScript });
  expect(await rows("select transform(id, kind) using 'o' as (n int, word) from t")).toEqual([
    ['1', 'bonono'],
    ['2', null],
  ]);
});
