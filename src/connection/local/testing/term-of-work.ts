import type { LocalConnection } from '../../connection.ts';
import { put, run } from './scripts.ts';

export const WORKSHEET = {
  id: 'w1',
  title: 'Week 1/2',
  text: 'select * from sales',
  variables: [['day', '1']],
};

/** Long enough for a block of its own. */
export const LARGE_TEXT = 'large\n'.repeat(50_000);

/** Leaves a record of every kind, with each optional part of the metastore in use. */
export async function doTermOfWork(connection: LocalConnection) {
  await put(connection, '/data/people.csv', '1,Ada\n2,Grace\n');
  await put(connection, '/data/..\\odd: "name"? ', new Uint8Array([0, 255, 7]));
  await put(connection, '/data/empty', '');
  await put(connection, 'file:///home/maria_dev/notes.txt', 'note\n'.repeat(1000));
  await put(connection, '/data/old.txt', 'old');
  await connection.files.trash(['/data/old.txt']);
  await connection.files.setPermissions(['/', '/data'], { mode: 0o750, owner: 'hive' }, false);
  await run(
    connection,
    `create database shop comment 'the shop' with dbproperties ('__proto__' = 'x');
     create table people (id int, name varchar(20) comment 'given', primary key (id) disable novalidate)
       row format delimited fields terminated by ',';
     load data inpath '/data/people.csv' into table people;
     analyze table people compute statistics for columns;
     create index by_name on table people (name) as 'compact' with deferred rebuild;
     create table shop.sales (amount decimal(8, 2) not null, note string default 'none') partitioned by (day string);
     insert into shop.sales partition (day = 'a/b') values (1.5, 'first');
     create table shop.stock (n int, tags map<string, array<struct<a:int>>>) clustered by (n) sorted by (n desc) into 2 buckets
       skewed by (n) on (1);
     create table shop.ledger (n int) stored as orc tblproperties ('transactional' = 'true');
     insert into shop.ledger values (4);
     create macro twice(n int) n * 2;
     create view names as select name from people`,
  );
  await connection.history.createCheckpoint('week 1');
  const { step } = await put(connection, '/data/undone', 'undone');
  await connection.history.undo([step]);
  const documents = {
    worksheets: WORKSHEET,
    'saved-queries': { text: 'select 1', database: 'default', owner: 'maria_dev', savedAt: 1 },
    settings: 'true',
    jobs: { title: 'Week 1', text: 'select 1', status: 'succeeded', startedAt: 1, statements: [] },
  };
  for (const [shelf, value] of Object.entries(documents))
    await connection.documents.save(shelf, 'w1', value, undefined);
}
