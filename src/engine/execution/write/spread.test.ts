import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Batch } from '../../columns/batch.ts';
import { valuesOf, vectorOf } from '../../columns/vector.ts';
import { ascending } from '../../plan/build.ts';
import { newColumn } from '../../plan/columns.ts';
import { INT } from '../../types/type.ts';
import { holdingsOf } from '../testing/tables.ts';
import { spreadRows } from './spread.ts';
import type { StagedFile } from './staged-file.ts';

const [value, key] = [newColumn('value', INT), newColumn('key', INT)];

/** The values that each file gets. Keys that differ by 3 share a file. */
async function spread(rows: [number, number][], batchSize: number, memoryBudget: number, sorted: boolean) {
  const written: unknown[][] = [[], [], []];
  const files = written.map((values) => {
    let isClosed = false;
    return {
      write: async (batch: Batch) => void values.push(...(isClosed ? ['late'] : valuesOf(batch.column(0)))),
      flush: async () => {},
      close: async () => void (isClosed = true),
    } as unknown as StagedFile;
  });
  async function* batches() {
    const columns = [0, 1].map((at) =>
      vectorOf(
        INT,
        rows.map((row) => row[at]!),
      ),
    );
    yield* new Batch(rows.length, columns).split(batchSize);
  }
  await spreadRows(
    batches(),
    {
      stored: [value],
      keys: [key],
      sortBy: sorted ? [ascending(value)] : [],
      fileFor: async ([id]) => files[(id as number) % 3]!,
    },
    holdingsOf(memoryBudget, batchSize),
    () => 0,
  );
  return written;
}

test('each file gets its rows in order, however often they spill', async () => {
  const rows = fc.array(fc.tuple(fc.integer(), fc.nat(5)), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(rows, fc.integer({ min: 1, max: 9 }), fc.nat(2000), async (given, batchSize, budget) => {
      const expected = [0, 1, 2].map((file) =>
        given.filter(([, id]) => id % 3 === file).map(([number]) => number),
      );
      expect(await spread(given, batchSize, budget, false)).toEqual(expected);
      expect(await spread(given, batchSize, budget, true)).toEqual(
        expected.map((file) => file.toSorted((a, b) => a - b)),
      );
    }),
    { seed: 1 },
  );
});
