/** `count` pieces, numbered from 0. */
export function list(count: number, piece: (index: number) => string, separator = ', '): string {
  return Array.from({ length: count }, (_, index) => piece(index)).join(separator);
}

function nest(depth: number, core: string, wrap: (inner: string, level: number) => string): string {
  return Array.from({ length: depth }).reduce<string>((inner, _, level) => wrap(inner, level), core);
}

/** Every statement below may read `one`, whose only row is (1, 'a'). */
export const SET_UP = "create table one as select 1 n, 'a' s";

const commonTables = (count: number, body: (previous: string) => string) =>
  `with c0 as (select n from one), ${list(count, (i) => `c${i + 1} as (${body(`c${i}`)})`)} select sum(n) from c${count}`;

const views = (name: string, count: number, body: (previous: string) => string) =>
  `create view ${name}0 as select n from one; ${list(count, (i) => `create view ${name}${i + 1} as ${body(name + i)};`, ' ')}
  select sum(n) from ${name}${count}`;

const macros = (name: string, count: number, body: (previous: string) => string) =>
  `create temporary macro ${name}0(x int) x + 1; ${list(count, (i) => `create temporary macro ${name}${i + 1}(x int) ${body(name + i)};`, ' ')}
  select ${name}${count}(n) from one`;

const joins = (count: number, kind = 'join') =>
  `select count(*) from one t0 ${list(count, (i) => `${kind} one t${i + 1} on t${i}.n = t${i + 1}.n`, ' ')}`;

const wideTable = (name: string, format: string) =>
  `create table ${name} stored as ${format} as select ${list(2000, (i) => `${i % 2 ? 's' : `n + ${i}`} c${i}`)} from one;
  select c1998 from (select distinct * from ${name} order by c0) t`;

export const numbers = (count: number) => `(select posexplode(split(space(${count - 1}), ' ')) as (i, x))`;

