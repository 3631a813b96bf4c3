import { describe, expect, test } from 'vitest';
import { Random } from '../../../samples/random.ts';
import { testPool } from './testing/threads.ts';
import { workspaceWith } from './testing/workspaces.ts';

const random = new Random(17);
const below = (count) => Math.floor(random.fraction() * count);
const orNull = (value) => (below(9) === 0 ? '\\N' : value);
const row = (i) =>
  [
    i,
    orNull(below(40)),
    orNull(`town ${below(1 + i / 50)}`),
    orNull(below(2) ? below(1e6) : 2n ** 55n + BigInt(below(1e9))),
    orNull(below(200) === 0 ? 'NaN' : below(1e6) / 7),
    orNull((below(1e8) / 100).toFixed(2)),
    i > 2000 && below(50) === 0 ? 'n/a' : below(100),
  ].join();
const FILES = { t: Array.from({ length: 3000 }, (_, i) => row(i)).join('\n') };
const SETUP = [
  `create external table t (id int, k int, town string, big bigint, x double, price decimal(12,2), digits string)
   row format delimited fields terminated by ',' location '/in'`,
  `create table d as select distinct k, concat('kind ', k % 7) kind from t where k % 5 > 0`,
  `create temporary function twice(n int) returns int language javascript as 'return 2 * n'`,
];

/** Workers take part in all of these. */
const SHARED = [
  'select count(*), count(k), sum(big), min(big), max(big), min(x), max(x), sum(price), avg(price), max(town) from t',
  'select town, count(*), sum(big), max(big), min(x), avg(price), min(digits) from t group by town limit 9999',
  'select * from (select k, upper(town) u, sum(id * 9007199254740) from t where id % 3 > 0 group by k, upper(town)) s',
  'select distinct k % 4, substr(town, 1, 6) from t',
  'select k, sum(x), stddev(id), corr(x, id), collect_list(id), count(distinct town) from t where x < 9e4 group by k',
  `select id, regexp_extract(town, '(\\\\d+)', 1), md5(digits), array(k, id), from_unixtime(id) from t where k > 30`,
  `select id, word from t lateral view explode(split(town, ' ')) w as word where k = 3`,
  'select kind, count(*), sum(price) from t join d on t.k = d.k group by kind',
  'select id, kind from t left join d on t.k = d.k and id > d.k * 50',
  'select count(*) from t where k not in (select k from d where k is not null)',
  'select id from t where price > (select avg(price) from t) order by x desc, id limit 20',
  'select id, rand(5), twice(k) from (select * from t where town like "%1") s',
  // These earn notes, from rows late in the table.
  'select sum(cast(digits as int)) from t',
  'select k, sum(cast(digits as int)) from t where k < 20 group by k',
  'select max(big * 256), count(id / (id - 2500)) from t',
  `select count(*) from t where town <> 'town 0'`,
  // This fails late.
  'select count(*) from t where repeat(town, if(id = 2900, 99999999, 1)) > "a" or id / 2 < 0',
];

async function answers(queries, host, files = FILES, setup = SETUP) {
  const { ask } = await workspaceWith(files, setup, host);
  const all = [];
  for (const query of queries) all.push(await ask(query));
  return all;
}

const alone = answers(SHARED, {});

describe.each([true, false])('with shared memory: %s', (sharesMemory) => {
  const pool = testPool({ sharesMemory });
  const opening = workspaceWith(FILES, SETUP, { pool, forcedMorselRows: 100 });
  test.each(SHARED.map((query, at) => [query, at]))('%s', async (query, at) => {
    const { ask } = await opening;
    const before = { runs: pool.counts.runs.pipeline ?? 0, failures: pool.counts.failures };
    const answer = await ask(query);
    expect(answer).toEqual((await alone)[at]);
    expect('error' in answer).toBe(at === SHARED.length - 1);
    expect(pool.counts.runs.pipeline).toBeGreaterThan(before.runs + 5);
    if (!answer.error) expect(pool.counts.failures).toBe(before.failures);
  });
});

test('workers that die at any moment lose nothing', async () => {
  const fates = new Random(3);
  const pool = testPool({ fate: () => (fates.fraction() < 0.05 ? 'die' : undefined) });
  expect(await answers(SHARED, { pool, forcedMorselRows: 100 })).toEqual(await alone);
  expect(pool.counts.ended).toBeGreaterThan(10);
});

