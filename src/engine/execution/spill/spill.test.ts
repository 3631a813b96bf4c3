import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Workspace } from '../../runtime/workspace.ts';
import { MemoryStore } from '../../storage/memory-store.ts';
import { DiskFullError } from '../../storage/store.ts';
import { TemporaryMemory } from '../../storage/temporary-blocks.ts';

const RUNS = Number(process.env.SKEP_SPILL_RUNS ?? 20);
const SEED = Number(process.env.SKEP_SEED ?? 2027);

/** `k` and `s` have one value in half of the rows; `u` hardly repeats; each is NULL now and then. */
function linesOf(count, seed) {
  const next = (range) => (seed = (seed * 48271) % 0x7fffffff) % range;
  const orNull = (value) => (next(12) === 0 ? '\\N' : value);
  return Array.from({ length: count }, (_, id) => [
    id,
    orNull(next(2) ? 7 : next(40)),
    orNull(next(2) ? 'é' : 'ab😀'.repeat(next(3)) + next(9)),
    orNull(`u${next(count)}`),
    orNull(['NaN', '-0.0', '0.0'][next(40)] ?? next(1000) / 7),
    orNull(next(2) ? next(9) : 2n ** 60n + BigInt(next(30))),
    orNull(`${next(2) ? '1'.repeat(25) : ''}${next(20)}.5`),
    orNull(`2020-01-01 00:00:${10 + next(20)}${next(4) ? '' : '.000000001'}`),
    orNull(`${next(3)}\x02${next(3)}`),
  ])
    .map((row) => `${row.join('\x01')}\n`)
    .join('');
}

async function open(host = {}, temporary = new TemporaryMemory()) {
  const store = new MemoryStore(temporary);
  const workspace = await Workspace.open({ store, clock: () => 0, yieldToHost: async () => {}, ...host });
  const session = await workspace.openSession();
  for (const [name, rows] of [
    ['a', 150],
    ['b', 90],
  ] as const) {
    await session.execute(`create table ${name} (id int, k int, s string, u string, d double, w bigint,
      m decimal(30,1), t timestamp, l array<int>)`);
    await workspace.writeFile(`/user/hive/warehouse/${name}/data`, linesOf(rows, SEED + rows));
  }
  /** The rows of the last statement, or the error. */
  async function answer(script) {
    try {
      let rows;
      for (const text of script.split(';')) {
        // A join's plan follows what the cache knows of its tables, and a small budget leaves the cache less.
        workspace.cache.resize(0);
        const result = await session.execute(text);
        rows = [await result.textRows(), result.reducerStarts];
        result.release();
      }
      return rows;
    } catch (error) {
      if (error.cause) throw error.cause;
      return error.message;
    }
  }
  return { session, answer, temporary };
}

const oneOf = (text) => fc.constantFrom(...text.split(' | '));
const listOf = (item, minLength = 1, maxLength = 3) =>
  fc.uniqueArray(item, { minLength, maxLength }).map((items) => items.join(', '));
const sql = (parts, ...holes) =>
  fc.tuple(...holes).map((values) => parts.reduce((text, part, at) => text + values[at - 1] + part));

