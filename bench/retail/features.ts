/** `lines` has as many rows as `sales`. Its text and times hardly repeat, so no function can reuse an answer. */
export const FEATURE_SETUP = [
  'set hive.exec.dynamic.partition.mode=nonstrict',
  'set hive.exec.max.dynamic.partitions=100000',
  'set hive.exec.max.dynamic.partitions.pernode=100000',
  `create table lines as select id, quantity, cast(unitprice as double) + id / 1e6 as price, customerid, country,
     concat(stock_code, ' item ', id) as label, cast(from_unixtime(1700000000 + id * 7) as timestamp) as sold_at
   from (select row_number() over () as id, * from sales) numbered`,
];

export const DECODE_LINES =
  'select count(id), count(quantity), count(price), count(customerid), count(country), count(label), count(sold_at) from lines';

const counted = (...expressions: string[]) => [
  `select ${expressions.map((each) => `count(${each})`).join()} from lines`,
];
const rowsOf = (query: string) => [`select count(*) from (${query}) t`];
const repeat = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at));
const named = (count: number, what: string) => `${count.toLocaleString('en')} ${what}`;

/** For each feature, the statements that are timed together. */
export const featureScripts = (factor: number): Record<string, string[]> => ({
  'maths: round, ln, pow': counted('round(price, 2)', 'ln(price)', 'pow(price, 2)'),
  'DECIMAL: cast, divide': counted('cast(price as decimal(20,6)) / (quantity + 0.5)'),
  'strings: upper, substr, lpad': counted('upper(label)', 'substr(label, 3, 8)', `lpad(label, 24, '*')`),
  'patterns: regexp_replace, split': counted(`regexp_replace(label, '[0-9]+', '#')`, `split(label, ' ')[1]`),
  'dates: date_format, add_months': counted(
    `date_format(sold_at, 'dd/MM/yyyy HH:mm')`,
    'add_months(sold_at, 2)',
  ),
  'time zones': counted(`from_utc_timestamp(sold_at, 'Europe/Paris')`),
  JSON: counted(`get_json_object(concat('{"a":{"b":', id, '}}'), '$.a.b')`),
  URLs: counted(`parse_url(concat('http://example.org/p?id=', id), 'QUERY', 'id')`),
  XPath: counted(`xpath_int(concat('<a><b>', id, '</b></a>'), 'a/b')`),
  'hashes: hash, md5': counted('hash(label)', 'md5(label)'),
  masks: counted('mask(label)'),
  statistics: [
    'select country, corr(price, quantity), percentile(quantity, 0.5), percentile_approx(price, 0.9) from lines group by country',
  ],
  collect_set: ['select customerid, size(collect_set(quantity)) from lines group by customerid'],
  'complex types: write, read': [
    `create table nested as select array(id, quantity) as a, map(country, price) as m, named_struct('l', label) as s from lines`,
    `select sum(a[1]), sum(m['France']), count(s.l) from nested`,
  ],
  'LATERAL VIEW explode': rowsOf(`select word from lines lateral view explode(split(label, ' ')) w as word`),
  CUBE: rowsOf('select country, customerid, sum(quantity) from lines group by country, customerid with cube'),
  'INTERSECT, EXCEPT': rowsOf(
    '(select id from lines intersect select id * 2 from lines) except select id * 3 from lines',
  ),
  'NOT IN, NOT EXISTS': rowsOf(`select id from lines a where id not in (select id * 2 from lines)
    and not exists (select 1 from lines b where b.id = a.id + 1 and b.price > a.price)`),
  'sliding min, ntile': [
    `select max(low), max(tile) from (select ntile(4) over (partition by country order by id) as tile,
       min(price) over (partition by country order by id rows 500 preceding) as low from lines) t`,
  ],
  'sort distinct text': ['select label from lines order by label'],
  'CLUSTER BY, 8 reducers': [
    'set mapreduce.job.reduces=8',
    'select id from lines cluster by id',
    'set mapreduce.job.reduces=-1',
  ],
  '16 buckets': [
    'create table bucketed (id int, label string) clustered by (id) into 16 buckets',
    'insert into bucketed select id, label from lines',
  ],
  [named(2000 * factor, 'dynamic partitions')]: [
    'create table parted (id int, label string) partitioned by (p int)',
    `insert into parted partition (p) select id, label, id % ${2000 * factor} from lines`,
  ],
  MERGE: [
    `create table stock stored as orc tblproperties ('transactional'='true') as select id, quantity from lines`,
    `merge into stock using (select id * 2 as id from lines) s on stock.id = s.id
       when matched then update set quantity = 0 when not matched then insert values (s.id, 1)`,
  ],
  [named(20_000 * factor, 'rows of VALUES')]: [
    'create table typed (id int, label string, price decimal(8,2))',
    `insert into typed values ${repeat(20_000 * factor, (at) => `(${at}, 'row ${at}', ${at}.25)`).join()}`,
  ],
  [named(1000 * factor, 'statements')]: repeat(250 * factor, (at) => `small${at}`).flatMap((table) => [
    `create table ${table} (n int)`,
    `insert into ${table} values (1), (2)`,
    `select sum(n) from ${table}`,
    `drop table ${table}`,
  ]),
});
