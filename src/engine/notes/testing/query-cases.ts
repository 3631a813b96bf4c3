import { type Case, type Cases, COMMAS } from './case.ts';

const BEES = `
  create table keepers (id int, name string, town string);
  insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', null);
  create table hives (keeper int, frames int);
  insert into hives values (1, 8), (1, 12), (2, 6), (null, 10)`;
const JOIN = 'from keepers k left join hives h on h.keeper = k.id';

function query(raises: string, nearMiss: string, rest: Partial<Case> = {}): Case {
  return { setup: BEES, raises, nearMiss, ...rest };
}

function constant(raises: string, nearMiss: string, fixed?: string): Case {
  return {
    raises: `select ${raises}`,
    nearMiss: `select ${nearMiss}`,
    fixed: fixed === undefined ? undefined : [fixed],
  };
}

/** A query over the column `v`, whose values are `bad`, and then `good`. */
function column(type: string, raises: string, bad: string, good: string, rest: Partial<Case> = {}): Case {
  const lines = (values: string): Record<string, string> => ({
    '/in/a.csv': values
      .split(' ')
      .map((value, at) => `${at + 1},${value}`)
      .join('\n'),
  });
  const setup = `create external table t (id int, v ${type}) ${COMMAS} collection items terminated by ';' location '/in'`;
  return { files: lines(bad), setup, raises, nearMiss: lines(good), ...rest };
}

/** More rows than a batch has, so that a dictionary's entry is computed once for many rows. */
const REPEATED = '7 '.repeat(70_000);
const UNIQUE = Array.from({ length: 70_000 }, (_, at) => `${at} `).join('');
const [HALF, LARGEST] = [2n ** 62n, 2n ** 63n - 1n];
const INTO = (type: string): string => `create table u (n ${type}); insert into u select v from t`;
const EXPLODE = 'select id, x from t lateral view explode(v) e as x';

