import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeTexts, encodeTexts } from '../../columns/byte-ranges.ts';
import { valuesOf, vectorOf } from '../../columns/vector.ts';
import { exactOf } from '../../types/exact.ts';
import { printerFor } from '../../types/print.ts';
import { BIGINT, decimalType, DOUBLE, INT, TIMESTAMP } from '../../types/type.ts';
import { dialectOf } from './dialect.ts';
import { createFieldDecoder } from './field-decoder.ts';
import { createFieldEncoder } from './field-encoder.ts';

const dialect = dialectOf(new Map());

/** Any value below the limit, and those beside the powers at which digits and words carry. */
function below(limit: bigint) {
  const powers = [
    10n ** 4n,
    10n ** 8n,
    10n ** 9n,
    10n ** 16n,
    2n ** 31n,
    2n ** 32n,
    2n ** 53n,
    10n ** 17n,
    10n ** 18n,
    2n ** 63n,
  ];
  const edge = fc
    .tuple(fc.constantFrom(...powers), fc.bigInt(-9n, 9n), fc.bigInt(-2n, 2n))
    .map(([power, times, step]) => power * times + step);
  return fc
    .oneof(fc.bigInt(-limit, limit), edge)
    .filter((value) => value > -limit && value < limit)
    .map(exactOf);
}

test.each([
  [BIGINT, below(2n ** 63n)],
  [decimalType(18, 4), below(10n ** 18n)],
  [decimalType(25, 12), below(10n ** 20n)],
  [INT, below(2n ** 31n)],
  [decimalType(9, 9), below(10n ** 9n)],
  [decimalType(38, 8), below(2n ** 53n)],
  [decimalType(38, 37), below(2n ** 63n)],
  [TIMESTAMP, below(2n ** 53n)],
])('%o is written from its vector as it prints, and read back', (type, anyValue) => {
  fc.assert(
    fc.property(fc.array(fc.option(anyValue)), (values) => {
      const printed = values.map((value) => (value === null ? null : printerFor(type)(value)));
      expect(decodeTexts(createFieldEncoder(type, dialect)(vectorOf(type, values)))).toEqual(printed);
      expect(valuesOf(createFieldDecoder(type, dialect)(encodeTexts(printed)).vector)).toEqual(values);
    }),
    { seed: 2027, numRuns: 300 },
  );
});

test('a BIGINT column with ids past 2^53 takes the 64-bit form, and one past 2^63 is NULL', () => {
  const texts = ['9007199254740993', '-9223372036854775808', '9223372036854775808', '7', 'x'];
  const { vector, misfits } = createFieldDecoder(BIGINT, dialect)(encodeTexts(texts));
  expect([vector.kind, misfits]).toEqual(['int64', [2, 4]]);
  expect(valuesOf(vector)).toEqual([2n ** 53n + 1n, -(2n ** 63n), null, 7, null]);
});

test('doubles are written as they print, whether short or not', () => {
  const short = fc.tuple(fc.integer(), fc.nat(10)).map(([digits, scale]) => digits / 10 ** scale);
  const property = fc.property(fc.array(fc.option(fc.oneof(short, fc.double()))), (values) => {
    const printed = values.map((value) => (value === null ? null : printerFor(DOUBLE)(value)));
    expect(decodeTexts(createFieldEncoder(DOUBLE, dialect)(vectorOf(DOUBLE, values)))).toEqual(printed);
  });
  fc.assert(property, { seed: 2027, numRuns: 300 });
});

test('the least BIGINT is written whole', () => {
  const fields = createFieldEncoder(BIGINT, dialect)(vectorOf(BIGINT, [-(2n ** 63n)]));
  expect(decodeTexts(fields)).toEqual(['-9223372036854775808']);
});
