import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, decodeTexts, encodeTexts, takeRanges } from '../../columns/byte-ranges.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import { joinLines } from './join.ts';

test('lines are their fields joined, for marks of any length and fields that lie anywhere', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 40 });
  const tables = fc
    .integer({ min: 1, max: 4 })
    .chain((width) =>
      fc.array(fc.array(fc.option(text), { minLength: width, maxLength: width }), { minLength: 1 }),
    );
  const property = fc.property(
    tables,
    fc.array(fc.nat()),
    text,
    text,
    (table, picks, separator, nullText) => {
      const rows = picks.map((pick) => pick % table.length);
      const columns = table[0].map((_, at) => takeRanges(encodeTexts(table.map((row) => row[at])), rows));
      const lines = joinLines(columns, encodeUtf8(separator), encodeUtf8(nullText));
      const expected = rows.map((row) => table[row].map((field) => field ?? nullText).join(separator));
      expect(decodeTexts(lines)).toEqual(expected);
      expect(decodeText(lines.bytes)).toBe(expected.map((line) => `${line}\n`).join(''));
    },
  );
  fc.assert(property, { seed: 2027, numRuns: 300 });
});
