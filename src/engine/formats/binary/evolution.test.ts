import { expect, test } from 'vitest';
import { parseDate, parseTimestamp } from '../../types/parse-time.ts';
import { parseType } from '../../types/parse-type.ts';
import { DATE, TIMESTAMP } from '../../types/type.ts';
import { converterFor } from './evolution.ts';
import { restorerFor } from './writer-clock.ts';

test.each([
  ['int', 'tinyint', 127, 127],
  ['int', 'tinyint', 128, null],
  ['double', 'int', 1e10, null],
  ['decimal(5,2)', 'tinyint', 12_799, 127],
  ['decimal(5,2)', 'decimal(3,1)', 1255, 126],
  ['string', 'varchar(2)', 'hive', 'hi'],
  ['int', 'string', 7, '7'],
  ['array<int>', 'array<string>', [1, null], ['1', null]],
  ['struct<a:int>', 'struct<b:int,c:int>', [1], [1, null]],
  ['array<struct<k:int,v:int>>', 'map<string,int>', [[1, 2]], new Map([['1', 2]])],
])('a stored %s is read as %s', (from, to, stored, expected) => {
  expect(converterFor(parseType(from), parseType(to), 'position')(stored)).toEqual(expected);
});

test('a list is not read as a number', () => {
  expect(() => converterFor(parseType('array<int>'), parseType('int'), 'name')).toThrow('array<int>');
});

test("timestamps go back to the writer's wall clock", () => {
  const restore = restorerFor(TIMESTAMP, { zone: 'America/New_York', julian: false });
  expect(restore(parseTimestamp('2024-03-10 06:59:59.5'))).toBe(parseTimestamp('2024-03-10 01:59:59.5'));
  expect(restore(parseTimestamp('2024-03-10 07:00:00'))).toBe(parseTimestamp('2024-03-10 03:00:00'));
});

test('Julian days keep their names', () => {
  const restore = restorerFor(DATE, { zone: undefined, julian: true });
  const reform = parseDate('1582-10-15');
  expect([restore(reform - 1), restore(reform)]).toEqual([parseDate('1582-10-04'), reform]);
});
