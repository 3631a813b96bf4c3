import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { numbers } from '../src/engine/testing/large-statements.ts';
import { openWorkspace } from '../src/node/index.ts';

// How long Stop can go unheard: the longest stretch of processor time in which a statement does not yield.
// Usage: tsx bench/stop.ts [PATTERN] [BUDGET], where a budget such as 32m makes the statements spill

const ROWS = 2_000_000;
const PATIENCE_MILLISECONDS = 3000;

const copyAs = (format: string) => `create table copy ${format} as select * from t`;

const STATEMENTS = {
  'scan of text': 'select count(distinct k), max(s), sum(d) from t',
  'cross join': 'select sum(a.i * b.k) from t a, t b',
  'join on a slow condition': 'select count(*) from t a join few b on levenshtein(a.s, b.s) < 2',
  'join on text': 'select count(*) from t a join t b on a.s = b.s',
  'many groups': 'select max(n) from (select s, count(*) n from t group by s) u',
  'sort by numbers': 'select * from t order by k, d desc',
  'sort by text': 'select * from t order by s',
  shuffle: 'set mapreduce.job.reduces=8; select * from t cluster by k',
  ranks: 'select max(r) from (select rank() over (partition by k order by d) r from t) u',
  'sliding window': 'select max(m) from (select max(s) over (order by i rows 500 preceding) m from t) u',
  'running total': 'select max(m) from (select sum(d) over (order by i) m from t) u',
  collect_set: 'select size(collect_set(s)) from t',
  percentile: 'select percentile(i * 7919L % 1000003, 0.5) from t',
  xpath: "select max(xpath_string(concat('<a>', s, '</a>'), 'a')) from t",
  'sha2 of long text': 'select max(sha2(repeat(s, 200), 512)) from t',
  explode: "select count(*) from t lateral view explode(split(space(k), ' ')) v as x",
  'write text': copyAs('stored as textfile'),
  'write gzip': `set hive.exec.compress.output=true; set mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec; ${copyAs('stored as textfile')}`,
  'write ORC': copyAs('stored as orc'),
  'write Parquet with gzip': copyAs("stored as parquet tblproperties ('parquet.compression' = 'GZIP')"),
  'write Avro': copyAs('stored as avro'),
  'write buckets':
    'create table copy (i int, s string) clustered by (i) sorted by (s) into 16 buckets; insert into copy select i, s from t',
};

let [last, longest, started] = [0, 0, 0];
let stop = new AbortController();

/** Of this thread alone, as Linux counts it, so that other programs on the machine add little. */
function processorTime(): number {
  return Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;
}

async function yieldToHost(): Promise<void> {
  longest = Math.max(longest, processorTime() - last);
  if (started > 0 && processorTime() - started > PATIENCE_MILLISECONDS) stop.abort();
  await setImmediate();
  last = processorTime();
}

const workspace = await openWorkspace({ yieldToHost });
const setUp = await workspace.openSession();
await setUp.execute(`create table t as select a.i * 1000 + b.i i, b.i k, rand(1) d, concat('order ', rand(2)) s
  from ${numbers(ROWS / 1000)} a, ${numbers(1000)} b`);
await setUp.execute('create table few as select * from t limit 2000');

for (const [name, script] of Object.entries(STATEMENTS)) {
  if (!new RegExp(process.argv[2] ?? '').test(name)) continue;
  const session = await workspace.openSession();
  await session.execute('drop table if exists copy purge');
  if (process.argv[3]) await session.execute(`set skep.memory.budget=${process.argv[3]}`);
  [stop, longest] = [new AbortController(), 0];
  last = started = processorTime();
  for (const statement of script.split(';')) {
    await session.execute(statement, { signal: stop.signal }).catch((error) => {
      // Under a small budget, one group's list is refused.
      if (!stop.signal.aborted && !/cannot spill/.test(error.message)) throw error;
    });
  }
  await yieldToHost();
  console.log(name.padEnd(28), `${longest.toFixed(0).padStart(5)} ms`);
}