const key = oneOf('k | s | u | d | w | m | t | l | id % 50 | upper(s)');
const order = listOf(sql`${key} ${oneOf('asc | desc | asc nulls last | desc nulls first')}`, 1, 2);
const call = oneOf(
  'count(*) | sum(d) | avg(m) | sum(w) | min(u) | max(t) | variance(d) | count(distinct u) | count(distinct k, s) | ' +
    'sum(distinct d) | collect_list(u) | collect_set(s) | collect_set(l) | collect_list(distinct w) | sum(rand(3)) | ' +
    'percentile(k, array(0, 0.3, 0.5, 1)) | percentile(id, 0.77) | percentile_approx(d, array(0, 0.1, 0.6, 1)) | ' +
    'histogram_numeric(id, 3) | percentile_cont(0.3) within group (order by id / 7 desc) | percentile_disc(0.8) within group (order by k)',
);
const frame = sql`${oneOf('rows | range')} between ${oneOf(
  'unbounded preceding and current row | unbounded preceding and 2 preceding | unbounded preceding and 9 following | ' +
    '3 preceding and current row | 9 preceding and 2 preceding | current row and current row | 2 following and 20 following | ' +
    'current row and unbounded following | 4 preceding and unbounded following | 2 following and unbounded following | ' +
    'unbounded preceding and unbounded following',
)}`;
const windowCall = fc.oneof(
  sql`${oneOf(
    'row_number() | rank() | dense_rank() | percent_rank() | cume_dist() | ntile(7) | ntile(400) | lag(u) | ' +
      "lead(s, 11, 'none') | lag(l, 200) | lead(d, 0) | lag(u) ignore nulls | lag(k, 2, id) | sum(d) | last_value(u)",
  )} over (w)`,
  sql`${oneOf(
    'sum(d) | sum(k) | avg(m) | count(*) | count(u) | min(s) | max(w) | stddev(d) | first_value(u) | first_value(k, true) | ' +
      'last_value(l) | last_value(d, true) | collect_list(k) | count(distinct s) | percentile(k, 0.5)',
  )} over (w ${frame})`,
);
const condition = sql`${oneOf(
  'a.k = b.k | a.s = b.s | a.u = b.u | a.k <=> b.k | a.d = b.d | a.w = b.k | a.m = b.m | a.t = b.t | a.id = b.id | ' +
    'a.k = b.k and a.s = b.s | concat(a.s, 1) = concat(b.s, 1) | a.id between b.id and b.id + b.k | a.k + b.k = 20',
)} ${oneOf(' | and a.id < b.id')}`;
const side = fc
  .constantFrom(['a', 'b'], ['b', 'a'])
  .map(([x, y]) => `(select * from ${x}) a JOIN (select * from ${y}) b`);
const joined = fc
  .tuple(side, oneOf('inner | left | right | full'))
  .map(([text, type]) => text.replace('JOIN', `${type} join`));

const QUERIES = {
  sorts: fc.oneof(
    sql`select * from a order by ${order} ${oneOf(' | limit 1 | limit 70 | limit 30, 20')}`,
    sql`set mapreduce.job.reduces=5; select * from a distribute by ${oneOf('k | s | u')} sort by ${order}`,
  ),
  // Without the optimiser's sort of a final GROUP BY, the order of the groups shows in the list.
  groups: fc.oneof(
    sql`select ${listOf(call)} from a`,
    fc
      .tuple(listOf(key, 1, 2), listOf(call), oneOf(' | with rollup'))
      .map(([keys, calls, sets]) => `select ${keys}, ${calls} from a group by ${keys} ${sets}`),
    sql`select collect_list(struct(x, n)), count(*) from (select ${oneOf('u | k | w')} x, id n from (select distinct u, k, w, id % 2 id from a) t) v`,
    sql`select x, n from (select x, ${call} n from (select *, ${key} x from a) t group by x) v order by n is null`,
  ),
  joins: fc.oneof(
    sql`select a.id, b.id, a.s, b.l from ${joined} on ${condition}`,
    sql`select count(*), sum(a.id * b.id), ${oneOf('max(a.u) | sum(a.id / 7 + b.id)')} from ${joined} on ${condition}`,
    sql`select a.id from ${oneOf('a left semi join b | (select * from b) a left semi join (select * from a) b')} on ${condition}`,
    sql`select id from ${oneOf('a | (select * from b where id < 40) a')} where ${oneOf(' | not | id < 9 or')} exists (select 1 from b where ${condition})`,
    sql`select id, (select b.id from b where ${oneOf('a.id = b.id | a.k = b.k | a.k = b.k and b.id = 80 | a.k = b.k and b.id % 44 = 1')}) from a`,
    sql`select id from a where ${oneOf('k | s | w')} not in (select ${oneOf('k | id')} from b)`,
  ),
  windows: sql`select id, ${listOf(windowCall)} from a window w as (${oneOf(' | partition by k | partition by s, k > 7 | partition by u')} order by ${fc.oneof(order, oneOf('k | id desc | d | t | m'))})`,
  'set operations and shared rows': fc.oneof(
    sql`select k, ${oneOf('s | u')} from a ${oneOf('union | intersect | except | intersect all | except all')} select k, s from b`,
    sql`with g as (select u, ${call} n from a group by u) select * from g x join g y on x.u = y.u`,
  ),
  writes: sql`set hive.exec.dynamic.partition.mode=nonstrict; drop table if exists p;
    create table p (id int, u string, d double) partitioned by (k int) clustered by (id) ${oneOf(' | sorted by (u desc)')} into 2 buckets
      stored as orc;
    insert into p partition (k) select id, u, d, k % 3 from a;
    drop table if exists c; create table c stored as orc tblproperties ('transactional'='true') as select id, u, d from p;
    insert into c select id + 200, u, d from b;
    merge into c using (select id * ${oneOf('1 | 3')} id, s from a order by u) n on c.id = n.id
      when matched and c.d < 20 then delete when matched then update set u = n.s, d = -c.d
      when not matched then insert values (n.id, n.s, 0);
    select *, input__file__name from p union all select *, 0, '' from c`,
};

