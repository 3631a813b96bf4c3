import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { allFunctions } from '../functions/registry.ts';
import { splitScript } from '../syntax/script.ts';
import { Mutator } from './testing/mutate.ts';
import { bytesOf, parseSteps } from './testing/test-file.ts';

/** Each round plays every SQL test and every function's example, with mutants of each statement before it. */
const ROUNDS = Math.ceil(Number(process.env.SKEP_MUTATIONS ?? 300) / 500);
const MUTANTS = process.env.SKEP_MUTATIONS ? 3 : 1;
const SEED = Number(process.env.SKEP_SEED ?? 2027);

/** Counted in readings of the clock, which every checkpoint takes, so that a slow machine makes no hang. */
const MOST_TICKS = 2_000_000;

/** JavaScript's own words, in a message that should be ours. */
const LEAK = /internal error|\[object \w+\]|(Type|Range|Reference)Error/;

function stepsOf(name) {
  const lines = readFileSync(join(import.meta.dirname, name), 'utf8').split('\n');
  return parseSteps(lines).flatMap(({ input }) => {
    const path = /^@file (.+)/.exec(input[0])?.[1];
    if (path) return [{ path, bytes: bytesOf(input.slice(1)) }];
    return splitScript(input.slice(input[0].startsWith('@') ? 1 : 0).join('\n'));
  });
}

const SCRIPTS = [
  ...readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' })
    // Users' JavaScript throws JavaScript's errors, and may loop on purpose.
    .filter((name) => name.endsWith('.test.sql') && !name.includes('user-functions'))
    .map((name) => [name, stepsOf(name)]),
  ['the examples of functions', allFunctions.map(({ example }) => ({ text: example.query }))],
];

/** Gives the statements that ended in anything but rows or a clear error. */
async function playMutated(steps, mutator, damagesFiles) {
  let ticks = 0;
  const workspace = await openWorkspace({ clock: () => (ticks++, 1e12), memoryBudget: 64 << 20 });
  const session = await workspace.openSession();
  const texts = steps.flatMap(({ text }) => text ?? []);
  const signal = {
    get aborted() {
      return ticks > MOST_TICKS;
    },
  };
  const faults = [];
  for (const { path, bytes, text } of steps) {
    if (path) {
      await workspace.writeFile(path, damagesFiles ? mutator.bytes(bytes) : bytes).catch(() => {});
      continue;
    }
    for (const statement of [
      ...Array.from({ length: MUTANTS }, () => mutator.statement(text, texts)),
      text,
    ]) {
      ticks = 0;
      try {
        (await session.execute(statement, { signal })).window(0, 100);
      } catch (error) {
        const isClear = error.name === 'HiveError' && !error.cause && !LEAK.test(error.message);
        if (!isClear || signal.aborted)
          faults.push(`${statement}\n${(error.cause ?? error).stack.split('\n', 5).join('\n')}`);
      }
    }
  }
  return faults;
}

afterAll(() => {
  const statements = SCRIPTS.flatMap(([, steps]) => steps).filter(({ text }) => text).length;
  if (process.env.SKEP_MUTATIONS) console.log(`${statements * MUTANTS * ROUNDS} mutated statements`);
});

test.each(SCRIPTS)(
  'mutants of %s give rows or a clear error',
  async (_, steps) => {
    const faults = [];
    for (let round = 0; round < ROUNDS; round++)
      faults.push(...(await playMutated(steps, new Mutator(SEED + round), round % 2 === 1)));
    expect(faults).toEqual([]);
  },
  60_000 * ROUNDS,
);
