import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeTexts, encodeTexts } from './byte-ranges.ts';
import { TextBuilder } from './text-builder.ts';
import { valuesOf } from './vector.ts';

const text = fc.oneof(
  fc.string({ unit: fc.constantFrom('a', 'b', '\0'), maxLength: 10 }),
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom(null, '\ufeffmark'),
);

test('strings survive the trip through bytes', () => {
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      expect(decodeTexts(encodeTexts(texts))).toEqual(texts);
    }),
    { seed: 1 },
  );
});

test('the vectors of one builder hold their values, and share a dictionary without repeats', () => {
  fc.assert(
    fc.property(fc.array(fc.array(text, { size: 'medium' }), { minLength: 1 }), (parts) => {
      const builder = new TextBuilder();
      const vectors = parts.map((part) => builder.build(encodeTexts(part)));
      expect(vectors.map(valuesOf)).toEqual(parts);
      expect(new Set(vectors.map((vector) => vector.dictionary)).size).toBe(1);
      expect(vectors[0].dictionary).toEqual([...new Set([null, ...parts.flat()])]);
    }),
    { seed: 2, numRuns: 30 },
  );
});

test('values that do not repeat are boxed', () => {
  const texts = Array.from({ length: 50_000 }, (_, i) => `order ${i}`);
  const vector = new TextBuilder().build(encodeTexts(texts));
  expect([vector.kind, valuesOf(vector)]).toEqual(['utf8', texts]);
});
