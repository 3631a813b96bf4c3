import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { testPool } from '../execution/parallel/testing/threads.ts';
import { play } from './testing/play.ts';
import { parseSteps, withOutcomes } from './testing/test-file.ts';

const VARIANTS = [
  ['as shipped', {}],
  ['without the optimiser', { optimize: false }],
  ['in batches of 1', { batchSize: 1 }],
  ['in batches of 3', { batchSize: 3 }],
  ['spilling', { batchSize: 2, memoryBudget: 40 }],
  ['with three workers', { pool: testPool(), forcedMorselRows: 2 }],
] as const;

const names = readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.test.sql'),
);

describe.each(names.sort())('%s', (name) => {
  test.each(VARIANTS)('%s', async (variant, host) => {
    const path = join(import.meta.dirname, name);
    const lines = readFileSync(path, 'utf8').split('\n');
    const optimizes = !('optimize' in host);
    const steps = parseSteps(lines).filter(({ input }) => optimizes || !/^@.*\boptimized\b/.test(input[0]!));
    const actual = withOutcomes(lines, steps, await play(steps, host)).join('\n');
    if (process.env.UPDATE_SQL && variant === 'as shipped') writeFileSync(path, actual);
    // Without the optimiser every column is read, and may earn notes of its own.
    const compared = (text) => (optimizes ? text : text.replace(/^(----|note: .*(\n {2}.*)*)\n/gm, ''));
    expect(compared(actual)).toBe(compared(readFileSync(path, 'utf8')));
  });
});
