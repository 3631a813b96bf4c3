// Runs seeded random queries on Skep and on Apache Hive, and prints each difference.
// Usage: npx tsx scripts/differential/queries.ts HIVE_MODULE [COUNT] [SEED]
// HIVE_MODULE exports `openWorkspace`, with a real Hive behind the calls of Skep's API.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as skepModule from '../../src/node/index.ts';
import { Random } from '../../src/samples/random.ts';
import { COLUMNS, QueryMaker, TABLES } from './query-forms.ts';

const [hivePath, count = '300', seed = '1'] = process.argv.slice(2);
const random = new Random(Number(seed));

const randomRow = () => COLUMNS.map(([, , , values]) => random.pick([...values, '\\N'])).join('\x01');
const files = Object.entries(TABLES).map(([name, rows]) => [
  name,
  Array.from({ length: rows }, () => `${randomRow()}\n`).join(''),
]);

async function open({ openWorkspace }) {
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  for (const [name, text] of files) {
    await workspace.writeFile(`/random/${name}/rows.txt`, new TextEncoder().encode(text));
    const columns = COLUMNS.map(([column, type]) => `\`${column}\` ${type}`).join(', ');
    await session.execute(`CREATE EXTERNAL TABLE ${name} (${columns}) LOCATION '/random/${name}'`);
  }
  return session;
}

/** The types, then the rows: in their order if the query gives one, else sorted. */
async function answer(session, sql: string) {
  try {
    const result = await session.execute(sql);
    const rows = (await result.textRows()).map((row) => row.map((cell) => cell ?? 'NULL').join(' | '));
    return {
      lines: [
        result.columns.map(({ type }) => type).join(' | '),
        ...(/limit \d+$/.test(sql) ? rows : rows.sort()),
      ],
    };
  } catch (error) {
    return { lines: [`refused: ${error.message.slice(0, 200)}`], refused: true };
  }
}

const hive = await open(await import(pathToFileURL(resolve(hivePath)).href));
const skep = await open(skepModule);
// With these on, Hive 2.3 moves filters past ROLLUP and outer joins, and so contradicts its own answers without them.
for (const rewrite of ['hive.optimize.ppd', 'hive.merge.nway.joins'])
  await hive.execute(`SET ${rewrite}=false`);
let [compared, withRows, refused, different] = [0, 0, 0, 0];
while (compared < Number(count)) {
  const { sql } = new QueryMaker(random).query(1);
  const theirs = await answer(hive, sql);
  if (theirs.refused) {
    refused++;
    continue;
  }
  const ours = await answer(skep, sql);
  compared++;
  withRows += Number(theirs.lines.length > 1);
  if (ours.lines.join('\n') === theirs.lines.join('\n')) continue;
  different++;
  const at = Math.max(
    0,
    theirs.lines.findIndex((line, index) => line !== ours.lines[index]),
  );
  const show = ({ lines }) => `${lines.length - 1} rows; line ${at}: ${lines[at]}`;
  console.log(`${compared}. ${sql}\n    Hive ${show(theirs)}\n    Skep ${show(ours)}`);
}
console.log(
  `${compared} queries (${withRows} with rows; Hive refused ${refused} more): ${different} differences`,
);
process.exitCode = different > 0 ? 1 : 0;
