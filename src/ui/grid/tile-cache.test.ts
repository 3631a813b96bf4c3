import { expect, test } from 'vitest';
import type { GridRange } from './source.ts';
import { TileCache } from './tile-cache.ts';

const span = (start: number, end: number) => Array.from({ length: end - start }, (_, i) => start + i);
const at = (row: number, column: number) => ({
  rowStart: row,
  rowEnd: row + 1,
  columnStart: column,
  columnEnd: column + 1,
});

function hugeSource() {
  const reads: GridRange[] = [];
  const cache = new TileCache({
    columns: span(0, 2000).map((i) => ({ name: `c${i}`, type: 'int', isNumeric: true })),
    rowCount: 5_000_001,
    async read(range) {
      reads.push(range);
      return span(range.rowStart, range.rowEnd).map((row) =>
        span(range.columnStart, range.columnEnd).map((column) => `${row},${column}`),
      );
    },
  });
  return { cache, reads };
}

test('reads the last cell without passing the edges', async () => {
  const { cache, reads } = hugeSource();
  await cache.load(at(5_000_000, 1999), () => {});
  expect(cache.cell(5_000_000, 1999)).toBe('5000000,1999');
  expect(cache.cell(0, 0)).toBeUndefined();
  expect(reads).toMatchObject([{ rowEnd: 5_000_001, columnEnd: 2000 }]);
});

test('skips the ranges that were scrolled past while it was reading', async () => {
  const { cache, reads } = hugeSource();
  await Promise.all(span(0, 100).map((step) => cache.load(at(step * 1000, 0), () => {})));
  expect(reads).toHaveLength(2);
  expect(cache.cell(99_000, 0)).toBe('99000,0');
});

test('forgets the oldest tiles', async () => {
  const { cache } = hugeSource();
  for (const step of span(0, 100)) await cache.load(at(step * 1000, 0), () => {});
  expect(cache.cell(0, 0)).toBeUndefined();
});
