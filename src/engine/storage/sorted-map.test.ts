import fc from 'fast-check';
import { expect, it } from 'vitest';
import { forEachEntry, lookUp, type SortedMap, withKey, withoutKey } from './sorted-map.ts';

function entriesOf(map: SortedMap<number>) {
  const entries: [string, number][] = [];
  forEachEntry(map, (key, value) => entries.push([key, value]));
  return entries;
}

it('agrees with a Map, and leaves every earlier version as it was', () => {
  const step = fc.tuple(fc.stringMatching(/^[a-e]{0,2}$/), fc.option(fc.integer()));
  const property = fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
    const model = new Map<string, number>();
    let map: SortedMap<number>;
    const history = steps.map(([key, value]) => {
      map = value === null ? withoutKey(map, key) : withKey(map, key, value);
      if (value === null) model.delete(key);
      else model.set(key, value);
      expect(lookUp(map, key)).toBe(model.get(key));
      return { map, expected: [...model].sort(([a], [b]) => (a < b ? -1 : 1)) };
    });
    for (const version of history) expect(entriesOf(version.map)).toEqual(version.expected);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('stays shallow when keys come in order', () => {
  let map: SortedMap<number>;
  for (let n = 0; n < 50_000; n++) map = withKey(map, String(n).padStart(6, '0'), n);
  expect(entriesOf(map)).toHaveLength(50_000);
});
