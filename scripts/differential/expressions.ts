// Runs seeded random expressions on Skep and on Apache Hive, and prints each difference that no rule explains.
// Usage: npx tsx scripts/differential/expressions.ts HIVE_MODULE [COUNT] [SEED]
// HIVE_MODULE exports `openWorkspace`, with a real Hive behind the calls of Skep's API.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { JavaRandom } from '../../src/engine/values.ts';
import { COLUMNS, FORMS, LEAVES } from './expression-forms.ts';
import { type Difference, RULES } from './expression-rules.ts';
import * as skepModule from '../../src/node/index.ts';

const ROWS = 40;
const PER_STATEMENT = 50;

const [hivePath, count = '3000', seed = '1'] = process.argv.slice(2);
const random = new JavaRandom(Number(seed));
const pick = <T>(choices: T[]): T => choices[Math.floor(random.nextDouble() * choices.length)];

/** An expression, and those inside it. */
interface Tree {
  readonly text: string;
  readonly parts: Tree[];
}

function grow(kind: string, depth: number): Tree {
  const isCall = depth > 0 && kind in FORMS;
  const parts: Tree[] = [];
  const text = pick(isCall ? FORMS[kind] : LEAVES[kind]).replace(/(?<!\\p)\{([a-z]+)\}/g, (_, inner) => {
    const part = grow(inner, isCall ? pick([0, 0, depth - 1]) : depth);
    parts.push(...(part.parts.length > 0 || /^[\w(].*[)\]D]$/.test(part.text) ? [part] : []));
    return part.text;
  });
  return { text, parts };
}

async function open({ openWorkspace }, lines: string[]) {
  const workspace = await openWorkspace();
  await workspace.writeFile('/edges/rows.txt', new TextEncoder().encode(lines.join('\n')));
  const session = await workspace.openSession();
  await session.execute(`CREATE EXTERNAL TABLE edges (${Object.keys(COLUMNS).join(', ')}) LOCATION '/edges'`);
  // Hive's cache of equal expressions lets sort_array reorder an array that another column shares.
  await session.execute('SET hive.cache.expr.evaluation=false');
  return session;
}

/** For each expression its type, then its cells. A refused statement is halved until the culprits stand alone. */
async function answers(session, expressions: string[]): Promise<string[][]> {
  try {
    const result = await session.execute(
      `SELECT ${expressions.map((text, i) => `${text} AS e${i}`).join(', ')} FROM edges`,
    );
    const rows = await result.textRows();
    return result.columns.map(({ type }, i) => [`type ${type}`, ...rows.map((row) => row[i] ?? 'NULL')]);
  } catch (error) {
    if (expressions.length === 1) return [[`refused: ${error.message.slice(0, 200)}`]];
    const half = expressions.length >> 1;
    return [
      ...(await answers(session, expressions.slice(0, half))),
      ...(await answers(session, expressions.slice(half))),
    ];
  }
}

const table = Array.from({ length: ROWS }, () =>
  Object.values(COLUMNS).map((values) => pick([...values, '\\N'])),
);
const lines = table.map((cells) => cells.join('\x01'));
const hive = await open(await import(pathToFileURL(resolve(hivePath)).href), lines);
const skep = await open(skepModule, lines);
const explained = new Map<string, number>();
let unexplained = 0;

function inputsOf(expression: string, row: number): string[] {
  const names = Object.keys(COLUMNS).map((column) => column.split(' ')[0]);
  const words = new Set(expression.replace(/'[^']*'/g, '').split(/\W+/));
  return names.flatMap((name, i) => (words.has(name) ? `${name}=${table[row]?.[i] ?? 'any'}` : []));
}

function report(differences: Difference[]): void {
  const reasons = differences.map((difference) => Object.keys(RULES).find((name) => RULES[name](difference)));
  const open = differences[reasons.indexOf(undefined)];
  if (!open) return void explained.set(reasons[0], (explained.get(reasons[0]) ?? 0) + 1);
  unexplained++;
  console.log(`${open.expression}   ${open.inputs.join(' ')}\n    Hive ${open.hive} | Skep ${open.skep}`);
}

/** Reports the innermost expressions that differ, and tells which of the trees do. */
async function compare(trees: Tree[]): Promise<boolean[]> {
  if (trees.length === 0) return [];
  const texts = trees.map(({ text }) => text);
  const [theirs, ours] = [await answers(hive, texts), await answers(skep, texts)];
  const differs: boolean[] = [];
  for (const [i, { text, parts }] of trees.entries()) {
    const isRefusedByBoth = theirs[i].length === 1 && ours[i].length === 1;
    const cells = isRefusedByBoth ? [] : theirs[i].slice(0, ours[i].length);
    const differences = cells
      .map((cell, at) => ({
        expression: text,
        hive: cell,
        skep: ours[i][at],
        inputs: inputsOf(text, at - 1),
      }))
      .filter((difference) => difference.hive !== difference.skep);
    differs.push(differences.length > 0);
    if (differences.length > 0 && !(await compare(parts)).includes(true)) report(differences);
  }
  return differs;
}

const kinds = Object.entries(FORMS).flatMap(([kind, forms]) => forms.map(() => kind));
const trees = new Map<string, Tree>();
while (trees.size < Number(count)) {
  const tree = grow(pick(kinds), 3);
  trees.set(tree.text, tree);
}
for (let start = 0; start < trees.size; start += PER_STATEMENT) {
  await compare([...trees.values()].slice(start, start + PER_STATEMENT));
}
for (const [reason, times] of explained) console.log(`${times}\t${reason}`);
console.log(`${trees.size} expressions on ${ROWS} rows: ${unexplained} unexplained differences`);
process.exitCode = unexplained > 0 ? 1 : 0;