/** What programs generate and people paste, with the first cell of each answer. */
export const REAL_USE: Record<string, [script: string, answer: string]> = {
  '2,000 ORs': [`select count(*) from one where ${list(2000, (i) => `n = ${i}`, ' or ')}`, '1'],
  '2,000 ORs, each in parentheses with all before it': [
    `select count(*) from one where ${'('.repeat(2000)}false${list(2000, (i) => ` or n = ${i})`, '')}`,
    '1',
  ],
  '2,000 ORs of pairs': [
    `select count(*) from one where ${list(2000, (i) => `(n = ${i} and s like 'a%${i % 2 ? '' : i}')`, ' or ')}`,
    '1',
  ],
  '2,000 ANDs': [`select count(*) from one where ${list(2000, (i) => `n <> ${i + 2}`, ' and ')}`, '1'],
  'IN with 200,000 values': [`select count(*) from one where n in (${list(200_000, String)})`, '1'],
  'VALUES with 20,000 rows': [
    `create table v (a int, b string, c decimal(8,2), d date);
    insert into v values ${list(20_000, (i) => `(${i}, 'row ${i}', -${i}.5, '2020-01-01')`)}; select count(d) from v`,
    '20000',
  ],
  '2,000 columns of text': [wideTable('wide_text', 'textfile'), '1999'],
  '2,000 columns of ORC': [wideTable('wide_orc', 'orc'), '1999'],
  '2,000 aggregates': [`select ${list(2000, (i) => `sum(if(n = ${i + 1}, 7, 0))`)} from one group by s`, '7'],
  'a CASE of 500 branches': [
    `select case ${list(500, (i) => `when n = ${500 - i} then concat(s, ${i})`, ' ')} end from one`,
    'a499',
  ],
  'a CASE of 5,000 branches': [
    `select case n ${list(5000, (i) => `when ${5000 - i} then ${i}`, ' ')} end from one`,
    '4999',
  ],
  'a UNION ALL of 2,000': [
    `select count(*) from (${list(2000, (i) => `select ${i} a, 'x' b`, ' union all ')}) t`,
    '2000',
  ],
  'a UNION of 500': [
    `select count(*) from (${list(500, (i) => `select n + ${i} a from one`, ' union ')}) t`,
    '500',
  ],
  'a sum of 1,000 terms': [`select ${list(1000, () => 'n', ' + ')} from one`, '1000'],
  'a sum of 1,000 calls, grouped': [
    `select ${list(1000, (i) => `nvl(max(n), ${i})`, ' + ')} from one group by s`,
    '1000',
  ],
  'a sum of 1,000 mixed terms': [
    `select ${list(1000, (i) => (i < 500 ? 'n' : 'n * 0.5'), ' + ')} from one`,
    '750.0',
  ],
  'a chain of 390 additions and subtractions': [`select ${list(195, () => 'n - 2', ' + ')} from one`, '-195'],
  'a concat of 300': [`select length(concat(${list(300, () => 's, n')})) from one`, '600'],
  'a chain of 1,000 ||': [`select length(${list(1000, () => 's', ' || ')}) from one`, '1000'],
  'a COALESCE of 2,000': [`select coalesce(${list(2000, () => 'nullif(n, 1)')}, 7) from one`, '7'],
  'an array of 10,000': [`select size(array(n, ${list(9999, String)})) from one`, '10000'],
  '60 joins': [joins(60), '1'],
  '199 outer joins': [joins(199, 'left join'), '1'],
  '100 subqueries in WHERE': [
    `select count(*) from one where ${list(100, (i) => `n in (select n from one where n > -${i})`, ' and ')}`,
    '1',
  ],
  '590 windows': [`select ${list(590, (i) => `sum(n) over (order by n + ${i})`)} from one`, '1'],
  '62 nested calls': [
    `select ${nest(62, 's', (inner, i) => `replace(${inner}, 'x${i}', '')`)} from one`,
    'a',
  ],
  '62 nested IFs': [`select ${nest(62, 'n', (inner, i) => `if(n = ${i + 2}, 0, ${inner})`)} from one`, '1'],
  '40 nested BETWEENs': [
    `select ${nest(40, 'n', (inner) => `if(${inner} between 0 and 2, 1, 0)`)} from one`,
    '1',
  ],
  '62 nested subqueries': [
    nest(62, 'select n from one', (inner) => `select n + 1 n from (${inner}) t`),
    '63',
  ],
  'a chain of 90 WITH tables': [
    commonTables(90, (previous) => `select n + 1 n from ${previous} where n > 0 group by n`),
    '91',
  ],
  'columns that double 40 times': [
    commonTables(40, (previous) => `select greatest(n, n) n from ${previous} where n > 0`),
    '1',
  ],
  'WITH tables that double 8 times': [
    commonTables(8, (previous) => `select n from ${previous} union all select n from ${previous}`),
    '256',
  ],
  'a chain of 50 views': [views('chain', 50, (previous) => `select n + 1 n from ${previous}`), '51'],
  'a chain of 50 macros': [macros('step', 50, (previous) => `${previous}(x) + 1`), '52'],
  'types nested 50 deep': [
    `create table deep stored as orc as select ${nest(25, 'n', (inner) => `array(named_struct('a', ${inner}))`)} c from one;
    select c${'[0].a'.repeat(25)} from deep`,
    '1',
  ],
  'JSON nested 400 deep': [
    `select get_json_object('${'{"a":'.repeat(400)}7${'}'.repeat(400)}', '$${'.a'.repeat(400)}')`,
    '7',
  ],
  'a text of 10 million characters': ['select length(upper(repeat(s, 10000000))) from one', '10000000'],
  'an explode of a million': [`select count(*) from ${numbers(1_000_000)} t`, '1000000'],
  '1,000 partitions': [
    `set hive.exec.dynamic.partition.mode=nonstrict; set hive.exec.max.dynamic.partitions.pernode=1000;
    create table parts (x string) partitioned by (i int);
    insert into parts partition (i) select x, i from ${numbers(1000)} t; select count(*) from parts`,
    '1000',
  ],
};

