import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';
import { quoteText } from '../../syntax/quote.ts';

/** The record that a statement makes, and the one that its SHOW CREATE TABLE makes. */
async function roundTrip(create, object = 'table') {
  const workspace = await openWorkspace({ clock: () => 0 });
  const session = await workspace.openSession();
  const record = () => session.metastore(workspace.repository.view()).findTable('default', 't');
  await session.execute('create table parent (id int, primary key (id) disable)');
  await session.execute(create);
  const before = record();
  const shown = await (await session.execute('show create table t')).textRows();
  await session.execute(`drop ${object} t`);
  await session.execute(shown.join('\n'));
  return [before, record()];
}

test.each([
  "create external table t (`a b` map<string,struct<`select`:int>>, `x``y` char(2)) partitioned by (d date comment 'Day') stored as parquet location '/t'",
  "create table t (a int, b int) clustered by (a, b) sorted by (b desc) into 8 buckets stored as orc tblproperties ('transactional'='true')",
  "create table t (a int, b string) skewed by (a, b) on ((1, 'x'), (2, 'y')) stored as directories",
  "create table t (a array<int>) row format delimited fields terminated by '\\001' escaped by '\\\\' collection items terminated by ';'",
  "create table t (a string comment '') row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='(\\\\S+)\\t\"')",
  'create table t (a int not null, b int default 1, check (a < b), unique (a, b) disable, foreign key (a) references parent (id) disable rely)',
  "create temporary table t (a decimal(5,2) comment 'Price') stored as avro",
])('%s', async (create) => {
  const [before, after] = await roundTrip(create);
  expect(after).toEqual(before);
});

test('a materialized view', async () => {
  const create = 'create materialized view t disable rewrite as select count(*) as n from parent';
  const [before, after] = await roundTrip(create, 'materialized view');
  expect(after).toEqual(before);
});

// As in Hive, the text is expanded, and comments and properties are left out.
test.each([
  "(n comment 'N', p) partitioned on (p) as select id, 'x' from parent -- all\n where id > 0",
  'as select *, id + 1 from parent',
  'as select a.*, b.id other from parent a join default.parent as b on a.id = b.id',
  'as select id, count(*) n from parent group by id having n > 1 order by n',
  'as with c as (select id from parent) select s.id from (select * from c) s union all select 1',
  'as select id, x from parent lateral view explode(array(id)) v as x where id in (select id from parent)',
  'as select s.f, sum(id) over (order by id) t from (select id, named_struct("f", id) s from parent) p',
])('a view keeps its columns: %s', async (definition) => {
  const records = await roundTrip(`create view t ${definition}`, 'view');
  const [before, after] = records.map(({ storage, partitionColumns }) =>
    [...storage.columns, ...partitionColumns].map(({ name, type }) => [name, type]),
  );
  expect(after).toEqual(before);
});

test('any text in comments and properties', async () => {
  const text = fc.string({ unit: fc.constantFrom(...Array.from('a1\'"`\\\n\t\x01;%_-$‘é')) });
  await fc.assert(
    fc.asyncProperty(text, async (comment) => {
      const quoted = quoteText(comment);
      const [before, after] = await roundTrip(
        `create table t (a int comment ${quoted}) tblproperties ('k'=${quoted})`,
      );
      expect(before.properties.get('k')).toBe(comment);
      expect(after).toEqual(before);
    }),
    { seed: 1, numRuns: 50 },
  );
});
