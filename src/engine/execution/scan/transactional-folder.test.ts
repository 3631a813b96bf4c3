import { describe, expect, test } from 'vitest';
import { orcFormat } from '../../formats/orc/format.ts';
import { layoutOf, writeRows } from '../../formats/testing/files.ts';
import { Workspace } from '../../running.ts';
import { MemoryStore } from '../../store.ts';

const ROW = 'id:int,v:string';
const EVENT = `operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint,row:struct<${ROW}>`;
const TABLE =
  "create table t (id int, v string) stored as orc location '/t' tblproperties ('transactional'='true')";

/** The field as Hive 3 encodes it. */
const bucket = (number = 0, statement = 0) => 2 ** 29 + (number << 16) + statement;
const events = (...rows) => writeRows(orcFormat, layoutOf(EVENT), rows);
const plain = (...rows) => writeRows(orcFormat, layoutOf(ROW), rows);
const inserted = (write, rowId, row, field = bucket()) => [0, write, field, rowId, write, row];
const deleted = (write, rowId, by, field = bucket()) => [2, write, field, rowId, by, null];

async function tableOver(files, definition = TABLE) {
  const workspace = await Workspace.open({
    store: new MemoryStore(),
    clock: Date.now,
    yieldToHost: async () => {},
  });
  const put = async (path, bytes) => workspace.writeFile(`/t/${path}`, await bytes);
  for (const [path, bytes] of Object.entries(files)) await put(path, bytes);
  const session = await workspace.openSession();
  const run = async (text) => (await (await session.execute(text)).textRows()).map((row) => row.join(' '));
  await run(definition);
  return { run, put, rows: () => run('select * from t order by 1, 2') };
}

/** Three rows, of which the first was then updated and the second deleted. */
const changed = () => ({
  'delta_0000001_0000001_0000/bucket_00000': events(
    inserted(1, 0, [1, 'old']),
    inserted(1, 1, [2, 'gone']),
    inserted(1, 2, [3, 'kept']),
  ),
  'delta_0000001_0000001_0000/_orc_acid_version': '2',
  'delete_delta_0000002_0000002_0000/bucket_00000': events(deleted(1, 0, 2)),
  'delta_0000002_0000002_0000/bucket_00000': events(inserted(2, 0, [1, 'new'])),
  'delete_delta_0000003_0000003_0000/bucket_00000': events(deleted(1, 1, 3)),
});

/** Files from before the table was transactional. A bucket's rows are numbered through its files. */
const converted = () => ({
  '000000_0': plain([1, 'new'], [2, 'gone']),
  '000000_0_copy_2': plain([4, 'gone'], [3, 'kept']),
  '000001_0': plain([5, 'gone']),
  'delete_delta_0000009_0000009_0000/bucket_00000': events(deleted(0, 1, 9), deleted(0, 2, 9)),
  'delete_delta_0000009_0000009_0000/bucket_00001': events(deleted(0, 0, 9, bucket(1))),
});

const compacted = () => ({
  ...changed(),
  '000000_0': plain([0, 'replaced by the base']),
  'base_0000001/bucket_00000': events(inserted(1, 2, [0, 'an older base'])),
  'base_0000002_v0000008/bucket_00000': events(
    inserted(1, 1, [2, 'gone']),
    inserted(1, 2, [3, 'kept']),
    inserted(2, 0, [1, 'new']),
  ),
});

