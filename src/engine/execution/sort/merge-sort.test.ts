import { expect, it } from 'vitest';
import { mergeSort } from './merge-sort.ts';

it.each([0, 5, 16_385, 70_000])('orders %i rows as a stable sort does', async (length) => {
  const compare = (a: number, b: number) => ((a * 7919) % 1009) - ((b * 7919) % 1009);
  const order = Int32Array.from({ length }, (_, row) => row);
  const expected = [...order].sort(compare).join();
  await mergeSort(order, compare, async () => {});
  expect(order.join()).toBe(expected);
});
