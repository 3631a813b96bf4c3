import { beforeAll, expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';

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

test('a join shows the rows of both tables once', async () => {
  expect(
    await calls('select grams, site from jars j left join sites s on j.hive = s.hive where grams >= 10'),
  ).toEqual(['0: 2,30 2,20 2,orchard => 2,30,orchard 2,20,orchard', '1: 1,10 => 1,10,']);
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