const FOLDERS = {
  'deltas and deletes': changed,
  'original files': converted,
  'a base, with what it replaced': compacted,
  'a minor compaction, with what it replaced': () => ({
    ...changed(),
    'delta_0000001_0000002/bucket_00000': events(
      inserted(1, 0, [1, 'old']),
      inserted(1, 1, [2, 'gone']),
      inserted(1, 2, [3, 'kept']),
      inserted(2, 0, [1, 'new']),
    ),
    'delete_delta_0000001_0000002/bucket_00000': events(deleted(1, 0, 2)),
  }),
  'several statements and buckets of one write': () => ({
    'delta_0000001_0000001_0000/bucket_00000_0': events(inserted(1, 0, [1, 'new'])),
    'delta_0000001_0000001_0000/bucket_00001_0': events(inserted(1, 0, [2, 'gone'], bucket(1))),
    'delta_0000001_0000001_0001/bucket_00001_0': events(inserted(1, 0, [3, 'kept'], bucket(1, 1))),
    'delete_delta_0000002_0000002_0000/bucket_00001': events(deleted(1, 0, 2, bucket(1))),
  }),
  'loaded files': () => ({
    'delta_0000004_0000004_0000/000000_0': plain([1, 'new'], [2, 'gone'], [3, 'kept']),
    'delete_delta_0000005_0000005_0000/bucket_00000': events(deleted(4, 1, 5), deleted(0, 0, 5)),
  }),
  "Hive 2's updates and deletes within deltas": () => ({
    '000000_0': plain([1, 'old'], [3, 'kept']),
    'delta_0000001_0000001/bucket_00000': events(inserted(1, 0, [2, 'gone'], 0)),
    'delta_0000001_0000001/bucket_00000_flush_length': '12345678',
    'delta_0000002_0000002/bucket_00000': events([1, 0, 0, 0, 2, [1, 'newer']], deleted(1, 0, 2, 0)),
    'delta_0000003_0000003/bucket_00000': events([1, 0, 0, 0, 3, [1, 'new']]),
  }),
};

describe.each(Object.entries(FOLDERS))('%s', (_, files) => {
  test('gives the live rows', async () => {
    const { run, rows } = await tableOver(files());
    expect(await rows()).toEqual(['1 new', '3 kept']);
    expect(await run('select count(*) from t')).toEqual(['2']);
  });

  test.each([
    ["insert into t values (7, 'a'); insert into t values (8, 'b')", ['1 new', '3 kept', '7 a', '8 b']],
    ["insert overwrite table t values (7, 'a')", ['7 a']],
    [
      "create table s stored as orc as select 7 id, 'a' v; load data inpath '/user/hive/warehouse/s' into table t",
      ['1 new', '3 kept', '7 a'],
    ],
    ["update t set v = 'x' where id = 3", ['1 new', '3 x']],
    ["insert into t values (7, 'a'); delete from t where id = 1", ['3 kept', '7 a']],
    [
      "merge into t using (select 3 id union all select 7) s on t.id = s.id when matched then delete when not matched then insert values (s.id, 'a')",
      ['1 new', '7 a'],
    ],
    ["alter table t compact 'major'", ['1 new', '3 kept']],
    ['alter table t concatenate', ['1 new', '3 kept']],
    ['alter table t rewrite columns (v string from v, n bigint from id)', ['kept 3', 'new 1']],
    ["export table t to '/e'; drop table t; import from '/e'", ['1 new', '3 kept']],
    ['truncate table t', []],
  ])('stays right after %s', async (script, expected) => {
    const { run, rows } = await tableOver(files());
    await rows();
    for (const statement of script.split('; ')) await run(statement);
    expect(await rows()).toEqual(expected);
  });
});

test('sees a delete that arrives between two queries', async () => {
  const { put, rows } = await tableOver(changed());
  await rows();
  await put('delete_delta_0000004_0000004_0000/bucket_00000', events(deleted(1, 2, 4)));
  expect(await rows()).toEqual(['1 new']);
});

test('an external ORC table applies the deletes too, in each partition', async () => {
  const files = Object.fromEntries(Object.entries(changed()).map(([path, bytes]) => [`p=a/${path}`, bytes]));
  const { run, rows } = await tableOver(
    files,
    "create external table t (id int, v string) partitioned by (p string) stored as orc location '/t'",
  );
  await run('msck repair table t');
  expect(await rows()).toEqual(['1 new a', '3 kept a']);
});

test('an insert-only table of text reads its latest base and the deltas after it', async () => {
  const { run, rows } = await tableOver(
    {
      'delta_1_1_0000/000000_0': '1\x01old\n',
      'base_2/000000_0': '2\x01base\n',
      'delta_3_3_0000/000000_0': '3\x01later\n',
    },
    "create table t (id int, v string) location '/t' tblproperties ('transactional'='true', 'transactional_properties'='insert_only')",
  );
  await run("insert into t values (4, 'ours')");
  expect(await rows()).toEqual(['2 base', '3 later', '4 ours']);
});

test('refuses a delete_delta that holds plain rows', async () => {
  const { rows } = await tableOver({ ...changed(), 'delete_delta_4_4/bucket_00000': plain([1, 'x']) });
  await expect(rows()).rejects.toThrow('holds no events');
});
