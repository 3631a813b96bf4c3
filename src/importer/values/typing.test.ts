import { expect, test } from 'vitest';
import type { ImportTableRequest } from '../importer.ts';
import { imported } from '../testing/imported.ts';

async function column(
  values: readonly string[],
  options: Partial<ImportTableRequest> = {},
): Promise<unknown[]> {
  const csv = `n;v\n${values.map((value, at) => `${at};${value}\n`).join('')}`;
  const { columns, rows } = await imported(csv, options);
  return [columns[1]!.slice(2), ...rows.map((row) => row[1])];
}

test.each([
  [
    ['1', '', '-2147483648'],
    ['int', '1', null, '-2147483648'],
  ],
  [
    ['12.0', '1.5e3'],
    ['int', '12', '1500'],
  ],
  [
    ['2147483648', '9007199254740993'],
    ['bigint', '2147483648', '9007199254740993'],
  ],
  [['9223372036854775808'], ['decimal(19,0)', '9223372036854775808']],
  [['1'.repeat(40)], ['string', '1'.repeat(40)]],
  [
    ['0.30000000000000004', '1e-300'],
    ['double', '0.30000000000000004', '1.0E-300'],
  ],
  [['0.12345678901234567891'], ['decimal(21,20)', '0.12345678901234567891']],
  [
    ['NaN', '1.5'],
    ['double', 'NaN', '1.5'],
  ],
  [
    ['12', '007'],
    ['string', '12', '007'],
  ],
  [['+4930123456'], ['string', '+4930123456']],
  [
    ['1 234,5', '−2'],
    ['decimal(10,1)', '1234.5', '-2.0'],
  ],
  [
    ['1.234', '1.234.567'],
    ['int', '1234', '1234567'],
  ],
  [
    ['1', 'NULL'],
    ['int', '1', null],
  ],
  [
    ['1', 'n/a'],
    ['string', '1', 'n/a'],
  ],
  [
    ['TRUE', 'false'],
    ['boolean', 'true', 'false'],
  ],
  [
    ['01/02/2024', '31/01/2024'],
    ['date', '2024-02-01', '2024-01-31'],
  ],
  [
    ['1/2/2024 1:05 PM', '1/31/2024'],
    ['timestamp', '2024-01-02 13:05:00', '2024-01-31 00:00:00'],
  ],
  [
    ['31 Jan 2024', 'March 2nd, 2024', '2024/4/5'],
    ['date', '2024-01-31', '2024-03-02', '2024-04-05'],
  ],
  [['2024-01-01T00:30:00.123456789+01:00'], ['timestamp', '2023-12-31 23:30:00.123456789']],
  [
    ['2023-02-28', '2023-02-29'],
    ['string', '2023-02-28', '2023-02-29'],
  ],
  [
    ['13/01/2024', '01/13/2024'],
    ['string', '13/01/2024', '01/13/2024'],
  ],
  [
    ['1.234,5 €', '-2 €'],
    ['decimal(10,1)', '1234.5', '-2.0'],
  ],
  [
    ['$1,200', '$-'],
    ['int', '1200', '0'],
  ],
  [
    ['$5', '€5'],
    ['string', '$5', '€5'],
  ],
  [['12%'], ['string', '12%']],
  [['2024/01/15 3:04:05 PM GMT+1'], ['timestamp', '2024-01-15 14:04:05']],
])('%j', async (values, expected) => expect(await column(values)).toEqual(expected));

test('the last of many rows still decides the type', async () => {
  const values = [...Array.from({ length: 70_000 }, (_, at) => String(at)), 'x'];
  expect(await column(values)).toEqual(['string', ...values]);
});

test('a column that reads two ways is asked about', async () => {
  await expect(column(['01/01/2024', '01/02/2024'])).rejects.toThrow(
    /"01\/02\/2024" \(line 3\).*dateOrder: "dmy".*dateOrder: "mdy"/,
  );
  expect(await column(['01/02/2024'], { dateOrder: 'mdy' })).toEqual(['date', '2024-01-02']);
  await expect(column(['1.234'])).rejects.toThrow(/"1.234" \(line 2\).*decimalMark/);
  expect(await column(['1.234'], { decimalMark: ',' })).toEqual(['int', '1234']);
});

test('the century of a year of two digits is asked for', async () => {
  const dates = ['3/15/65', '12/30/05'];
  await expect(column(dates)).rejects.toThrow(/"3\/15\/65" \(line 2\).*firstYear: \d+ \(1965 to 2005\)/);
  expect(await column(dates, { firstYear: 1930 })).toEqual(['date', '1965-03-15', '2005-12-30']);
  expect(await column(dates, { firstYear: 2000 })).toEqual(['date', '2065-03-15', '2005-12-30']);
  expect(await column(dates, { columns: [{}, { type: 'string' }] })).toEqual(['string', ...dates]);
  await expect(imported('a,b\n1-Mar-65,1-Mar-15\n')).rejects.toThrow('(1965 to 2015)');
});

test('another column settles it', async () => {
  const { rows } = await imported('a;b;c;d\n1.234;2,5;01.02.2024;13.02.2024\n');
  expect(rows).toEqual([['1234', '2.5', '2024-02-01', '2024-02-13']]);
});

test('a chosen type takes what it holds exactly, and refuses the rest', async () => {
  const as = (type: string) => ({ columns: [undefined, { type }] });
  expect(await column(['007', 'n/a'], as('int'))).toEqual(['int', '7', null]);
  expect(await column(['12,5 %'], as('double'))).toEqual(['double', '12.5']);
  expect(await column(['1,50'], as('string'))).toEqual(['string', '1,50']);
  await expect(column(['1', '2.5'], as('int'))).rejects.toThrow(
    '"2.5" (line 3) does not fit v, which is INT',
  );
  await expect(column(['abcd'], as('varchar(3)'))).rejects.toThrow('does not fit');
  await expect(column(['2024-01-02 03:04'], as('date'))).rejects.toThrow('does not fit');
});
