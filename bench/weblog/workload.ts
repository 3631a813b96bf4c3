import { type BenchQuery, table, type Workload } from '../workload.ts';

const top = (key: string, rest = '') =>
  `select ${key} k, count(*) n from hits ${rest} group by ${key} order by n desc, k limit 20`;

const BY_USER = 'over (partition by user_id order by at_time, hit_id)';
const GAPS = (seconds: string) =>
  `select count(*), sum(case when gap is null or gap > 1800 then 1 else 0 end)
   from (select ${seconds} - lag(${seconds}) ${BY_USER} gap from hits) t`;
const DAILY = (day: string) =>
  `select ${day} d, count(*), count(distinct user_id), sum(size) from hits group by ${day} order by d`;

const QUERIES: readonly BenchQuery[] = [
  {
    name: 'one id',
    sql: 'select url, status from hits where user_id < 9007199254740993000 and hit_id < 100000000000000 order by hit_id',
  },
  { name: 'sample by id', sql: 'select count(*), avg(millis) from hits where user_id % 100 = 7' },
  {
    name: 'extremes of ids',
    sql: 'select status, min(hit_id), max(user_id) from hits group by status order by status',
  },
  { name: 'top users', sql: top('user_id') },
  { name: 'distinct users', sql: 'select count(distinct user_id) from hits' },
  {
    name: 'distinct users by status',
    sql: 'select status, count(distinct user_id) from hits group by status order by status',
  },
  {
    name: 'repeated hit ids',
    sql: 'select count(*) from (select hit_id from hits group by hit_id having count(*) > 1) t',
  },
  {
    name: 'join users',
    sql: 'select country, count(*), avg(millis) from hits h join users u on h.user_id = u.user_id group by country order by country',
  },
  {
    name: 'unknown users',
    sql: 'select count(*), sum(size) from hits h left join users u on h.user_id = u.user_id where u.user_id is null',
  },
  {
    name: 'users who met an error',
    sql: 'select age, count(*) from users where user_id in (select user_id from hits where status = 500) group by age order by age',
  },
  { name: 'sessions', sql: GAPS('unix_timestamp(at_time)'), duckdb: GAPS('epoch(at_time)') },
  {
    name: 'next page',
    sql: `select count(*), max(next_url) from (select status, lead(url) ${BY_USER} next_url from hits) t where status = 404`,
  },
  {
    name: 'last hit of each user',
    sql: `select status, count(*) from (select status, row_number() over (partition by user_id order by hit_id desc) n from hits) t
          where n = 1 group by status order by status`,
  },
  { name: 'sort by id', sql: 'select hit_id, status from hits order by hit_id' },
  { name: 'sort by address', sql: 'select url from hits order by url' },
  { name: 'first addresses', sql: 'select url, size from hits order by url desc, size limit 10' },
  { name: 'top addresses', sql: top('url') },
  { name: 'top visitors', sql: top('ip') },
  { name: 'distinct referrers', sql: 'select count(distinct referrer), count(referrer) from hits' },
  { name: 'LIKE in the middle', sql: `select count(*) from hits where url like '%/search/%'` },
  {
    name: 'LIKE at the start',
    sql: `select count(*), max(url) from hits where referrer like 'https://www.%' and status = 200`,
  },
  {
    name: 'lengths',
    sql: 'select status, avg(length(url)), max(length(title)) from hits group by status order by status',
  },
  { name: 'prefixes', sql: top('substr(url, 9, 12)') },
  { name: 'sections', sql: top(`split(url, '/')[3]`), duckdb: top(`split_part(url, '/', 4)`) },
  {
    name: 'hosts',
    sql: top(`parse_url(referrer, 'HOST')`, 'where referrer is not null'),
    duckdb: top(`split_part(referrer, '/', 3)`, 'where referrer is not null'),
  },
  { name: 'regexp_extract', sql: top(`regexp_extract(url, 'id=([0-9]{1,3})', 1)`) },
  { name: 'capitals', sql: `select count(*) from hits where upper(title) like '%BA KO%'` },
  { name: 'visitor and browser', sql: `select count(distinct concat(ip, ' ', agent)) from hits` },
  {
    name: 'word count',
    sql: `select word, count(*) n from hits lateral view explode(split(title, ' ')) w as word group by word order by n desc, word limit 20`,
    duckdb: `select word, count(*) n from (select unnest(split(title, ' ')) word from hits) group by word order by n desc, word limit 20`,
  },
  {
    name: 'percentiles',
    sql: 'select status, percentile(millis, 0.5), percentile(millis, 0.99) from hits group by status order by status',
    duckdb:
      'select status, quantile_cont(millis, 0.5), quantile_cont(millis, 0.99) from hits group by status order by status',
  },
  {
    name: 'by the hour',
    sql: top(`date_format(at_time, 'yyyy-MM-dd HH')`),
    duckdb: top(`strftime(at_time, '%Y-%m-%d %H')`),
  },
  { name: 'by the day', sql: DAILY('to_date(at_time)'), duckdb: DAILY('at_time::date') },
  {
    name: 'join on BETWEEN',
    sql: `select owner k, count(*) n from hits join networks on ip_number between first_ip and last_ip
          group by owner order by n desc, k limit 20`,
  },
  {
    name: 'a WITH table used three times',
    sql: `with per_user as (select user_id, count(*) n, sum(size) total from hits group by user_id)
          select count(*), max(total) from per_user
          where n > (select avg(n) from per_user) and total > (select avg(total) from per_user)`,
  },
  {
    name: 'join on addresses',
    sql: 'select count(*) from hits a join hits b on a.referrer = b.url where b.status = 404',
  },
];

export const WEBLOG: Workload = {
  tables: [
    table(
      'hits',
      `hit_id BIGINT, user_id BIGINT, at_time TIMESTAMP, ip STRING, ip_number BIGINT, url STRING, referrer STRING,
       status INT, size INT, millis INT, agent STRING, title STRING`,
      '|',
    ),
    table('users', 'user_id BIGINT, email STRING, country STRING, age INT', '|'),
    table('networks', 'first_ip BIGINT, last_ip BIGINT, owner STRING', '|'),
  ],
  queries: QUERIES,
};
