import { beforeAll, expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { allFunctions, findFunction } from './registry.ts';
import { functionManual } from './testing/manual.ts';

let session;
beforeAll(async () => {
  session = await (await openWorkspace()).openSession();
});

test.each(allFunctions)('the example of $name gives its result', async ({ example }) => {
  const rows = await (await session.execute(example.query)).textRows();
  expect(rows.map((row) => row.map((cell) => cell ?? 'NULL').join('\t')).join('\n')).toBe(example.result);
});

test('no two functions share a name', () => {
  for (const definition of allFunctions) {
    for (const name of [definition.name, ...(definition.aliases ?? [])]) {
      expect(findFunction(name.toUpperCase()), name).toBe(definition);
    }
  }
});

test('the manual is current', async () => {
  await expect(functionManual()).toMatchFileSnapshot('../../../docs/functions.md');
});
