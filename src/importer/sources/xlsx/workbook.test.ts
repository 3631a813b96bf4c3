import { expect, test } from 'vitest';
import { imported, workbook } from '../../testing/imported.ts';

async function column(cells, options?) {
  const data = workbook({ Sheet: [['id', 'v'], ...cells.map((cell, at) => [at, cell])] }, options);
  const { columns, rows } = await imported(data);
  return [columns[1]!.slice(2), ...rows.map((row) => row[1])];
}

const formatted = (format: string, ...numbers: number[]) => numbers.map((number) => [number, format]);

test.each([
  [formatted('m/d/yy', 45_292, 59, 61), ['date', '2024-01-01', '1900-02-28', '1900-03-01']],
  [formatted('d mmm yyyy h:mm', 45_292 + 19 / 48), ['timestamp', '2024-01-01 09:30:00']],
  [formatted('h:mm', 45_292.5), ['timestamp', '2024-01-01 12:00:00']],
  [formatted('h:mm AM/PM', 0, 0.375, 1), ['string', '00:00:00', '09:00:00', '24:00:00']],
  [
    formatted('[h]:mm', 1.5625, 2, 62.5, -0.25),
    ['string', '37:30:00', '48:00:00', '1500:00:00', '-06:00:00'],
  ],
  [formatted('[mm]:ss.0', 90.5 / 86_400), ['string', '00:01:30.500']],
  [formatted('[Red]0.0 "days"', 1.5), ['decimal(10,1)', '1.5']],
  [formatted('00000', 501, 90_210), ['string', '00501', '90210']],
  [[0.1 + 0.2], ['decimal(10,1)', '0.3']],
  [[Math.PI], ['double', '3.141592653589793']],
  [
    ['3.10', '3.1'],
    ['string', '3.10', '3.1'],
  ],
  [
    ['a_x000D_b', '_x005F_x000D_'],
    ['string', 'a\rb', '_x000D_'],
  ],
])('%j', async (cells, expected) => expect(await column(cells)).toEqual(expected));

test('text among numbers is a question', async () => {
  const data = workbook({
    Sheet: [
      ['id', 'v'],
      [1, 1.234],
      [2, '−2'],
    ],
  });
  await expect(imported(data)).rejects.toThrow(/"−2" \(row 3\) is stored as text.*convertText: "mixed"/);
  expect((await imported(data, { convertText: 'mixed' })).rows[1]).toEqual(['2', '-2.000']);
  expect((await imported(data, { convertText: 'none' })).rows[1]).toEqual(['2', '−2']);
});

test('the 1904 date system moves dates, but not times', async () => {
  const options = { date1904: true };
  expect(await column(formatted('yyyy-mm-dd', 0, 43_830), options)).toEqual([
    'date',
    '1904-01-01',
    '2024-01-01',
  ]);
  expect(await column(formatted('h:mm', 0.375), options)).toEqual(['string', '09:00:00']);
});

test('merged cells give their value to all that they cover, except in a title', async () => {
  const rows = [['Sales'], ['region', 'q1', 'q2'], ['North', 1, 2], [null, 3], ['South', 5, 6]];
  expect((await imported(workbook({ rows }, { merged: ['A1:C1', 'A3:A4', 'B4:C4'] }))).rows).toEqual([
    ['North', '1', '2'],
    ['North', '3', '3'],
    ['South', '5', '6'],
  ]);
});

test('a header of two rows can be joined', async () => {
  const rows = [
    ['shop', 'Q1'],
    [null, 'min', 'max'],
    ['x', 1, 2],
  ];
  const data = workbook({ rows }, { merged: ['A1:A2', 'B1:C1'] });
  await expect(imported(data)).rejects.toThrow('secondRow: "join"');
  expect((await imported(data, { secondRow: 'join' })).columns).toEqual([
    'shop string',
    'q1_min int',
    'q1_max int',
  ]);
});

test('the sheet is asked for alone, so that no answer for one sheet is given for another', async () => {
  const data = workbook({
    Sales: [
      ['item', 'n'],
      ['x', 1],
      ['y', 2],
      ['Total', 3],
    ],
    Staff: [['Report'], [], ['name', 'age'], ['Ann', 30]],
  });
  await expect(imported(data)).rejects.toThrow(/part: "Sales".*part: "Staff" \(Staff\)\.$/);
  await expect(imported(data, { part: 'Sales' })).rejects.toThrow('skipFooter: 1');
  expect((await imported(data, { part: 'Staff' })).rows).toEqual([['Ann', '30']]);
});

test('a cover sheet needs no question', async () => {
  const data = workbook({
    Cover: [['Read me'], ['By Ann']],
    Data: [
      ['a', 'b'],
      [1, 2],
    ],
  });
  expect(await imported(data)).toMatchObject({ rows: [['1', '2']], notes: ['other-sheets'] });
});

test('a workbook that is cut short is refused', () =>
  expect(imported(workbook({ a: [[1]] }).slice(0, 300))).rejects.toThrow('not a sound .xlsx workbook'));
