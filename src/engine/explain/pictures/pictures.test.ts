import { beforeAll, expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';

let session;

beforeAll(async () => {
  session = await (await openWorkspace({ picturesShuffles: true })).openSession();
  await session.execute('create table jars (hive int, grams int)');
  await session.execute(
    'insert into jars values (2, 30), (1, 10), (2, 20), (null, 5), (2, 1), (2, 9), (7, 3)',
  );
  await session.execute('create table sites (hive int, site string)');
  await session.execute(`insert into sites values (2, 'orchard'), (9, 'roof')`);
  await session.execute('set mapreduce.job.reduces=2');
});

/** Each call of a reducer as `reducer: what it got => what it made`. */
async function calls(sql) {
  const [picture] = (await session.execute(sql)).stageGraphs[0].shuffles;
  const row = (at) => [...picture.sent[at].key, ...picture.sent[at].cells].join();
  return picture?.calls.map(
    ({ reducer, received, output }) => `${reducer}: ${received.map(row).join(' ')} => ${output.join(' ')}`,
  );
}

test('GROUP BY shows a few rows of each group, and the total of all of them', async () => {
  expect(await calls('select hive, sum(grams) from jars group by hive')).toEqual([
    '0: 2,30 2,20 2,1 => 2,60',
    '1: 1,10 => 1,10',
    '0: ,5 => ,5',
  ]);
});

test('a reduce-side join shows each row of both tables once', async () => {
  await session.execute('set hive.auto.convert.join=false');
  expect(
    await calls('select grams, site from jars j left join sites s on j.hive = s.hive where grams >= 10'),
  ).toEqual([
    '0: 2,30 2,20 2,orchard => 2,30,2,orchard 2,20,2,orchard',
    '1: 1,10 => 1,10,,',
    '1: 9,roof => ',
  ]);
  await session.execute('set hive.auto.convert.join=true');
});

test('each picture of several joins names its tables and its stage', async () => {
  const [{ shuffles }] = (
    await session.execute(`select a.hive, count(*) from jars a join jars b on a.hive = b.hive
      full join sites s on s.hive = a.hive group by a.hive`)
  ).stageGraphs;
  expect(shuffles.map(({ stage, title }) => `${stage}: ${title}`)).toEqual([
    'Map 2: jars a JOIN jars b ON (hive = hive)',
    'Reducer 4: jars FULL JOIN sites ON (hive = hive)',
    'Reducer 5: GROUP BY hive',
  ]);
});

test('a table that a join thins out early still shows all its rows', async () => {
  await session.execute(
    `create table many as select pos hive from (select posexplode(split(space(99), ' ')) as (pos, v)) t`,
  );
  const [{ shuffles, stages }] = (
    await session.execute('select site from many m join sites s on m.hive = s.hive')
  ).stageGraphs;
  expect(shuffles).toMatchObject([
    {
      inputs: [
        { name: 'many', rows: 100 },
        { name: 'sites', rows: 2 },
      ],
      droppedEarly: 98,
      outputRows: 2,
    },
  ]);
  expect(stages.at(-1).operators[0]).toMatchObject({ title: 'TableScan', rows: 100, droppedEarly: 98 });
});

test('the files of a GROUP BY come from its own reducers, and no SORT BY is made up', async () => {
  const [{ shuffles, stages }] = (
    await session.execute('create table totals as select hive, sum(grams) g from jars group by hive')
  ).stageGraphs;
  expect(shuffles).toMatchObject([{ kind: 'GROUP BY', reducers: 2 }]);
  expect(stages.map(({ name }) => name)).toEqual(['Map 1', 'Reducer 2']);
});

test('DISTRIBUTE BY claims no sort, and a LIMIT says that it cut the run short', async () => {
  const [{ shuffles, stages }] = (await session.execute('select grams from jars distribute by grams limit 1'))
    .stageGraphs;
  expect(shuffles).toMatchObject([{ title: 'DISTRIBUTE BY grams', isCutShort: true }]);
  expect(stages.at(-1).operators.map(({ title }) => title)).not.toContain('Sort Operator');
});

test('SORT BY shows each row at the reducer that really got it', async () => {
  const sql = 'select grams from jars sort by grams desc';
  const result = await session.execute(sql);
  const rows = (await result.textRows()).flat();
  const shares = [rows.slice(0, result.reducerStarts[1]), rows.slice(result.reducerStarts[1])];
  expect((await calls(sql)).map((call) => call.split(' => ')[1])).toEqual(
    shares.map((share) => share.join(' ')),
  );
});

test('a query that shuffles nothing has no picture', async () => {
  expect(await calls('select sum(grams) from jars')).toBeUndefined();
});
