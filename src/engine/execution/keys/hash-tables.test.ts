import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteIndex } from '../../columns/byte-index.ts';
import { encodeTexts, takeRanges } from '../../columns/byte-ranges.ts';
import { SEEDED } from '../testing/tables.ts';
import { WordTable } from './word-table.ts';

/** The ids that a table should give to keys with these names. */
function modelIds(model, names, adding) {
  return names.map((name) => {
    if (adding && !model.has(name)) model.set(name, model.size);
    return model.get(name) ?? -1;
  });
}

/** So many numbers below `range`, the same for the same seed. */
function numbers(count, range, seed) {
  return Int32Array.from({ length: count }, (_, at) => (Math.imul(at + seed, 0x9e3779b1) >>> 3) % range);
}

const steps = fc.array(
  fc.record({
    count: fc.nat(9000),
    range: fc.constantFrom(3, 500, 40_000),
    seed: fc.nat(1e6),
    adding: fc.boolean(),
    isNew: fc.nat(3).map((n) => n === 0),
  }),
  { minLength: 2, maxLength: 6 },
);

test('tables of words grow, and reuse the memory of released ones, without mixing keys', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5 }), steps, (width, batches) => {
      const pairs = [0, 1].map(() => ({ table: new WordTable(width), model: new Map() }));
      for (const { count, range, seed, adding, isNew } of batches) {
        const { table, model } = pairs[seed % 2];
        if (isNew) table.release();
        if (isNew) model.clear();
        const columns = Array.from({ length: width }, (_, at) => numbers(count, at ? 3 : range, seed + at));
        const tags = Uint8Array.from(numbers(count, 4, seed + 7));
        const ids = new Int32Array(count);
        table.encode({ form: 'ids', columns, tags }, ids, adding);
        const names = Array.from(ids, (_, row) => [tags, ...columns].map((column) => column[row]).join());
        expect(ids.join()).toBe(modelIds(model, names, adding).join());
        expect(table.size).toBe(model.size);
      }
    }),
    { ...SEEDED, numRuns: 25 },
  );
});

test('tables of bytes do too, for keys of any length that lie in any order', () => {
  const textOf = (n) => (n % 97 === 0 ? null : n % 89 === 0 ? '\0'.repeat(n % 20) : 'é'.repeat(n % 19) + n);
  const texts = Array.from({ length: 40_000 }, (_, n) => textOf(n));
  texts[1] = 'long'.repeat(400_000);
  texts[2] = `${texts[1].slice(0, -1)}G`;
  const all = encodeTexts(texts);
  fc.assert(
    fc.property(steps, (batches) => {
      const pairs = [0, 1].map(() => ({ index: new ByteIndex(), model: new Map() }));
      for (const { count, range, seed, adding, isNew } of batches) {
        const { index, model } = pairs[seed % 2];
        if (isNew) index.release();
        if (isNew) model.clear();
        const rows = numbers(range === 3 ? count % 20 : count, range, seed);
        if (seed % 3 === 0) rows.sort();
        const ids = new Int32Array(rows.length);
        index.encode(takeRanges(all, rows), ids, adding);
        const names = Array.from(rows, (row) => texts[row]);
        expect(ids.join()).toBe(modelIds(model, names, adding).join());
        expect(index.size).toBe(model.size);
      }
    }),
    { ...SEEDED, numRuns: 25 },
  );
});
