import { expect, test } from 'vitest';
import { asUtf8 } from '../../columns/as-utf8.ts';
import { Batch } from '../../columns/batch.ts';
import { boxedVector, valuesOf } from '../../columns/vector.ts';
import { HeldRows } from './held-rows.ts';

test('held text becomes one dictionary of the same values once it is picked often', () => {
  const texts = ['é', null, '', 'a\0b', 'é'];
  const held = new HeldRows(new Batch(texts.length, [asUtf8(boxedVector(texts))]));
  const [rare, often, later] = [5, 100, 1].map((count) => held.forPicking(count).column(0));
  expect([rare.kind, often.kind]).toEqual(['utf8', 'dictionary']);
  expect(valuesOf(often)).toEqual(texts);
  expect(later).toBe(often);
});
