import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { explain } from '../explain.ts';
import { MAIN_SESSION } from '../queries.ts';
import type { Arrangement, ChartSpec, FilterTest } from '../results.ts';
import { connect, numbers } from './testing/connect.ts';

const { query, queries, results } = await connect({ batchSize: 3 });
const large = await connect();

const JARS = await query(`select stack(5,
  1, 'Clover', 9.5, date '2024-03-01', array(1, 2),
  2, 'heather', 10.5, date '2024-01-15', array(3),
  3, null, null, null, null,
  4, 'МЁД (wild)', 2.5, date '2024-03-01', array(1),
  5, 'Clover', -1.5, date '2023-12-31', array(7)) as (id, honey, price, day, hives)`);

async function idsAfter(arrangement: Partial<Arrangement>) {
  const { firstRows } = await results.arrange(JARS.id, { search: '', filters: [], sort: [], ...arrangement });
  return firstRows.map(([id]) => id).join('');
}
const idsWhere = (column: number, test: FilterTest, value = '') =>
  idsAfter({ filters: [{ column, test, value }] });

describe('arrange', () => {
  it('sorts by type, with NULLs last and ties in order', async () => {
    expect(await idsAfter({ sort: [{ column: 2, descending: false }] })).toBe('54123');
    expect(await idsAfter({ sort: [{ column: 3, descending: true }] })).toBe('14253');
    expect(
      await idsAfter({
        sort: [
          { column: 1, descending: false },
          { column: 0, descending: true },
        ],
      }),
    ).toBe('51243');
    expect(await idsAfter({ sort: [{ column: 4, descending: false }] })).toBe('41253');
  });

  it('searches every cell as it is shown, in any letter case', async () => {
    const found = [];
    for (const search of ['CLOV', 'мёд (', '-03-', '10.5', '[1,', '.*'])
      found.push(await idsAfter({ search }));
    expect(found).toEqual(['15', '4', '14', '2', '1', '']);
  });

  it('filters by the value as typed, never by a rounded one', async () => {
    expect(await idsWhere(0, '>=', '2.5')).toBe('345');
    expect(await idsWhere(2, '=', '9.54')).toBe('');
    expect(await idsWhere(2, '=', ' 9.50')).toBe('1');
    expect(await idsWhere(3, '<', '2024-02-01')).toBe('25');
    expect(await idsWhere(1, '<>', 'Clover')).toBe('24');
    expect(await idsWhere(4, '=', '[1,2]')).toBe('1');
    expect(await idsWhere(1, 'is null')).toBe('3');
    await expect(idsWhere(2, '>', '1,5')).rejects.toThrow('Give a number');
    await expect(idsWhere(3, '>', '2024-02-30')).rejects.toThrow('Give a date');
  });

  it('applies filters, search and sort together, however many pieces the rows come in', async () => {
    const { id } = await large.query(`select n, concat('x', n % 1000) from ${numbers(100_000)}`);
    const { rowCount, firstRows } = await large.results.arrange(id, {
      search: 'x999',
      filters: [{ column: 0, test: '<', value: '90000' }],
      sort: [{ column: 0, descending: true }],
    });
    expect([rowCount, firstRows[0]]).toEqual([90, ['89999', 'x999']]);
  });

  it('gives way to a later call, and is released with its result', async () => {
    const { id } = await query('select 1');
    const ask = (search: string) => results.arrange(id, { search, filters: [], sort: [] });
    const [first, second] = await Promise.allSettled([ask('2'), ask('1')]);
    expect([first.status, second.status]).toEqual(['rejected', 'fulfilled']);
    const arranged = await ask('1');
    await queries.release(id);
    await expect(queries.fetchRows(arranged.id, 0, 1)).rejects.toThrow('no longer held');
  });
});

