import { type Case, type Cases, COMMAS, CSV } from './case.ts';

const TABLE = `create table t (id int, name string) ${COMMAS}`;
const PARTITIONED =
  'create table p (n int) partitioned by (day string); insert into p partition (day = "1") values (1)';
const FILES = { '/in/a.csv': '1,Ann\n', 'file:///data/a.csv': '1,Ann\n', 'file:///other/a.csv': '2,Bob\n' };

function statement(raises: string, nearMiss: string, rest: Partial<Case> = {}): Case {
  return { files: FILES, setup: TABLE, raises, nearMiss, ...rest };
}

const at = (location: string, kind = 'external'): string =>
  `create ${kind} table u (id int, name string) ${COMMAS} location '${location}'`;
const load = (path: string, table = 't'): string => `load data local inpath '${path}' into table ${table}`;
const writing = (format: string, value: string, type = 'string'): string =>
  `create table w (v ${type}, n int) ${format}; insert into w select ${value}, 1`;

/** `stopped-on-cluster` needs a cluster, and has its test beside the bridge. */
export const STATEMENT_CASES: Cases<
  'Tables' | 'Loading and writing' | 'Sessions and versions',
  'stopped-on-cluster'
> = {
  'misspelt-property': [
    statement(
      "alter table t set tblproperties ('skip.header.line.cont'='1')",
      "alter table t set tblproperties ('author'='Ann')",
    ),
  ],
  'external-in-lower-case': [
    statement(
      "alter table t set tblproperties ('external'='true')",
      "alter table t set tblproperties ('EXTERNAL'='TRUE')",
    ),
  ],
  'csv-serde-strings': [statement(`create table u (n int) ${CSV}`, `create table u (n string) ${CSV}`)],
  'location-is-a-file': [statement(at('/in/a.csv'), at('/in'))],
  'location-is-local': [
    statement(at('/data'), `${at('/new')}; drop table u; ${at('file:///data')}`, {
      check: 'select * from u',
      fixed: ['1|Ann'],
    }),
    statement(`${at('/data/a.csv')}; select * from u`, at('/in'), { fixed: ['1|Ann'] }),
  ],
  'files-left-as-they-were': [
    statement(
      "insert into t values (1, 'a'); alter table t set fileformat orc",
      'alter table t set fileformat orc',
    ),
  ],
  'columns-without-cascade': [
    statement('alter table p add columns (m int)', 'alter table p add columns (m int) cascade', {
      setup: PARTITIONED,
    }),
  ],
  'partition-value-respelled': [
    statement('alter table p add partition (day = 07)', 'alter table p add partition (day = 7)', {
      setup: PARTITIONED,
      check: "show partitions p partition (day = '07')",
      fixed: ['day=07'],
    }),
  ],
  'stray-folder': [
    {
      files: { '/in/monday/a': '1' },
      setup:
        "create external table p (n int) partitioned by (day string) location '/in'; set hive.msck.path.validation=skip",
      raises: 'msck repair table p',
      nearMiss: { '/in/day=monday/a': '1' },
    },
  ],
  'nothing-to-compact': [
    statement("alter table a compact 'major'", 'show compactions', {
      setup: "create table a (n int) stored as orc tblproperties ('transactional'='true')",
    }),
  ],
  'nothing-to-drop': [statement('drop table tt', 'drop table if exists tt')],
  'drop-removed-files': [statement(`${at('/in', '')}; drop table u`, `${at('/in')}; drop table u`)],
  'folder-kept': [
    statement(`${at('/user/maria_dev', '')}; drop table u`, `${at('/user/maria_dev/u', '')}; drop table u`),
  ],
  'load-moved-file': [statement("load data inpath '/in/a.csv' into table t", load('/data/a.csv'))],
  'load-added-copy': [
    statement(load('/other/a.csv'), load('/other/a.csv', 'u'), {
      setup: `${TABLE}; create table u like t; ${load('/data/a.csv')}`,
      says: 'a new version',
    }),
    statement(load('/data/a.csv'), `truncate table t; ${load('/data/a.csv')}`, {
      setup: `${TABLE}; insert into t values (9, 'Ida'); ${load('/data/a.csv')}`,
      check: 'select * from t order by id',
      fixed: ['1|Ann', '9|Ida'],
    }),
    statement(
      `${load('/data/a.csv')}; load data inpath '/in/a.csv' into table t`,
      `${load('/data/a.csv')}; load data inpath '/in/a.csv' overwrite into table t`,
      { check: 'select * from t', fixed: ['1|Ann'] },
    ),
  ],
  'load-wrong-format': [
    statement(`create table q (n int) stored as parquet; ${load('/data/a.csv', 'q')}`, load('/data/a.csv')),
  ],
  'load-as-insert': [
    statement(
      `create table b (id int) clustered by (id) into 2 buckets ${COMMAS}; ${load('/data/a.csv', 'b')}`,
      load('/data/a.csv'),
    ),
  ],
  'columns-by-position': [
    statement('insert into t select name, id from t', 'insert into t select id, name from t'),
  ],
  'written-rows-skipped': [
    statement(
      "alter table t set tblproperties ('skip.header.line.count'='1'); insert into t values (1, 'a')",
      "insert into t values (1, 'a')",
    ),
  ],
  'will-not-read-back': [
    statement(writing('', "'a\\nb'"), writing('stored as orc', "'a\\nb'"), { says: 'a line break' }),
    statement(writing(COMMAS, "'a,b'"), writing(`${COMMAS} escaped by '\\\\'`, "'a,b'"), {
      says: "the delimiter ','",
    }),
    statement(writing(CSV, "'a\\\\b'"), writing(CSV, "'a,b'"), { says: 'a backslash' }),
    statement(
      writing(`${COMMAS} collection items terminated by ';'`, "array('a;b')", 'array<string>'),
      writing(COMMAS, "array('a;b')", 'array<string>'),
    ),
    statement(
      `insert overwrite directory '/out' ${COMMAS} select 'a,b'`,
      "insert overwrite directory '/out' select 'a,b'",
    ),
  ],
  'partition-has-old-columns': [
    statement(
      'alter table p add columns (m int); insert overwrite table p partition (day = "1") values (1, 2)',
      'alter table p add columns (m int); insert into p partition (day = "2") values (1, 2)',
      { setup: PARTITIONED },
    ),
  ],
  'directory-replaced': [
    statement(
      "insert overwrite directory '/in' select 1",
      "insert overwrite directory '/out' select 1; insert overwrite directory '/out' select 2",
    ),
  ],
  'not-in-hive-3': [
    statement("insert overwrite t select 1, 'a'", "insert overwrite table t select 1, 'a'", {
      check: 'select * from t',
      fixed: ['1|a'],
    }),
  ],
  'reserved-word': [statement('select 1 as date', 'select 1 as `date`', { fixed: ['1'] })],
  'unknown-setting': [
    statement('set mapreduce.job.reduce=2', 'set year=2', {
      check: 'set mapreduce.job.reduces',
      fixed: ['mapreduce.job.reduces=2'],
    }),
  ],
  'setting-ignored': [
    statement('set mapreduce.job.reduces 2', 'set mapreduce.job.reduces', {
      check: 'set mapreduce.job.reduces',
      fixed: ['mapreduce.job.reduces=2'],
    }),
  ],
  'undefined-variable': [statement("select '${day}'", "set hivevar:day=1; select '${day}'")],
  'jar-not-used': [statement('add jar /a.jar', 'add file /data/a.csv')],
  'java-function': [
    statement("create temporary function f as 'com.example.F'", 'create temporary macro f(n int) n'),
  ],
  'resource-missing': [statement('add file /data/b.csv', 'add file /data/a.csv')],
  'statement-skipped': [statement('lock table t shared', 'show locks')],
};
