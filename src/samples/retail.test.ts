import { expect, test } from 'vitest';
import { retailCsv } from './retail.ts';

const text = (rowCount: number, seed?: number) => [...retailCsv(rowCount, seed)].join('');

test('the same seed gives the same rows, however many are asked for', () => {
  expect(text(25_000).startsWith(text(12_345))).toBe(true);
  expect(text(100, 4)).not.toBe(text(100));
});

test('the rows have the shape of a real shop’s', () => {
  const rows = text(200_001)
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const distinct = (column: number) => new Set(rows.map((row) => row[column])).size;
  const share = (holds: (row: string[]) => boolean) => rows.filter(holds).length / rows.length;

  expect(rows).toHaveLength(200_001);
  expect(share((row) => row.length === 7)).toBe(1);
  expect(rows.length / distinct(0)).toBeCloseTo(21, -0.5);
  expect([distinct(1), distinct(2)]).toEqual([4200, 4200]);
  expect(distinct(6)).toBeGreaterThan(30);
  expect(share((row) => row[5] === '')).toBeCloseTo(0.25, 1);
  expect(share((row) => row[2].includes('BAG'))).toBeCloseTo(0.1, 1);
});
