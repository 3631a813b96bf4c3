import { expect, it } from 'vitest';
import { BlockCache } from './block-cache.ts';

it('keeps fewer blocks when they are large and held as bytes', async () => {
  const cache = new BlockCache();
  const large = new Uint8Array(16 << 20);
  const loaded: string[] = [];
  for (const id of 'abcdeba')
    await cache.get(id, async () => {
      loaded.push(id);
      return large;
    });
  expect(loaded.join('')).toBe('abcdea');
});
