import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonNumber, parseJson } from './json.ts';

function plain(json) {
  if (json instanceof JsonNumber) return Number(json.text);
  if (json instanceof Map) return Object.fromEntries([...json].map(([key, value]) => [key, plain(value)]));
  return Array.isArray(json) ? json.map(plain) : json;
}

test('reads what JSON.parse reads', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(JSON.stringify(plain(parseJson(text)))).toBe(JSON.stringify(JSON.parse(text)));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each(['', '{', '{"a"}', '{"a":1,}', '[1 2]', '[,1]', '"open', "{'a':1}", 'nul', '['.repeat(100_000)])(
  'refuses broken text %#',
  (text) => {
    expect(parseJson(text)).toBeUndefined();
  },
);
