import { expect, test, vi } from 'vitest';
import { keptRemainder } from './kept-remainder.ts';
import { remainderIn, textOf } from './remainder.ts';
import recorded from './testing/version-1/session-storage.json' with { type: 'json' };

test('a script goes on from a remainder of version 1', () => {
  vi.stubGlobal('sessionStorage', { getItem: (key: string) => recorded[key] ?? null });
  const kept = keptRemainder('w1')!;
  expect(textOf(kept.source, kept.statements)).toBe('selct n from bees;\ninsert into bees values (1)');

  const { source, failed, statements } = remainderIn(kept, kept.source.replace('selct', 'select'));
  expect(textOf(source, [failed!])).toBe('select n from bees');
  expect(textOf(source, statements)).toBe('select n from bees;\ninsert into bees values (1)');
  expect(keptRemainder('w2')).toBeUndefined();
});
