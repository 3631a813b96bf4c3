import { expect, test } from 'vitest';
import { QUERIES } from './script.ts';
import { warmUp } from './warm-up.ts';

test('the warm-up runs to its end, and gives way before each statement', async () => {
  let pauses = 0;
  await warmUp({
    clock: () => 0,
    yieldToHost: async () => {
      pauses++;
    },
  });
  expect(pauses).toBeGreaterThan(QUERIES.length);
});
