// Every form that a column can take gives the answers of plain values, with the optimiser and without.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze, tableWith } from '../analyzer/testing/catalog.ts';
import { Batch } from '../columns/batch.ts';
import { withLibraries } from '../functions/libraries.ts';
import { optimize } from '../optimizer/optimize.ts';
import { exactOf } from '../types/exact.ts';
import { encode, rowsOf } from './testing/tables.ts';

const TABLE = tableWith('t', [
  'id bigint',
  'other bigint',
  'd decimal(18,2)',
  's string',
  'u string',
  'n int',
  'ts timestamp',
]);

const few = fc.integer({ min: -3, max: 3 });
const EDGES = [2n ** 53n, -(2n ** 53n), 2n ** 63n - 4n, 4n - 2n ** 63n, 0x7ff8deadn << 32n, 2n ** 32n];
const near = fc.tuple(fc.constantFrom(...EDGES), few).map(([edge, step]) => exactOf(edge + BigInt(step)));
const anyId = fc.oneof(few, near, near, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(exactOf));
const anyDecimal = fc.oneof(few, fc.bigInt(1n - 10n ** 18n, 10n ** 18n - 1n).map(exactOf));
const anyText = fc.string({
  unit: fc.constantFrom(
    'a',
    'a',
    'b',
    'Z',
    '@',
    '[',
    '{',
    '?',
    '#',
    '&',
    '=',
    ':',
    '/',
    ' ',
    '\t',
    'abab',
    'long/prefix/',
    '\0',
    'é',
    'ß',
    '\uffff',
    '😀',
  ),
  maxLength: 6,
});
const asciiText = anyText.map((text) => text.replace(/[^\0-\x7f]/g, ''));
const anyTime = fc
  .tuple(few, fc.constantFrom(1, 1e6, 59e6, 3599e6, 86_399e6))
  .map(([count, unit]) => count * unit + 0);
const anyRows = fc.constantFrom(anyText, asciiText).chain((text) =>
  fc.array(
    fc.tuple(
      ...[anyId, anyId, anyDecimal, text, text, few, anyTime].map((cell) => fc.option(cell, { freq: 7 })),
    ),
    {
      maxLength: 45,
      size: 'max',
    },
  ),
);

const EXPRESSIONS = [
  'id + other, id - n, id * other, id % other, id % 7, (id + 1) * 2 + other, id / 2, -id, pmod(id, 5)',
  'id = other, id < other, id >= n, id <=> other, id > 9007199254740992L, id % 2 = 0, id in (1, 9007199254740993L)',
  'coalesce(id, other), if(n > 0, id, 0), cast(id as string), cast(id as double), d + d, d * n, d > 5, d = id, id is null',
  "s = u, s < u, s <=> u, s >= 'ab', s in ('a', '', 'é'), s in (u, 'b'), s is null, lower(s) is not null",
  "s like '%ab%', s like 'a%', s like '%a', s like 'a%b%a', s like '%é%', s like 'a', s like '%', s like '_a%', s like '%a%a%'",
  'length(s), octet_length(s), lower(s), upper(s), trim(s), ltrim(s), rtrim(s), length(upper(trim(s)))',
  'id div other, id div n, id div 1000, n div id, id & other, id | n, n ^ id, id & 7 = 3, (id div 2 + other) % 5',
  'abs(id), pmod(id, other), pmod(id, n), pmod(n, id), greatest(id, other), least(id, n), greatest(id, other, 0)',
  'case when n > 0 then id when n = 0 then null else n end, if(id > other, id, 1) + 1, coalesce(id, other), coalesce(n, id, 7) % 3',
  'cast(id as double), id / 3, cast(id - other as double), cast(coalesce(id, 0) as string), cast(nvl(id, other) as decimal(25,2))',
  "s in ('a', 'b', 'Z', '', 'aa', 'ab', 'ba', 'é', 'a/', ' ', 'bb', '/', 'aab', '[a'), lower(s) not in ('a', 'b', 'z', 'aa', 'ab', 'ba', 'é', 'a/', ' ', 'bb', '/', 'aab', '[a', null)",
  'md5(s), hash(s), murmur_hash(s), hash(u, n, s), murmur_hash(n, s, u), hash(cast(s as varchar(3)), cast(s as char(3)))',
  'substr(s, n), substr(s, n, 2), substr(s, 2, n), substr(s, -9, 20), substr(lower(s), 2, 2147483647)',
  "instr(s, 'b'), instr(s, 'ba'), instr(s, ''), instr(s, u), replace(s, 'ab', u), replace(s, 'é', ''), reverse(s)",
  "parse_url(s, 'HOST'), parse_url(concat('http://', s), 'HOST'), parse_url(concat('https://', s, u), 'PATH'), parse_url(concat('ftp://', s), 'PATH')",
  "parse_url(concat('http://', s, '?', u), 'QUERY'), parse_url(concat('https://h/?', s, 'a=', u), 'QUERY', 'a'), parse_url(concat('http:', s), 'QUERY', '')",
  "n > 0 and s like '%b%' and u < 'b', case when n > 0 then length(trim(s)) end, lower(substr(s, 2)) = 'b', s <> '', s > 'long/prefix/a'",
  "concat(s, u), concat(s, '-', n, s), concat_ws('é', s, u, s), concat_ws(u, s, null), concat(n, '.', id)",
  "coalesce(s, u, 'none'), case when n > 0 then upper(s) when n = 0 then null else 'x' end, nvl(s, '') = u",
  "split(s, '/')[0], split(s, '/')[n], size(split(s, 'ab')), split(s, '\\\\s+')[1], size(split(s, '[^a-z]')), split(s, '\\\\W+')[1]",
  "date_format(ts, 'yyyy-MM-dd'), date_format(ts, 'd h a'), date_format(ts, 'mm:ss'), date_format(ts, 'ss.SSS'), day(ts)",
  "concat(to_date(ts), hour(ts)), from_unixtime(n * 1801, 'HH'), from_unixtime(id), from_unixtime(n)",
];

