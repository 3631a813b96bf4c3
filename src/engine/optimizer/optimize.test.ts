import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../analyzer/testing/catalog.ts';
import { anyPairTables, linesOf, PAIR_TABLES } from '../analyzer/testing/run-query.ts';
import { optimizeChecked, statisticsOf } from './testing/plans.ts';
import { QueryMaker } from './testing/random-queries.ts';

const anyQuery = fc.array(fc.nat(839), { minLength: 300, maxLength: 300 }).map((picks) => {
  let next = 0;
  return new QueryMaker((choices) => (picks[next++] ?? 0) % choices).query(2);
});

const anySize = fc.constantFrom(5, 1e4, 1e6);

test('a random query has the same rows with the optimiser as without, whatever the statistics say', async () => {
  await fc.assert(
    fc.asyncProperty(
      anyQuery,
      anyPairTables,
      fc.record({ r: anySize, s: anySize, t: anySize }),
      fc.constantFrom(undefined, 4),
      async (query, tables, sizes, distinct) => {
        const { plan } = analyze(query, PAIR_TABLES);
        const optimized = optimizeChecked(plan, statisticsOf(sizes, distinct));
        expect(await linesOf(optimized, tables)).toEqual(await linesOf(plan, tables));
      },
    ),
    { seed: 2027, numRuns: 150, endOnFailure: true },
  );
}, 120_000);
