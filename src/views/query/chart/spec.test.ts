import { expect, it } from 'vitest';
import { connect, numbers } from '../../../connection/results/testing/connect.ts';
import { guessChart, isCutShort } from './spec.ts';

const { query } = await connect();

it.each([
  [`concat('c', n) country, 100 - n revenue, n % 3 invoices`, { kind: 'bar', x: 0, y: 1 }],
  [`n driver_id, concat('d', n) name, n * 2 miles`, { kind: 'bar', x: 1, y: 2 }],
  [`'a' word`, { kind: 'bar', x: 0, y: undefined }],
  [`n * 2 sold, date_add('2024-01-01', n) d`, { kind: 'line', x: 1, y: 0 }],
  [
    `concat('2024-0', 1 + n % 9) m, concat('c', n % 2) country, n sold`,
    { kind: 'line', x: 0, y: 2, series: 1 },
  ],
  ['n hours, n * n miles', { kind: 'scatter', x: 0, y: 1 }],
  ['n / 7 price', { kind: 'histogram', x: 0 }],
])('guesses a chart for %s', async (columns, chart) => {
  expect(guessChart(await query(`select ${columns} from ${numbers(100)}`))).toMatchObject(chart);
});

it('has no scatter of text', async () => {
  expect(guessChart(await query(`select 'a', 1`), 'scatter')).toBeUndefined();
});

it.each([
  ['SELECT * FROM t LIMIT 100', 100, true],
  ['SELECT * FROM t LIMIT 100', 34, false],
  ['select * from t order by n desc limit 10', 10, false],
  ['select * from t', 100, false],
])('%j with %i rows is cut short: %j', (statement, rowCount, expected) => {
  expect(isCutShort(statement, rowCount)).toBe(expected);
});