test('workers and spilling go together', async () => {
  const host = { pool: testPool(), forcedMorselRows: 100, memoryBudget: 1 << 15 };
  const rowsOf = (all) => all.map(({ rows, error }) => rows ?? error);
  const queries = SHARED.slice(0, 11).filter((query) => !/md5|left join/.test(query));
  const expected = (await alone).filter((_, at) => queries.includes(SHARED[at]));
  expect(rowsOf(await answers(queries, host))).toEqual(rowsOf(expected));
});

test.each(['textfile', 'orc', 'parquet'])('workers encode a table stored as %s', async (format) => {
  const queries = [
    `create table w (id int, town string, big bigint, price decimal(12,2)) partitioned by (p int) stored as ${format}`,
    'set hive.exec.dynamic.partition.mode=nonstrict',
    'insert into w partition (p) select id, town, big, price, k % 9 from t',
    'select * from w where id > 1000',
  ];
  const pool = testPool();
  expect(await answers(queries, { pool, forcedMorselRows: 100 })).toEqual(await answers(queries, {}));
  expect(pool.counts.runs.encode).toBeGreaterThan(4);
  expect(pool.counts.failures).toBe(0);
});

test('rows that volatile and users’ functions see stay on the engine’s thread', async () => {
  const pool = testPool();
  const { ask } = await workspaceWith(FILES, SETUP, { pool, forcedMorselRows: 100 });
  const before = pool.counts.runs.pipeline;
  await ask('select count(*) from t where rand(1) < 0.5');
  await ask('select sum(twice(k)) from t');
  expect(pool.counts.runs.pipeline).toBe(before);
});

test('the stage graph counts the rows that workers saw', async () => {
  const graphOf = async (host) => {
    const { session } = await workspaceWith(FILES, SETUP, { picturesShuffles: true, ...host });
    const result = await session.execute('select town, count(*) from t where k < 9 group by town');
    return JSON.stringify(result.stageGraphs, (key, value) => (key === 'milliseconds' ? 0 : value));
  };
  const graph = await graphOf({});
  expect(graph).toContain('3000');
  expect(await graphOf({ pool: testPool(), forcedMorselRows: 100 })).toBe(graph);
});

describe('past a million rows', () => {
  const numbers = (count) => `(select posexplode(split(space(${count - 1}), ' ')) as (i, s))`;
  const setup = [
    `create table big stored as orc as select a.i % 1000 k, 1 / (a.i + b.i + 0.3d) x from ${numbers(1500)} a, ${numbers(1000)} b`,
  ];
  const queries = [
    'select sum(x), avg(x), stddev(x), corr(x, k) from big',
    'select k, sum(x), var_pop(x) from big where x < 0.5 group by k',
    `select count(*) from big where regexp_replace(string(x), '1', '') like '%77%'`,
  ];
  const expected = answers(queries, {}, {}, setup);

  test('sums of doubles have the same digits whoever adds a morsel up', async () => {
    const pool = testPool();
    expect(await answers(queries, { pool, forcedMorselRows: 100_000 }, {}, setup)).toEqual(await expected);
    expect(pool.counts.runs.pipeline).toBeGreaterThan(10);
  });

  test('a worker that vanishes without a word is not waited for', async () => {
    let runs = 0;
    const pool = testPool({
      fate: ({ kind }) => (kind === 'run' && ++runs % 2 === 0 ? 'vanish' : undefined),
    });
    expect(await answers(queries, { pool }, {}, setup)).toEqual(await expected);
    expect(runs).toBeGreaterThan(1);
  });
});

test('Stop is heard while a worker is awaited', async () => {
  const stop = new AbortController();
  let isArmed = false;
  const fate = ({ kind }) => (isArmed && kind === 'run' ? (stop.abort(), 'vanish') : undefined);
  const { ask } = await workspaceWith(FILES, SETUP, { pool: testPool({ fate }), forcedMorselRows: 100 });
  isArmed = true;
  expect((await ask('select id from t where k > 3', { signal: stop.signal })).error).toContain('cancelled');
});
