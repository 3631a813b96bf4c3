import { expect, test } from 'vitest';
import { Heap } from './heap.ts';
import { Routine } from './routine.ts';

test('a heap that grows keeps its data for its routines, and detaches no buffer', () => {
  const load = new Routine<[address: number]>('load', (_body, address) => address.load32());
  const heap = new Heap();
  const addresses = [];
  for (let size = 1 << 10; size < 16 << 20; size *= 3) {
    const before = heap.bytes;
    const { address } = heap.allocate(size);
    heap.integers[address / 4] = addresses.push(address);
    expect(before.length).toBeGreaterThan(0);
    expect(addresses.map((each) => heap.run(load, each))).toEqual(addresses.map((_, at) => at + 1));
  }
});
