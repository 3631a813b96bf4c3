/**
 * Compares the geospatial functions with Esri's library on seeded random geometries. It needs a JDK from 17.
 *
 *   npm run test:geometry -- [--seed N] [--pairs N]
 *
 * Other seeds, or more pairs, find a few lines on the grid that Esri itself relates wrongly. Check those by drawing them.
 */
import { parseArgs } from 'node:util';
import { openWorkspace } from '../../src/node/index.ts';
import { esriAnswers } from './esri.ts';

const NUMBER = /(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)/i;

/** The same text, but for numbers that differ by no more than the tolerance, relative to their size from 1 up. */
function agree(ours: string, theirs: string, tolerance: number): boolean {
  if (tolerance === 0) return ours === theirs;
  const [a, b] = [ours.split(NUMBER), theirs.split(NUMBER)];
  const isClose = (x: number, y: number): boolean => Math.abs(x - y) <= tolerance * Math.max(1, Math.abs(y));
  return (
    a.length === b.length &&
    a.every((piece, i) => (i % 2 ? isClose(Number(piece), Number(b[i])) : piece === b[i]))
  );
}

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, pairs: { type: 'string', default: '600' } },
});
const linesByExpression = new Map<string, string[]>();
for (const line of esriAnswers(values.seed, values.pairs).trimEnd().split('\n')) {
  const expression = line.slice(0, line.indexOf('\t'));
  if (!linesByExpression.has(expression)) linesByExpression.set(expression, []);
  linesByExpression.get(expression)!.push(line);
}

const workspace = await openWorkspace();
const session = await workspace.openSession();
await session.execute(`CREATE EXTERNAL TABLE answers
  (expression STRING, tolerance DOUBLE, text_a STRING, text_b STRING, given STRING, answer STRING)
  ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '/answers'`);

let [count, differences] = [0, 0];
for (const [expression, lines] of linesByExpression) {
  await workspace.writeFile('/answers/esri.tsv', lines.join('\n'));
  const result = await session.execute(`SELECT ${expression}, answer, tolerance, text_a, text_b
    FROM (SELECT *, st_geomfromtext(text_a) AS a, st_geomfromtext(text_b) AS b FROM answers) t`);
  for (const [ours, theirs, tolerance, a, b] of await result.textRows()) {
    count++;
    if (agree(ours ?? 'NULL', theirs!, Number(tolerance))) continue;
    differences++;
    console.log(`${expression}\n  a: ${a}\n  b: ${b}\n  Esri: ${theirs}\n  Skep: ${ours}`);
  }
}
await workspace.close();

console.log(
  `${differences} of ${count} answers differ from Esri's, in ${linesByExpression.size} expressions.`,
);
process.exitCode = differences === 0 && count > 0 ? 0 : 1;
