// Text that does not repeat is held as bytes. Here it meets WebAssembly, shared memory, workers and spilling at once.
import { afterAll, expect, test, vi } from 'vitest';
import { MEMORY_BUDGET } from '../../metastore/setting-definitions.ts';
import { testPool } from './testing/threads.ts';
import { workspaceWith } from './testing/workspaces.ts';

// As in a browser.
const decode = Reflect.get(TextDecoder.prototype, 'decode');
vi.spyOn(TextDecoder.prototype, 'decode').mockImplementation(function (this: TextDecoder, bytes, options) {
  if (ArrayBuffer.isView(bytes) && bytes.buffer instanceof SharedArrayBuffer)
    throw new TypeError('The bytes must not be shared');
  return decode.call(this, bytes, options);
});
afterAll(() => vi.restoreAllMocks());

const odd = (i, text) => (i % 211 === 0 ? '\\N' : i % 223 === 0 ? '' : text);
const row = (i) =>
  [
    i,
    odd(i, `${i % 7 ? 'Bee' : '\ufeffÉ🐝'} ${i} `),
    odd(i + 1, `c${i}${' '.repeat(i % 3)}`),
    odd(i + 2, `${i % 5 ? 'http' : 'FTP'}://h${i % 9}.example/${i}?k=${i % 4 || ''}`),
    odd(i + 3, `2021-03-14 0${i % 6}:30:00.${String(i % 700).padStart(9, '0')}`),
  ].join();
const FILES = { t: Array.from({ length: 9000 }, (_, i) => row(i)).join('\n') };
const SETUP = [
  `create external table t (id int, s string, c char(8), url string, at timestamp)
   row format delimited fields terminated by ',' location '/in'`,
  'set hive.local.time.zone=America/New_York',
];

const QUERIES = [
  `select length(s), instr(s, '1'), upper(c), length(c), trim(s), substr(s, 2, 3), split(s, ' ')[2], md5(s),
     s like '%1%2 ', parse_url(url, 'HOST'), parse_url(url, 'QUERY', 'k'), decode(cast(s as binary), 'UTF-16') from t`,
  'select s, c, count(*), min(url), count(distinct at) from t group by s, c',
  'select substr(c, 1, 3), min(s), max(c), max(at) from t group by substr(c, 1, 3)',
  `select word, count(*) from t lateral view explode(split(s, ' ')) w as word group by word`,
  'select a.id, b.s from t a left join t b on a.c = trim(b.c) and b.id % 2 = 0',
  'select a.id, b.id from t a join t b on a.s <=> b.s',
  'select c, lag(s) over (partition by at order by s, id) from t order by c desc, id',
  'select cast(at as timestamp with local time zone), unix_timestamp(at), from_unixtime(id * 9000) from t',
];

const pool = testPool();
const alone = workspaceWith(FILES, SETUP);
const together = workspaceWith(FILES, [...SETUP, `set ${MEMORY_BUDGET}=256kb`], {
  pool,
  forcedMorselRows: 1000,
});

test('the answers are those of one thread with room to spare', { timeout: 60_000 }, async () => {
  let spills = 0;
  const onLog = ({ message }) => (spills += Number(message.startsWith('Spilled')));
  for (const query of QUERIES) {
    const expected = await (await alone).ask(query);
    expect(expected, query).toHaveProperty('rows');
    const answer = await (await together).ask(query, { onLog });
    expect(answer, query).toHaveProperty('rows', (expected as { rows: unknown }).rows);
  }
  expect(spills).toBeGreaterThan(0);
  expect(pool.counts.runs.pipeline).toBeGreaterThan(0);
  expect(pool.counts.failures).toBe(0);
});