describe('profile', () => {
  it('counts NULLs and distinct values', async () => {
    const honey = await results.profile(JARS.id, 1);
    expect(honey).toMatchObject({ rows: 5, nulls: 1, distinct: 3, least: 'Clover', greatest: 'МЁД (wild)' });
    expect(honey.commonest.map(({ count }) => count)).toEqual([2, 1, 1]);
    expect(await results.profile(JARS.id, 2)).toMatchObject({ least: '-1.5', greatest: '10.5', mean: 5.25 });
    expect(await results.profile((await query('select null')).id, 0)).toMatchObject({
      nulls: 1,
      distinct: 0,
    });
  });

  it('puts every number in a few bins', async () => {
    const doubles = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: 1 });
    const property = fc.asyncProperty(doubles, async (values) => {
      const { id } = await query(
        `select explode(array(${values.map((value) => `double('${value}')`).join()}))`,
      );
      const bins = (await results.profile(id, 0)).histogram!;
      expect(bins.reduce((sum, { count }) => sum + count, 0)).toBe(values.length);
      expect(bins.length).toBeLessThan(35);
      expect(bins.every(({ start, end }) => start < end)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('chart', () => {
  const chartOf = async (statement: string, spec: Omit<ChartSpec, 'summary'>) =>
    large.results.chart((await large.query(statement)).id, { ...spec, summary: 'sum' });

  it('combines the rows of a bar, and says so', async () => {
    const { points, measure, caveats } = await results.chart(JARS.id, {
      kind: 'bar',
      x: 1,
      y: 2,
      summary: 'average',
    });
    expect(points.map(({ label, y }) => `${label} ${y}`)).toEqual([
      'Clover 4',
      'heather 10.5',
      'МЁД (wild) 2.5',
    ]);
    expect([measure, caveats]).toEqual([
      'average of price',
      ['1 row without a value for price is left out.'],
    ]);
  });

  it('draws the longest bars and at most eight series', async () => {
    const { points, series, caveats } = await chartOf(
      `select n % 100, n % 100, n % 9 from ${numbers(1000)}`,
      { kind: 'bar', x: 0, y: 1, series: 2 },
    );
    expect([new Set(points.map(({ label }) => label)).size, series.length, caveats.length]).toEqual([
      50, 8, 2,
    ]);
  });

  it('gives a colour to the series with the most of the measure, and leaves no row out', async () => {
    const { points, series } = await chartOf(
      `select 'all', if(n = 0, 5000, 1), if(n = 0, 'rare', n % 10) from ${numbers(1001)}`,
      { kind: 'bar', x: 0, y: 1, series: 2 },
    );
    expect([series[0], series.at(-1)]).toEqual(['rare', '4 others']);
    expect(points.reduce((sum, { y }) => sum + y, 0)).toBe(6000);
  });

  it.each([
    ['2023-12', '2024-02', '2024-11'],
    ['2023/9', '2023/10', '2024/1'],
    ['2023-Q4', '2024-Q1', '2024-Q3'],
    ['2023-9', '2023-30', '2024-2'],
    ['Dec 2023', 'Feb 2024', 'April 2024'],
    ['31/12/2023', '01/02/2024', '15/02/2024'],
    ['12/31/2023 8:26', '1/2/2024 9:00', '1/2/2024 10:00'],
    ['February', 'April', 'December'],
    ['Mon', 'Wed', 'Fri'],
    ['9', '10', '100'],
  ])('draws a line through %s, %s and %s in that order, whatever that of the rows', async (a, b, c) => {
    const { points, caveats } = await chartOf(`select explode(array('${b}', '${c}', '${a}'))`, {
      kind: 'line',
      x: 0,
    });
    expect([points.map(({ label }) => label), caveats]).toEqual([[a, b, c], []]);
  });

  it('spaces months that are numbers by the calendar', async () => {
    const { points, isLabelled } = await chartOf('select explode(array(202401, 202312, 202402))', {
      kind: 'line',
      x: 0,
    });
    expect([points[1].x - points[0].x, isLabelled]).toEqual([points[2].x - points[1].x, true]);
  });

  it('says so when a line has only the order of the rows to go by', async () => {
    const { caveats } = await chartOf("select explode(array('03/02/2024', '01/04/2024'))", {
      kind: 'line',
      x: 0,
    });
    expect(caveats).toEqual(['The values of col are drawn in the order of the rows.']);
  });

  it('makes a pie of the whole, and refuses a negative share', async () => {
    const { points } = await chartOf(`select n from ${numbers(20)}`, { kind: 'pie', x: 0, y: 0 });
    expect([points[0], points.at(-1)]).toMatchObject([{ y: 19 }, { label: '13 others', y: 78 }]);
    await expect(results.chart(JARS.id, { kind: 'pie', x: 0, y: 2, summary: 'sum' })).rejects.toThrow(
      'negative',
    );
  });

  it('keeps the peak of a line that it thins', async () => {
    const { points, caveats } = await chartOf(`select n, if(n = 777, 100, 0) from ${numbers(10_000)}`, {
      kind: 'line',
      x: 0,
      y: 1,
    });
    expect([points.length, Math.max(...points.map(({ high }) => high!))]).toEqual([500, 100]);
    expect(caveats[0]).toContain('10,000 values');
  });

  it('samples a scatter from all the rows', async () => {
    const { points, caveats } = await chartOf(`select n, n from ${numbers(100_000)}`, {
      kind: 'scatter',
      x: 0,
      y: 1,
    });
    expect(points.filter(({ x }) => x >= 50_000).length / points.length).toBeCloseTo(0.5, 1);
    expect(caveats).toEqual(['A random sample of 5,000 of 100,000 rows is drawn.']);
  });

  it('counts a decimal on an edge in the bin that starts there', async () => {
    const { points } = await chartOf('select explode(array(0.1, 0.3, 0.3, 0.2))', {
      kind: 'histogram',
      x: 0,
    });
    expect(points.at(-1)).toMatchObject({ label: '0.3 to under 0.4', y: 2 });
  });
});

it('copies a range that spans batches', async () => {
  const range = { rowStart: 2, rowEnd: 4, columnStart: 1, columnEnd: 3 };
  expect(await results.copy(JARS.id, range, 'tsv')).toBe('honey\tprice\n\t\nМЁД (wild)\t2.5');
  expect(JSON.parse(await results.copy(JARS.id, range, 'json'))[1]).toEqual({
    honey: 'МЁД (wild)',
    price: 2.5,
  });
  const { id } = await query(`select 'a|b\\n<i>' as my_text, null as n`);
  expect(await results.copy(id, { rowStart: 0, rowEnd: 1, columnStart: 0, columnEnd: 2 }, 'markdown')).toBe(
    '| my_text | n |\n| --- | --- |\n| a\\|b<br>\\<i> | *NULL* |',
  );
});

it('explains without running, as a graph or else as text', async () => {
  await query('create table t (a int)');
  for (const statement of [
    'insert into t values (1)',
    'explain analyze select assert_true(a < 0) from (select explode(array(1)) a) s',
  ])
    expect(await explain(queries, MAIN_SESSION, statement)).toMatchObject({
      graphs: [{ stages: [{ name: 'Map 1' }] }],
    });
  expect(await explain(queries, MAIN_SESSION, 'drop table t')).toEqual({
    text: expect.stringContaining('Drop'),
  });
  expect((await query('select * from t')).rowCount).toBe(0);
});