/** What accidents bring, with the words of each refusal. */
export const TOO_LARGE: Record<string, [script: string, refusal: RegExp]> = {
  '10,000 sums in parentheses': [`select ${nest(10_000, '1', (inner) => `(${inner} + 1)`)}`, /nested/],
  '10,000 NOTs': [`select ${'not '.repeat(10_000)}true`, /nested/],
  '10,000 minus signs': [`select ${'- '.repeat(10_000)}1`, /nested/],
  '10,000 subscripts': [`select array(1)${'[0]'.repeat(10_000)}`, /nested/],
  'a sum of 50,000 terms': [`select ${list(50_000, () => 'n', ' + ')} from one`, /at most/],
  'a product of 50,000 factors': [`select ${list(50_000, () => 'n', ' * ')} from one`, /nested/],
  'an array of 50,000': [`select size(array(n, ${list(50_000, String)})) from one`, /at most/],
  'a SELECT of 20,000 columns': [`select ${list(20_000, () => 'n')} from one`, /at most/],
  'a table of 20,000 columns': [`create table broad (${list(20_000, (i) => `c${i} int`)})`, /at most/],
  '5,000 joins': [joins(5000), /nested/],
  '2,000 subqueries in WHERE': [
    `select count(*) from one where ${list(2000, (i) => `n in (select n from one where n > -${i})`, ' and ')}`,
    /at most/,
  ],
  '3,000 windows': [`select ${list(3000, (i) => `sum(n) over (order by n + ${i})`)} from one`, /at most/],
  'an INTERSECT of 3,000': [list(3000, () => 'select n from one', ' intersect '), /at most|nested/],
  'a CUBE of 30': [`select count(*) from one group by ${list(30, (i) => `n + ${i}`)} with cube`, /at most/],
  'a chain of 1,000 WITH tables': [commonTables(1000, (previous) => `select n from ${previous}`), /at most/],
  '90 WITH tables of 50 joins each': [
    commonTables(
      90,
      (previous) =>
        `select t.n from ${previous} t ${list(50, (i) => `left join one t${i} on t.n = t${i}.n`, ' ')}`,
    ),
    /at most/,
  ],
  'WITH tables that double 40 times': [
    commonTables(40, (previous) => `select n from ${previous} union all select n from ${previous}`),
    /at most/,
  ],
  'views that double 40 times': [
    views('twice', 40, (previous) => `select n from ${previous} union all select n from ${previous}`),
    /at most/,
  ],
  'macros that double 40 times': [
    macros('both', 40, (previous) => `${previous}(x) + ${previous}(x)`),
    /at most/,
  ],
  'a macro that doubles its argument 40 times': [
    `create temporary macro twice(x int) x + x; select ${nest(40, 'n', (inner) => `twice(${inner})`)} from one`,
    /at most/,
  ],
  'a struct that doubles 40 times': [
    `${commonTables(40, (previous) => `select struct(n, n) n from ${previous}`).replace('sum(n)', 'n')}`,
    /at most/,
  ],
  'a text that doubles 40 times': [
    commonTables(40, (previous) => `select concat(n, n) n from ${previous}`),
    /longer than|memory/,
  ],
  'variables that double 40 times': [
    `set hivevar:v0=ab; ${list(40, (i) => `set hivevar:v${i + 1}=\${v${i}}\${v${i}};`, ' ')} select 1`,
    /characters/,
  ],
  'a type nested 1,000 deep': [
    `create table deeper (c ${nest(1000, 'int', (inner) => `array<${inner}>`)})`,
    /nested/,
  ],
  'repeat of 2 billion': ['select repeat(s, 2000000000) from one', /longer than/],
  'space of 2 billion': ['select space(2000000000)', /longer than/],
  'lpad to 2 billion': ["select lpad(s, 2000000000, 'x') from one", /longer than/],
  'a replace that squares': [
    "select length(replace(repeat(s, 100000), 'a', space(100000))) from one",
    /longer than/,
  ],
  'a regexp_replace that squares': [
    "select length(regexp_replace(repeat(s, 100000), 'a', space(100000))) from one",
    /longer than/,
  ],
  'an explode of 20 million': [`select count(*) from ${numbers(20_000_000)} t`, /elements/],
  'a stack of 2 billion rows': ['select stack(2000000000, 1)', /at most/],
  'a sample of half a row': ['select n from one tablesample (0.5 rows)', /whole number/],
  '50,000 partitions': [
    `set hive.exec.dynamic.partition.mode=nonstrict; create table many (x string) partitioned by (i int);
    insert into many partition (i) select x, i from ${numbers(50_000)} t`,
    /dynamic partitions/,
  ],
  'a billion buckets': ['create table buckets (n int) clustered by (n) into 1000000000 buckets', /at most/],
  'a billion reducers': ['set mapreduce.job.reduces=1000000000; select n from one sort by n', /reducers/],
};
