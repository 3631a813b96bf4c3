import fc from 'fast-check';
import { expect, test } from 'vitest';
import { divideHalfEven, divideHalfUp, divideTruncating, exactOf, rescale } from './exact.ts';
import { momentOf } from './moment.ts';
import { fieldParserFor, parserFor } from './parse.ts';
import { readDecimal, scaleDouble } from './parse-number.ts';
import { parseType } from './parse-type.ts';
import { printerFor } from './print.ts';
import { printDouble, printFloat } from './print-number.ts';
import { printDate } from './print-time.ts';
import { typeName } from './type.ts';

const options = { seed: 1, numRuns: 2000 };
const below = (limit) => fc.bigInt(1n - limit, limit - 1n).map(exactOf);
const dates = fc.integer({ min: -719_162, max: 2_932_896 });
const moments = fc
  .tuple(
    dates,
    fc.nat(86_399),
    fc.oneof(
      fc.constant(0),
      fc.nat(999).map((millis) => millis * 1e6),
      fc.nat(999_999_999),
    ),
  )
  .map(([date, second, nanos]) => momentOf(date * 86_400 + second, nanos));

test.each([
  ['int', fc.integer()],
  ['bigint', below(2n ** 63n)],
  [
    'float',
    fc.oneof(
      fc.float(),
      fc.integer().map((n) => Math.fround(n / 100)),
    ),
  ],
  ['double', fc.oneof(fc.double(), fc.bigInt(0n, 2n ** 63n).map(Number))],
  ['decimal(9,2)', below(10n ** 9n)],
  ['decimal(17,17)', below(10n ** 17n)],
  ['decimal(38,10)', below(10n ** 38n)],
  ['date', dates],
  ['timestamp', moments],
  ['interval_year_month', fc.integer({ min: -1e6, max: 1e6 })],
  ['interval_day_time', moments],
])('a printed %s reads back as itself', (name, values) => {
  const type = parseType(name);
  const print = printerFor(type);
  for (const parse of [parserFor(type), fieldParserFor(type)]) {
    fc.assert(
      fc.property(values, (value) => Object.is(parse(print(value)), value)),
      options,
    );
  }
});

test('doubles and floats print as in Java', () => {
  expect([100, 0.001, 0.00012, 9_999_999, 1e7, -0, 2 ** 60].map(printDouble)).toEqual([
    '100.0',
    '0.001',
    '1.2E-4',
    '9999999.0',
    '1.0E7',
    '-0.0',
    '1.15292150460684698E18',
  ]);
  expect([0.1, 123_456.79, 2 ** 31, 3.4e38].map(Math.fround).map(printFloat)).toEqual([
    '0.1',
    '123456.79',
    '2.14748365E9',
    '3.4E38',
  ]);
});

test("the calendar is JavaScript's", () => {
  fc.assert(
    fc.property(dates, (date) => printDate(date) === new Date(date * 86_400_000).toISOString().slice(0, 10)),
    options,
  );
});

test('rounding a double by arithmetic agrees with rounding its printed digits', () => {
  const doubles = fc.oneof(
    fc.double({ noNaN: true, min: -1e18, max: 1e18 }),
    fc.integer().map((n) => n / 1000),
  );
  const roundings = fc.constantFrom(divideHalfUp, divideHalfEven, divideTruncating);
  fc.assert(
    fc.property(doubles, fc.integer({ min: -3, max: 6 }), roundings, (value, places, round) => {
      const { unscaled, scale } = readDecimal(printDouble(value));
      return Object.is(scaleDouble(value, places, round), rescale(unscaled, scale, places, round));
    }),
    options,
  );
});

test('CAST forgives spaces around a whole number, and a text file does not', () => {
  expect(parserFor({ kind: 'int' })(' 42 ')).toBe(42);
  expect(fieldParserFor({ kind: 'int' })(' 42')).toBeNull();
});

test('the name of a type reads back, and a wrong one is refused', () => {
  const name = 'struct<a b:array<map<varchar(3),decimal(6,2)>>,c:uniontype<int,char(1)>>';
  expect(typeName(parseType(name))).toBe(name);
  for (const wrong of ['', 'integer!', 'array<int', 'map<int>', 'decimal(39,0)', 'char(0)', 'int,int']) {
    expect(() => parseType(wrong), wrong).toThrow(/^FAILED: (Semantic|IllegalArgument)Exception/);
  }
});
