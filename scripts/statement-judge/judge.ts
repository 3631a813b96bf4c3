// Plays seeded random scripts of DDL and writes in Skep and in Apache Hive, and prints each unexplained difference.
// Usage: npx tsx scripts/statement-judge/judge.ts HIVE_MODULE [COUNT] [FIRST_SEED]
// HIVE_MODULE exports `openWorkspace`, with a real Hive behind the calls of Skep's API.
// A COUNT of 1 prints the whole script, and `types` plays the changes from every simple type to every other.
import { compare } from './compare.ts';
import type { Difference } from './difference.ts';
import { RecordedHive } from './hive.ts';
import { scriptOf } from './scripts.ts';
import { playInSkep } from './skep.ts';
import { TYPE_CHANGES } from './type-changes.ts';

const [hivePath, count = '500', firstSeed = '1'] = process.argv.slice(2);

function print(
  name: string,
  { sql, aspect, path = '', hive, skep, history }: Difference,
  isAlone: boolean,
): void {
  const indented = (text: string) => (text || '(nothing)').replaceAll('\n', '\n         ');
  console.log(`${name} ${aspect}: ${isAlone ? `\n${history}` : sql} ${path}`);
  console.log(`    Hive ${indented(hive)}\n    Skep ${indented(skep)}`);
}

const scripts =
  count === 'types'
    ? TYPE_CHANGES
    : Array.from({ length: Number(count) }, (_, at) => scriptOf(Number(firstSeed) + at));
const hive = new RecordedHive(hivePath);
const uses = new Map<string, number>();
let [statements, compared, differing] = [0, 0, 0];
for (const script of scripts) {
  const theirs = hive.recorded(script) ?? (await hive.record(script));
  const verdict = compare(script, theirs, await playInSkep(script));
  statements += theirs.length;
  compared += verdict.compared;
  differing += Number(verdict.unexplained.length > 0);
  for (const rule of verdict.usedRules) uses.set(rule, (uses.get(rule) ?? 0) + 1);
  for (const difference of verdict.unexplained) print(script.database, difference, count === '1');
}
for (const [rule, used] of [...uses].sort((a, b) => b[1] - a[1])) console.log(`${used}\t${rule}`);
console.log(
  `${scripts.length} scripts, ${compared} of their ${statements} statements compared: ${differing} with an unexplained difference`,
);
process.exitCode = differing > 0 ? 1 : 0;
