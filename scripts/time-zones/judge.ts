// Compares Skep's zones and patterns with Java 17's: npm run test:zones
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { openWorkspace } from '../../src/node/index.ts';

const QUESTIONS = `CASE question
  WHEN 'write' THEN from_unixtime(CAST(value AS BIGINT), pattern)
  WHEN 'read' THEN unix_timestamp(value, pattern)
  ELSE unix_timestamp(CAST(value AS TIMESTAMP WITH LOCAL TIME ZONE)) END`;

/**
 * `Intl` does not say which offset is summer time, so Skep infers it, and names it wrongly around a change of a zone's
 * standard time. Coyhaique is newer than the zones of Node 20.
 */
const EXPLAINED =
  /Coyhaique|Casey Time|^(Africa\/Windhoek|America\/(Dawson|Whitehorse)) |^Pacific\/Apia . write .* z+: Java 2011/;

const source = fileURLToPath(new URL('Answers.java', import.meta.url));
const answers = execFileSync('java', [source], { encoding: 'utf8', maxBuffer: 1 << 26 });
const zones = new Set(answers.match(/^[^\t\n]+/gm));

const workspace = await openWorkspace();
const session = await workspace.openSession();
await workspace.writeFile('/answers/java.tsv', answers);
await session.execute(`CREATE EXTERNAL TABLE answers (zone STRING, question STRING, value STRING, pattern STRING, answer STRING)
  ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '/answers'`);

let count = 0;
const differences: string[] = [];
for (const zone of zones) {
  if (EXPLAINED.test(zone)) continue;
  await session.execute(`SET TIME ZONE ${zone}`);
  const result = await session.execute(`SELECT *, ${QUESTIONS} FROM answers WHERE zone = '${zone}'`);
  for (const row of await result.textRows()) {
    count++;
    if (row[4] !== (row[5] ?? 'NULL'))
      differences.push(`${row.slice(0, 4).join(' | ')}: Java ${row[4]}, Skep ${row[5]}`);
  }
}
await workspace.close();

const unexplained = differences.filter((difference) => !EXPLAINED.test(difference));
for (const difference of unexplained) console.log(difference);
console.log(
  `${differences.length} of ${count} answers differ from Java's, in ${zones.size} zones; ${unexplained.length} unexplained.`,
);
process.exitCode = unexplained.length === 0 && count > 0 ? 0 : 1;