export const QUERY_CASES: Cases<'Values' | 'Constants' | 'Queries'> = {
  'text-became-null': [
    column('int', 'select v from t', '1 3000000000', '1 2', { fixed: ['1', '3000000000'] }),
    column('int', 'select v from t', '1 NA x', '1 2', { says: 'not mend all' }),
    {
      files: { '/in/a.csv': '1,NO\nNA,SE\n3,NA' },
      setup: `create external table t (n int, country string) ${COMMAS} location '/in'`,
      raises: 'select n from t',
      says: 'change values of country',
      nearMiss: 'select country from t',
    },
  ],
  'value-became-null': [column('double', INTO('decimal(3,1)'), '1 500', '1 50')],
  'value-cut': [
    column('double', INTO('int'), '2.5', '2'),
    column('decimal', 'select v from t', '1 2.55', '1 2', { fixed: ['1.00', '2.55'] }),
    column('string', INTO('varchar(2)'), 'a abc', 'a ab'),
  ],
  'impossible-time': [
    column(
      'string',
      'select cast(v as date) from t',
      `${'2020-01-31 '.repeat(600)}2020-02-30`,
      '2020-02-29',
      { says: 'In 1 row,' },
    ),
    column('date', 'select v from t', '0000-00-00', '2020-02-29', { fixed: ['NULL'] }),
  ],
  'conversion-gave-null': [
    column('string', 'select sum(cast(v as int)) from t', `${REPEATED}x y x`, `${REPEATED}8`, {
      says: "In 3 rows, v does not convert to INT. The first is 'x'",
    }),
    column('string', 'select sum(cast(v as int)) from t', `1 1 x ${REPEATED}x`, '1', { says: 'In 2 rows' }),
    column('string', 'select count(*) from t where v > 5', `${UNIQUE}$5`, '1', { says: 'In 1 row' }),
    column('string', 'select sum(v) from t', `${UNIQUE}$5`, '1', { says: 'as 0' }),
    column('string', 'select id from t order by cast(substr(v, 2) as int)', 'a1 ab', 'a1', { says: "'b'" }),
    column('string', 'select count(*) from t a join t b on a.id = b.v', '1 2 x', '1', { says: 'In 1 row' }),
    column(
      'string',
      'select count(*) from t a join t b on cast(a.v as int) between b.id and b.id + 1',
      '1 2 x',
      '1',
      { says: 'In 1 row' },
    ),
    column(
      'string',
      'select count(*) from t a left join t b on a.id = b.id and cast(a.v as int) > b.id',
      '1 2 x',
      '1',
      { says: 'In 1 row' },
    ),
    column(
      'string',
      'select count(*) from t a join t b on a.id < b.id and cast(concat(a.v, b.v) as int) > 0',
      '1 2 x',
      '1 2',
      { says: "In 2 rows, concat(v, v) does not convert to INT. The first is '1x'" },
    ),
    column('string', 'select cast(v as int) from t', '1 2 x', '', {
      nearMiss:
        "select cast(v as int) from t where v <> 'x'; select case when v rlike '^[0-9]+$' then cast(v as int) end, nvl(cast(v as int), 0) from t; select id from t where id < 3 and cast(v as int) > 0",
    }),
    column('double', 'select cast(v as decimal(3,1)) from t', '1 500', '1 50', {
      says: 'too large for DECIMAL(3,1)',
    }),
  ],
  'integer-overflow': [
    column('int', 'select sum(v * 1000) from t', '1 3000000 4000000', '1 2147483', {
      says: 'in 2 rows, and Hive wraps around: 3000000 * 1000 gave -1294967296, not 3000000000',
    }),
    column('int', 'select v + id from t', '2147483647', '2147483646'),
    column('bigint', 'select v * v from t', '4000000000', '3000000000'),
    column('bigint', 'select v + id from t', `1 ${LARGEST}`, `1 ${LARGEST - 2n}`, { says: 'in 1 row' }),
    column('bigint', 'select count(*) from t where v * 3 > 0', `1 ${HALF} ${HALF}`, `1 ${HALF / 2n}`, {
      says: 'in 2 rows',
    }),
    column('bigint', 'select max(0 - v - v - id) from t', `${HALF}`, `${HALF - 1n}`),
    column('bigint', 'select sum(v) from t', `${HALF} ${HALF}`, `${HALF} ${HALF} -1`, {
      says: `gave -${2n * HALF}, not ${2n * HALF}`,
    }),
    column('bigint', 'select id % 2, sum(v) from t group by id % 2', `${HALF} 1 ${HALF}`, `${HALF} ${HALF}`, {
      says: 'in 1 row',
    }),
    column('bigint', 'select sum(v) from t', '9000000000000000 '.repeat(1100).trim(), '9000000000000000'),
    column('bigint', 'select sum(v) over (order by id) from t', `${HALF} ${HALF} 1`, `${HALF} 1`, {
      says: 'in 2 rows',
    }),
    column('int', 'select count(*) from t a join t b on a.id = b.id and a.v * b.v > 0', '1 50000', '1 40000'),
    column('bigint', 'select cast(v as int) from t', '2147483648', '2147483647 -2147483648'),
    column('bigint', INTO('int'), '3000000000', '3'),
    constant('365 * 24 * 3600 * 1000', '365L * 24 * 3600 * 1000'),
  ],
  'bigint-as-double': [
    column(
      'bigint',
      'select id from t where v = 9007199254740992D',
      '1 9007199254740993',
      '1 9007199254740992',
      { says: '9007199254740993 counts as 9007199254740992' },
    ),
    column(
      'bigint',
      'select count(*) from t a join (select v * 1D as d from t) b on a.v = b.d',
      '9007199254740993',
      '7',
    ),
    column('bigint', 'select id from t where v in (1D, 2D)', '9007199254740993', '', {
      nearMiss: 'select v / 2, avg(v) from t where v > 1 group by v',
    }),
    constant('9007199254740993L = 9007199254740992D', '9007199254740993L = 9007199254740992.0'),
    column('bigint', "select greatest(v, '5') from t", '1 9007199254740993', '1 9007199254740992', {
      says: 'v loses digits in 1 row: greatest',
    }),
    column(
      'string',
      'select least(cast(id as bigint), v) from t',
      'x -9007199254740993',
      'x 0.1 -9007199254740992',
      {
        says: '-9007199254740993 counts as -9007199254740992',
      },
    ),
    constant("greatest(9007199254740993L, '5')", 'greatest(9007199254740993L, 5)'),
    constant("greatest(5L, '9007199254740993')", "greatest('5', '9007199254740993')"),
  ],
  'decimal-rounded': [
    column('double', 'select cast(v as decimal) from t', '1 2.5', '', {
      says: '1 row: 2.5 became 3',
      nearMiss: 'select cast(v as decimal(10,0)), cast(v as int) from t',
    }),
    column('double', INTO('decimal'), '2.5', '2'),
    constant('cast(2.5 as decimal)', 'cast(2.0 as decimal)'),
  ],
  'unreadable-geometry': [constant("st_geomfromtext('POINT(1')", "st_geomfromtext('POINT(1 2)')")],
  'division-by-zero': [
    column('int', 'select id / v from t', '1 0 \\N 0', '', {
      says: 'in 2 rows',
      nearMiss:
        'select if(v = 0, 0, id / v), nvl(id / v, 0), id / nullif(v, 0) from t; select id / v from t where v > 0',
    }),
  ],
  'epoch-unit': [column('bigint', 'select from_unixtime(v) from t', '1600000000000', '1600000000')],
  'numbers-as-text': [
    column('string', 'select max(v) from t', `${'9 10 '.repeat(300)}10.5`, '1', { fixed: ['10.5'] }),
    column('string', 'select max(v) from t', `${'9 10 '.repeat(300)}a b c`, '1'),
    column('string', 'select max(v) from t', '9 10', '09 10', { fixed: ['10'] }),
  ],
  'constant-gave-null': [constant("year('12/31/2020')", "year('2020-12-31')")],
  'unquoted-date': [constant('2020-01-02', '2020 - 1 - 2', '2020-01-02')],
  'lost-backslash': [constant("'a1' rlike '\\d'", "'a1' rlike '\\\\d'", 'true')],
  'doubled-quote': [constant("'it''s'", "'it\\'s'")],
  'curly-quotes': [constant('‘a’', "'‘a’'")],
  'date-pattern': [
    constant("date_format('2020-03-04', 'yyyy-mm-dd')", "date_format('2020-03-04', 'HH:mm')", '2020-03-04'),
  ],
  'unknown-zone': [
    constant(
      "hour(from_utc_timestamp('2020-01-01 00:00:00', 'UTC+2'))",
      "from_utc_timestamp('2020-01-01', 'GMT+2')",
      '2',
    ),
  ],
  'unknown-unit': [constant("trunc('2020-03-04', 'mm')", "trunc('2020-03-04', 'MM')", '2020-03-01')],
  'json-path': [
    column('string', "select get_json_object(v, '$.name') from t", '{"Name":1} {}', '{"name":1} {}', {
      says: '1 row whose key is Name',
    }),
    constant(`get_json_object('{"a":1}', 'a')`, `get_json_object('{"a":1}', '$.a')`, '1'),
  ],
  'like-star': [constant("'ab' like 'a*'", "'a*b' like '%*%'", 'true')],
  'regex-character': [constant("split('a|b', '|')[1]", "split('a|b', '[|]')", 'b')],
  'equals-null': [
    query('select id from keepers where town = null', 'select id from keepers where town <=> null', {
      fixed: ['3'],
    }),
  ],
  'not-in-null': [
    query(
      'select id from keepers where id not in (1, null)',
      'select id from keepers where id in (1, null)',
      { fixed: ['2', '3'] },
    ),
    query(
      'select id from keepers where id not in (select keeper from hives)',
      'select id from keepers where id not in (select frames from hives)',
    ),
  ],
  'null-rows-dropped': [
    query(
      "select id from keepers where town <> 'Ely'",
      "select id from keepers where town <> 'Ely' or town is null; select id from keepers where town <> 'Ely' and town is not null; select id from keepers where town <> 'Ely' and id < 3; select id from keepers where town <> ''; select id from keepers where name <> 'Bo'",
      { says: '1 row in which town is NULL', fixed: ['2', '3'] },
    ),
    query(
      "select id from keepers where id > 1 and town not like 'E%'",
      "select id from keepers where town like 'E%'",
      { says: 'id = 3', fixed: ['2', '3'] },
    ),
    query(
      'select frames from hives where keeper not in (1)',
      'select frames from hives where keeper in (1)',
      { fixed: ['6', '10'] },
    ),
  ],
  'explode-dropped-rows': [
    column('array<string>', EXPLODE, 'a;b \\N ', 'a;b', {
      says: '2 rows in which v is NULL or empty. The first has id = 2',
      fixed: ['1|a', '1|b', '2|NULL', '3|NULL'],
    }),
    column('string', "select id, x from t lateral view explode(split(v, ';')) e as x", 'a \\N', '', {
      nearMiss:
        "select x, count(*) from t lateral view explode(split(v, ';')) e as x group by x; select id from t lateral view explode(split(v, ';')) e as x where x = 'a'; select explode(split(v, ';')) from t",
      fixed: ['1|a', '2|NULL'],
    }),
  ],
  'and-before-or': [
    query(
      "select id from keepers where id = 1 or id = 2 and town = 'Diss'",
      "select id from keepers where id = 1 or (id = 2 and town = 'Diss')",
      { fixed: ['2'] },
    ),
  ],
  'reversed-range': [
    query(
      'select id from keepers where id between 2 and 1',
      'select id from keepers where id between 1 and 1',
      { fixed: ['1', '2'] },
    ),
  ],
  'where-undoes-outer-join': [
    query(
      `select k.name, nvl(sum(h.frames), 0) ${JOIN} where h.frames > 7 and k.id < 3 and h.frames < 9 group by k.name`,
      `select k.name, sum(h.frames) ${JOIN} where h.frames > 7 group by k.name`,
      { fixed: ['Ada|8', 'Bo|0'] },
    ),
    query(
      `select k.name, count(*), nvl(sum(h.frames), 0) ${JOIN} where h.frames > 7 group by k.name`,
      `select nvl(k.town, '') ${JOIN} where h.frames > 7`,
    ),
    query(
      `select k.name, count(h.frames) ${JOIN} where h.frames > 7 group by k.name`,
      `select k.name, h.frames ${JOIN} where h.frames > 7; select k.name, count(*), sum(h.frames) ${JOIN} where h.frames > 7 group by k.name; select count(h.frames) ${JOIN} where h.frames > 7; select k.name ${JOIN} where h.frames > 7 group by k.name having count(h.frames) > 1`,
      { fixed: ['Ada|2', 'Bo|0', 'Cy|0'] },
    ),
    query(
      `select k.name ${JOIN} where h.frames > 7 and h.keeper is null`,
      `select k.name ${JOIN} where h.keeper is null`,
      { fixed: ['Bo', 'Cy'] },
    ),
  ],
  'natural-join': [
    query('select * from keepers natural join hives', 'select * from keepers cross join hives'),
  ],
  'taken-for-alias': [
    query('select id from keepers limit1', 'select id from keepers limits', { fixed: ['1'] }),
    query('select name town from keepers where id = 1', 'select name as town, name who from keepers', {
      fixed: ['Ada|Ely'],
    }),
  ],
  'order-in-subquery': [
    query(
      'select * from (select id from keepers order by id) k',
      'select * from (select id from keepers order by id limit 2) k',
    ),
  ],
  'sort-by-one-reducer': [
    query('select id from keepers where id = 1 sort by id', 'select id from keepers order by id', {
      fixed: ['1'],
    }),
  ],
  'sort-by-is-partial': [
    query(
      'set mapreduce.job.reduces=2; select id from keepers sort by id desc',
      'set mapreduce.job.reduces=2; select id from keepers distribute by id sort by id',
      { fixed: ['3', '2', '1'] },
    ),
  ],
  'sample-ignored': [
    query(
      'create view v as select * from keepers; select * from v tablesample (1 rows)',
      'select * from keepers tablesample (1 rows)',
    ),
  ],
};