describe.each(Object.entries(QUERIES))('%s', (name, queries) => {
  test(
    'give the same rows in the same order when they spill',
    async () => {
      let [answered, spilled] = [0, 0];
      const numRuns = Math.ceil(RUNS / (name === 'writes' ? 15 : name.startsWith('set') ? 4 : 1));
      const budgets = fc.constantFrom(1, 1500, 6000);
      const property = fc.asyncProperty(
        queries,
        budgets,
        fc.constantFrom(5, 32),
        fc.boolean(),
        async (query, memoryBudget, batchSize, optimize) => {
          const expected = await (await open({ batchSize, optimize })).answer(query);
          const temporary = new TemporaryMemory();
          const write = temporary.write.bind(temporary);
          let hasSpilled = false;
          temporary.write = (blocks) => ((hasSpilled = true), write(blocks));
          expect(await (await open({ batchSize, optimize, memoryBudget }, temporary)).answer(query)).toEqual(
            expected,
          );
          await expect.poll(() => temporary.bytes, { interval: 1 }).toBe(0);
          answered += Number(typeof expected !== 'string');
          spilled += Number(hasSpilled);
        },
      );
      await fc.assert(property, { seed: SEED, numRuns, endOnFailure: true });
      expect(Math.min(answered, spilled)).toBeGreaterThan(numRuns * 0.4);
    },
    3000 * RUNS,
  );
});

describe('a statement that spills', () => {
  const TINY = { memoryBudget: 1000, batchSize: 8 };
  const WRITE = 'insert overwrite table b select a.* from a join b on a.k = b.k order by a.u';

  test('says so in its log and its progress', async () => {
    let time = 0;
    const { session } = await open({ ...TINY, clock: () => time++ });
    const seen = [];
    const { log } = await session.execute(WRITE, { onProgress: ({ spilled }) => seen.push(spilled ?? 0) });
    expect(log.map(({ message }) => message).join('\n')).toMatch(
      /spilling to join its rows[^]*spilling to sort its rows[^]*Spilled \d\.\d MB in all/,
    );
    expect(seen.at(-1)).toBeGreaterThan(100_000);
  });

  test.each([0, 1, 30, 200])(
    'loses nothing and keeps no block if the disk is full after %i writes',
    async (room) => {
      const { session, answer, temporary } = await open(TINY);
      const before = await answer('select * from b');
      const write = temporary.write.bind(temporary);
      temporary.write = async (blocks) => {
        await write(blocks);
        if (room-- <= 0) throw new DiskFullError();
      };
      const error = await session.execute(WRITE).catch((thrown) => thrown);
      expect([error.headline, error.explanation]).toEqual([
        'No space left on device',
        expect.stringContaining('had spilled'),
      ]);
      await expect.poll(() => temporary.bytes).toBe(0);
      temporary.write = write;
      expect(await answer('select * from b')).toEqual(before);
    },
  );

  test.each([1, 30, 200])('keeps no block if it is stopped after %i writes', async (writes) => {
    const { session, temporary } = await open(TINY);
    const stop = new AbortController();
    const write = temporary.write.bind(temporary);
    temporary.write = (blocks) => (--writes === 0 && stop.abort(), write(blocks));
    await expect(session.execute(WRITE, { signal: stop.signal })).rejects.toThrow('cancelled');
    await expect.poll(() => temporary.bytes).toBe(0);
  });

  test('is refused in words when a workspace in memory can keep no more', async () => {
    const { answer } = await open(TINY, new TemporaryMemory(20_000));
    expect(await answer(WRITE)).toMatch(/ran out of memory[^]*has no disk/);
  });
});
