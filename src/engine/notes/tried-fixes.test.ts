import { expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { splitScript } from '../syntax/script.ts';

const KEEPERS = `create table k (id int, town string, \`date\` string);
  insert into k values (1, 'Ely', 'a'), (2, 'Diss', 'b'), (3, null, 'c')`;

async function open(setup = KEEPERS) {
  const workspace = await openWorkspace();
  await workspace.writeFile('file:///in/a.csv', '1\n2\n');
  const session = await workspace.openSession();
  const run = async (script) => {
    let result;
    for (const { text } of splitScript(script)) result = await session.execute(text);
    return result;
  };
  await run(setup);
  return run;
}

const edited = (text, { span, text: put }) => text.slice(0, span.start) + put + text.slice(span.end);

test.each([
  ['set mapreduce.job.reduces=2; set hive.mapred.mode=strict; select id from k sort by id', 'it would fail'],
  ["select id from k where id not in (select id from k where town <> 'Ely')", 'it would drop rows'],
  ['set hive.cli.print.header yes', 'it would not remove the cause'],
  [
    `create external table e (n int) location '/in'; dfs -chown hdfs:hdfs /in; dfs -chmod 755 /in;
     set dfs.permissions.enabled=true; select * from e`,
    'it would fail',
  ],
])('no fix is offered after %s', async (script, reason) => {
  const { notes } = await (await open())(script);
  expect(notes.map(({ message, fix }) => [message, fix])).toEqual([
    [expect.stringContaining(reason), undefined],
  ]);
});

test('one fix mends every place that has the same slip', async () => {
  const run = await open();
  const query = 'select date from k where date > "a" order by date';
  const [note] = (await run(query)).notes;
  expect(edited(query, note.fix)).toBe('select `date` from k where `date` > "a" order by `date`');
});

test('a trial changes nothing', async () => {
  const run = await open(
    `${KEEPERS}; create table n (id int); load data local inpath '/in/a.csv' into table n`,
  );
  const offered = [
    await run("load data local inpath '/in/a.csv' into table n"),
    await run("insert into n select id from k where town <> 'Ely'"),
    await run('select id from k sort by id'),
  ];
  expect(offered.map(({ notes }) => notes[0].fix.label)).toEqual([
    'Remove the copy',
    'Keep the NULL rows',
    'Use 3 reducers',
  ]);
  expect(await (await run('select count(*) from n')).textRows()).toEqual([['5']]);
  expect(await (await run('set mapreduce.job.reduces')).textRows()).toEqual([['mapreduce.job.reduces=-1']]);
});