const QUERIES = [
  ...EXPRESSIONS.map((items) => `select ${items} from t`),
  "select id, s from t where id > 0 and s like '%a%' and other <> id",
  'select count(id), count(s), sum(id), min(id), max(id), sum(d), avg(d), min(d), min(s), max(u), sum(id * 3) from t',
  'select n, sum(id), max(other), min(s), max(s), count(distinct id), count(distinct s) from t group by n',
  'select n, min(lower(s)), max(concat(s, u)), collect_set(s), collect_set(id) from t group by n',
  'select s, u, count(*), sum(case when n > 0 then id end), max(nvl(id, 0)) from t group by s, u with cube',
  'select id, count(*) from t group by id',
  'select d, s, count(*) from t group by d, s',
  'select distinct substr(s, 1, 1), id % 3 from t',
  'select a.n, b.n, b.s, b.id from t a left join t b on a.id = b.other',
  'select a.s, b.u, a.d from t a full join t b on a.s = b.u',
  'select n from t where s in (select u from t) or id not in (select other from t where other is not null)',
  'select a.id, b.n from t a left join t b on a.id between b.id and b.other',
  'select * from t order by id desc, s',
  'select * from t order by s desc nulls first, d nulls last',
  'select s, id from t order by s, id limit 3',
  'select lag(id) over w, lead(s, 1, u) over w, rank() over w, max(id) over w from t window w as (partition by n order by s)',
  'select sum(other) over (partition by id), first_value(s) over (partition by s order by id) from t',
  "select n, word from t lateral view explode(split(lower(s), ' ')) v as word",
  "select place, word from t lateral view posexplode(split(s, '[^a-z]+')) v as place, word",
  'select max(place), sum(place * n) from (select n, rank() over (partition by s, u order by n) place from t) r',
  'select s from t union select u from t',
];

/** Batch by batch, `forms` tell the form of each column. */
function run(plan, rows, forms) {
  return rowsOf(plan, {
    batchSize: 50,
    async *scan({ columns }) {
      for (let start = 0; start < rows.length; start += 20) {
        const part = rows.slice(start, start + 20);
        const vectors = columns.map(({ column, origin }) =>
          encode(
            column.type,
            part.map((row) => row[origin.index] ?? null),
            forms[(start / 20 + (forms.length > 2 ? (origin.index ?? 0) : 0)) % forms.length],
          ),
        );
        yield new Batch(part.length, vectors);
      }
    },
  });
}

const anyForms = fc.oneof(fc.constant([3]), fc.array(fc.nat(3), { minLength: 1, maxLength: 5 }));
const noStatistics = () => ({ rows: 10, column: () => undefined });
const asLines = (rows) =>
  rows.map((row) => JSON.stringify(row, (_, cell) => (typeof cell === 'bigint' ? `${cell}n` : cell)));

test.each(QUERIES)('%s', async (query) => {
  const { plan } = await withLibraries(() => analyze(query, [TABLE]));
  const optimized = optimize(plan, noStatistics);
  await fc.assert(
    fc.asyncProperty(anyRows, anyForms, async (rows, forms) => {
      const expected = asLines(await run(plan, rows, [0]));
      expect(asLines(await run(plan, rows, forms))).toEqual(expected);
      expect(asLines(await run(optimized, rows, forms)).sort()).toEqual(expected.sort());
    }),
    { seed: 2027, numRuns: 40 },
  );
});
