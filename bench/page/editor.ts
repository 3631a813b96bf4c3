import { AssistantClient } from '../../src/browser/assistant-client.ts';
import { SALES } from '../retail/workload.ts';
import { droppedFile, median, type Report, timed } from './measure.ts';
import { startSkep } from './skep.ts';

const TABLES = 500;
const LINES = 2000;
const COLUMNS = Array.from({ length: 20 }, (_, i) => `c${i} ${i % 2 ? 'string' : 'int'}`).join(', ');
const ENDLESS_QUERY = 'select max(hash(a.description, b.description)) from sales a cross join sales b';

/** Ten lines: a table of the script's own, and a join of it with two of the catalogue's. */
const passage = (n: number) => `create table own${n} as
select c0, c1 from t${n} where c2 > ${n};
with totals as (
  select c0, sum(c2) as total from t${(n * 7) % TABLES} group by c0
)
select o.c1, max(t.total) as most
from own${n} o
join totals t on o.c0 = t.c0
group by o.c1
order by most desc;
`;

const TYPED =
  'select x.c1, upper(y.c3), count(*) as n from t499 x join own7 y on x.c0 = y.c0 where x.c2 > 1 group by x.c1 order by n';

/** A statement is typed into the middle of a worksheet, with a completion and a check after every key. */
export async function timeAssistance(): Promise<Report[]> {
  const skep = await startSkep();
  await skep.load(SALES, droppedFile(SALES.name));
  for (let n = 0; n < TABLES; n++) await skep.query({ sql: `create table t${n} (${COLUMNS})` });
  const passages = Array.from({ length: LINES / 10 }, (_, n) => passage(n));
  const [above, below] = [passages.slice(0, 100).join(''), `;\n${passages.slice(100).join('')}`];
  const client = new AssistantClient(skep.connection, async () => []);
  const check = async (text: string) => (await client.ask((assistant) => assistant.check({ text })))!;

  const first = await timed(() => check(above + below));
  if (first.value.length > 0) throw new Error(first.value[0]!.message);
  const stop = new AbortController();
  const running = skep.connection.queries.execute('busy', ENDLESS_QUERY, { signal: stop.signal });
  const [completions, checks]: [number[], number[]] = [[], []];
  for (let end = 1; end <= TYPED.length; end++) {
    const text = above + TYPED.slice(0, end) + below;
    const completion = await timed(() =>
      client.ask((assistant) => assistant.complete({ text }, above.length + end)),
    );
    if (!completion.value) throw new Error('The assistant gave no answer');
    completions.push(completion.milliseconds);
    checks.push((await timed(() => check(text))).milliseconds);
  }
  stop.abort();
  if ((await running).status !== 'stopped') throw new Error('The query ended before the typing did');
  await skep.close();
  const lines = [
    { name: 'Completion, median', skep: median(completions) },
    {
      name: 'Completion, 95th percentile',
      skep: completions.toSorted((a, b) => a - b)[Math.floor(completions.length * 0.95)]!,
    },
    { name: 'Completion, slowest', skep: Math.max(...completions) },
    { name: 'Check after a key, median', skep: median(checks) },
    { name: 'Start and first check, no query running', skep: first.milliseconds },
  ];
  return [{ title: 'Editor: 2,000 lines, 500 tables, a query running', lines }];
}

const FUNCTIONS = [
  ['Two numbers', 'f(n int, price double) returns double', 'return n * price', 'sum(f(quantity, unitprice))'],
  [
    'A text and a number',
    'f(text string, n int) returns string',
    'return text?.toLowerCase() + n',
    'max(f(description, quantity))',
  ],
  [
    'A text that repeats',
    'f(text string) returns string',
    'return text?.toLowerCase()',
    'max(f(description))',
  ],
] as const;

export async function timeUdfs(runs: number): Promise<Report[]> {
  const skep = await startSkep();
  await skep.load(SALES, droppedFile(SALES.name));
  const lines = [];
  for (const [name, signature, body, item] of FUNCTIONS) {
    await skep.query({ sql: `create temporary function ${signature} language javascript as '${body}'` });
    const times = [];
    for (let run = 0; run < runs; run++)
      times.push((await timed(() => skep.query({ sql: `select ${item} from sales` }))).milliseconds);
    lines.push({ name, skep: median(times) });
  }
  await skep.close();
  return [{ title: 'A function in JavaScript over the retail table', lines }];
}
