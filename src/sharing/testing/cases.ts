import type { SharedDocument } from '../../connection/sharing.ts';

/** A sender's workspace, and a script that they run and then share. */
export interface Case extends Partial<SharedDocument> {
  readonly files?: Record<string, string>;
  /** Run earlier, in another worksheet. */
  readonly before?: string;
  readonly text: string;
  /** The items of the dialog: each name, after any status but `needed`. */
  readonly items: string[];
}

const CSV = `row format delimited fields terminated by ','`;
const HOME = 'file:///home/maria_dev';
const BEES = `create table bees (id int, name string); insert into bees values (1, 'Åsa'), (2, null);`;

export const CASES: Record<string, Case> = {
  'a table, and not its namesake among the columns': {
    before: `${BEES} create table name as select 'private' x; create table t as select 1 x`,
    text: 'with t as (select name from bees) select * from t',
    items: ['bees'],
  },
  'views, and the tables and macros that they use, in other databases': {
    before: `${BEES} create database zoo; create macro zoo.twice(n int) n * 2; create macro zoo.unused(n int) n;
      create view zoo.doubled as select zoo.twice(id) n from default.bees; use zoo; create view top as select max(n) m from doubled`,
    database: 'zoo',
    text: 'select * from top; select count(*) from zoo.doubled',
    items: ['top', 'doubled', 'default.bees', 'twice'],
  },
  'partitions, one of them outside the table': {
    files: { '/old/2019/a.csv': '7\n' },
    before: `create table p (n int) partitioned by (y int); insert into p partition (y=2020) values (1);
      alter table p add partition (y=2019) location '/old/2019'; alter table p add partition (y=2021)`,
    text: 'select * from p order by y; show partitions p',
    items: ['p'],
  },
  'an ACID table with deltas': {
    before: `create table a (k int, v string) stored as orc tblproperties ('transactional'='true');
      insert into a values (1,'x'),(2,'y'),(3,'z'); update a set v = 'Y' where k = 2; delete from a where k = 1`,
    text: 'select * from a order by k',
    items: ['a'],
  },
  'a LOAD that has moved its file': {
    files: { '/tmp/in/a b.csv': '1,x\n', '/tmp/in/other.csv': 'private' },
    text: `create table t (n int, s string) ${CSV}; load data inpath '/tmp/in/a b.csv' into table t; select * from t`,
    items: ['made t', '/tmp/in/a b.csv'],
  },
  'LOADs of a folder, of a pattern and of one name into two partitions': {
    files: {
      '/d/1': '1\n',
      '/d/2': '2\n',
      '/e/a.txt': '3\n',
      '/e/b.txt': '4\n',
      '/x/f': '5\n',
      '/y/f': '6\n',
    },
    text: `create table if not exists d (n int); load data inpath '/d' into table d;
      drop table if exists e; create table e (n int); load data inpath '/e/*.txt' into table e;
      create table p (n int) partitioned by (k string);
      load data inpath '/y/f' into table p partition (k='y'); load data inpath '/x/f' into table p partition (k='x');
      select * from d; select * from e; select * from p`,
    items: ['made d', 'made e', 'made p', '/d', '/e/*.txt', '/y/f', '/x/f'],
  },
  'the local disk, relative paths and variables': {
    files: { [`${HOME}/data/2024.csv`]: '1\n', '/user/maria_dev/ext/f': '2\n' },
    variables: [
      ['year', '2024'],
      ['hiveconf:dir', 'ext'],
      ['stale', 'private'],
    ],
    text: `create table l (n int); load data local inpath 'data/\${year}.csv' into table l;
      create external table x (n int) location '\${hiveconf:dir}'; select * from l union all select * from x`,
    items: ['made l', 'made x', `${HOME}/data/2024.csv`, '/user/maria_dev/ext', 'year', 'hiveconf:dir'],
  },
  'a database that the script makes and moves to': {
    before: BEES,
    text: 'select count(*) from bees; create database lab; use lab; create table c as select * from default.bees; select * from c',
    items: ['bees', 'made lab.c'],
  },
  'a database with a folder for its managed tables': {
    before: `create database hive4 managedlocation '/managed'; create table hive4.a as select 1 n`,
    text: 'create table hive4.b as select * from hive4.a; select * from hive4.b',
    items: ['made hive4.b', 'hive4.a'],
  },
  'a database that the script makes with a folder for its managed tables': {
    text: `create database hive4 managedlocation '/managed'; create table hive4.a as select 1 n; select * from hive4.a`,
    items: ['made hive4.a'],
  },
  'dfs, with what it has made, put and moved': {
    files: { [`${HOME}/a.csv`]: '1\n', '/tmp/b.csv': '2\n', '/notes/n.txt': 'hello\n' },
    text: `dfs -mkdir /raw; dfs -put a.csv /raw; dfs -mv /tmp/b.csv /raw; dfs -cat /notes/n.txt;
      create external table r (n int) location 'hdfs://sandbox:8020/raw'; select sum(n) from r`,
    items: ['made r', `${HOME}/a.csv`, '/tmp/b.csv', '/notes/n.txt'],
  },
  'EXPORT, IMPORT and a written directory': {
    before: BEES,
    text: `export table bees to '/exp'; import table again from '/exp';
      insert overwrite directory '/out' select id from again; dfs -cat /out/*`,
    items: ['bees', 'made again'],
  },
  'rows that the script adds at a LOCATION': {
    files: { '/e/old': '1\n', '/tmp/moved': '2\n', [`${HOME}/copied`]: '3\n' },
    text: `create external table e (n int) location '/e'; load data inpath '/tmp/moved' into table e;
      load data local inpath 'copied' into table e; insert into e values (4); select * from e`,
    items: ['made e', '/e', '/tmp/moved', `${HOME}/copied`],
  },
  'SOURCE within SOURCE': {
    files: { [`${HOME}/a.hql`]: 'source b.hql;', [`${HOME}/b.hql`]: 'select id from default.bees;' },
    before: BEES,
    text: 'source a.hql',
    items: ['bees', `${HOME}/a.hql`, `${HOME}/b.hql`],
  },
  'what only the session has': {
    files: { [`${HOME}/up.sh`]: 'tr a-z A-Z\n' },
    before: `add file up.sh; set mapreduce.job.reduces=2; create temporary table tmp as select 'bee' s;
      create temporary macro one() 1; create temporary macro inc(n int) n + one();
      create temporary function loud(s string) returns string language javascript as $$return \`\${s}!\`$$`,
    text: `select transform(loud(s), inc(1)) using 'bash up.sh' as a, b from tmp; set mapreduce.job.reduces`,
    items: ['tmp', `${HOME}/up.sh`, 'loud', 'inc', 'one', 'mapreduce.job.reduces'],
  },
  'an Avro schema in a file': {
    files: { '/s/a.avsc': '{"type":"record","name":"r","fields":[{"name":"n","type":"int"}]}' },
    before: `create table av stored as avro tblproperties ('avro.schema.url'='/s/a.avsc'); insert into av values (4)`,
    text: 'select * from av',
    items: ['av', '/s/a.avsc'],
  },
  'another user, and the time zone': {
    files: { '/user/amy/f/x': '1\n' },
    before: 'set user.name=amy; set hive.local.time.zone=Asia/Tokyo',
    text: `create external table u (n int) location 'f'; select n, from_unixtime(0) from u`,
    items: ['made u', '/user/amy/f', 'user.name'],
  },
};
