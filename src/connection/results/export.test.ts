import { availableParallelism } from 'node:os';
import { strFromU8, unzipSync } from 'fflate';
import { parquetReadObjects } from 'hyparquet';
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/node';
import { describe, expect, it } from 'vitest';
import type { ExportFormat } from '../../exporter/formats.ts';
import { MAIN_SESSION } from '../queries.ts';
import { connect, numbers } from './testing/connect.ts';

const TEXTS = ['蜂蜜 мёд 🐝', 'a,"b"\r\nc', ' <&> ', '007', 'NULL'];
const NUMBERS = `select 9223372036854775807 as big, -12345678901234567890.0123456789BD as wide, 1.50 as price,
  cast('NaN' as double) as nan, date '2024-02-29' as day, timestamp '2024-02-29 01:02:03.123456789' as at`;
const textQuery = (texts: (string | null)[]) =>
  `select posexplode(array(${texts.map((text) => JSON.stringify(text)).join()})) as (n, text)`;

async function exported(statement: string, format: ExportFormat, batchSize = 2) {
  const { query, results } = await connect({ batchSize });
  return results.export({ result: (await query(statement)).id }, format);
}
const asText = async (statement: string, format: ExportFormat) =>
  (await exported(statement, format)).data.text();
const asCsv = async (statement: string, format: ExportFormat) =>
  Papa.parse<string[]>(await asText(statement, format), { delimiter: ',', skipEmptyLines: true }).data;
const asParquet = async (statement: string) =>
  parquetReadObjects({ file: await (await exported(statement, 'parquet')).data.arrayBuffer(), utf8: false });
const asSheets = async (statement: string) =>
  readWorkbook(Buffer.from(await (await exported(statement, 'xlsx')).data.arrayBuffer()), { trim: false });
const unzipped = async (data: Blob) =>
  new Map(
    Object.entries(unzipSync(new Uint8Array(await data.arrayBuffer()))).map(([path, bytes]) => [
      path,
      strFromU8(bytes),
    ]),
  );

describe('CSV', () => {
  it('keeps numbers and text exact', async () => {
    expect((await asCsv(NUMBERS, 'csv'))[1]!.join()).toBe(
      '9223372036854775807,-12345678901234567890.0123456789,1.5,NaN,2024-02-29,2024-02-29 01:02:03.123456789',
    );
    expect((await asCsv(textQuery(TEXTS), 'csv')).map((row) => row[1])).toEqual(['text', ...TEXTS]);
  });

  it('tells NULL from empty text', async () => {
    expect(await asText(textQuery(['', null]), 'plain-csv')).toBe('n,text\n0,""\n1,\n');
  });

  it('disarms formulas for a spreadsheet, and says so', async () => {
    const statement = "select '=1+1' as `=a`, '@x' b, ' +1' c, '-5' d, -5 e";
    expect(await asCsv(statement, 'csv')).toEqual([
      ["'=a", 'b', 'c', 'd', 'e'],
      ["'=1+1", "'@x", "' +1", '-5', '-5'],
    ]);
    expect((await exported(statement, 'csv')).notes).toEqual([expect.stringContaining('apostrophe')]);
    expect((await asCsv(statement, 'plain-csv'))[1]).toEqual(['=1+1', '@x', ' +1', '-5', '-5']);
  });
});

describe('JSON', () => {
  it('writes every digit', async () => {
    const text = await asText(NUMBERS, 'json');
    expect(text).toContain('"big":9223372036854775807,"wide":-12345678901234567890.0123456789,');
    expect(JSON.parse(text)).toMatchObject([{ nan: 'NaN', day: '2024-02-29' }]);
  });

  it('is one array, of any number of rows', async () => {
    const texts = [...TEXTS, '', null];
    expect(JSON.parse(await asText(textQuery(texts), 'json'))).toEqual(texts.map((text, n) => ({ n, text })));
    expect(JSON.parse(await asText('select 1 where false', 'json'))).toEqual([]);
  });

  it('loses no nested value, byte or column of the same name', async () => {
    const text = await asText(`select map(1, array(unhex('ff00'), null)) a, cast(null as date) a`, 'json');
    expect(JSON.parse(text)).toEqual([{ a: { 1: ['/wA=', null] }, a_2: null }]);
  });
});

describe('Parquet', () => {
  it('is read by another reader', async () => {
    const texts = [...TEXTS, '', null];
    expect(await asParquet(`select * from (${textQuery(texts)}) t`)).toEqual(
      texts.map((text, n) => ({ n, text })),
    );
    expect(await asParquet(NUMBERS)).toMatchObject([{ big: 9223372036854775807n, price: 1.5 }]);
  });

  it('has text for the types that it lacks', async () => {
    expect(await asParquet(`select null a, array(interval '1-2' year to month) b`)).toEqual([
      { a: null, b: ['1-2'] },
    ]);
  });

  it('can be the file of a table, with every digit', async () => {
    const { query, results, files } = await connect();
    const original = await query(NUMBERS);
    const { data } = await results.export({ result: original.id }, 'parquet');
    await files.upload([{ path: '/out/a.parquet', data }], 'refuse');
    await query(
      `create external table t (wide decimal(30,10), at timestamp) stored as parquet location '/out'`,
    );
    expect((await query('select * from t')).firstRows).toEqual([
      [original.firstRows[0]![1], original.firstRows[0]![5]],
    ]);
  });
});

describe('xlsx', () => {
  it('has numbers and dates where Excel can hold them, and text where it cannot', async () => {
    const [sheet] = await asSheets(NUMBERS);
    expect(sheet!.data[1]).toEqual([
      '9223372036854775807',
      '-12345678901234567890.0123456789',
      1.5,
      'NaN',
      new Date('2024-02-29'),
      '2024-02-29 01:02:03.123456789',
    ]);
    const [edges] = await asSheets(
      `select 999999999999999, 1000000000000001, cast(2.5 as decimal(38,18)), date '1900-02-28', true`,
    );
    expect(edges!.data[1]).toEqual([999999999999999, '1000000000000001', 2.5, '1900-02-28', true]);
  });

  it('keeps text as text', async () => {
    const texts = [...TEXTS, '=1+1', null];
    const [sheet] = await asSheets(textQuery(texts));
    expect(sheet!.data).toEqual([['n', 'text'], ...texts.map((text, n) => [n, text])]);
  });

  it('tells NULL from empty text, and escapes what XML cannot hold', async () => {
    const { data } = await exported(`select null, '', '\\001_x0041_'`, 'xlsx');
    const xml = (await unzipped(data)).get('xl/worksheets/sheet1.xml');
    expect(xml).toContain('<c r="A2"/><c r="B2" t="inlineStr"><is><t></t></is></c>');
    expect(xml).toContain('<t>_x0001__x005F_x0041_</t>');
  });

  it('goes on to another sheet', async () => {
    const { data, notes } = await exported(`select n from ${numbers(1_048_577)}`, 'xlsx', 65_536);
    const parts = await unzipped(data);
    expect(parts.get('xl/worksheets/sheet1.xml')!.slice(-80)).toMatch(/"A1048576".*>1048574</);
    expect(parts.get('xl/worksheets/sheet2.xml')!.match(/<[tv]>\w+/g)).toEqual([
      '<t>n',
      '<v>1048575',
      '<v>1048576',
    ]);
    expect(notes).toEqual([expect.stringContaining('2 sheets')]);
  });

  it('refuses a cell that is too long', async () => {
    const statement = `select repeat('é', 32766 + n) as long from ${numbers(3)}`;
    await expect(exported(statement, 'xlsx')).rejects.toThrow('Row 3 of long has 32768 characters');
  });
});

describe('a result that is larger than the memory budget', () => {
  const rerun = {
    session: MAIN_SESSION,
    statement: `select n, repeat('x', 300 + n % 2) from ${numbers(20_000)}`,
    database: 'default',
  };

  it('is scrolled, copied and exported from the disk, but not sorted', async () => {
    const { queries, results } = await connect({ memoryBudget: 500_000, batchSize: 1000 });
    const { id } = (await queries.execute(MAIN_SESSION, rerun.statement)).result;
    expect((await queries.fetchRows(id, 15_999, 16_001)).map(([n]) => n)).toEqual(['15999', '16000']);
    const range = { rowStart: 999, rowEnd: 1001, columnStart: 0, columnEnd: 1 };
    expect(await results.copy(id, range, 'cells')).toMatch(/999\s+1000/);
    const { data } = await results.export({ result: id }, 'json');
    expect(JSON.parse(await data.text()).map(({ n }) => n)).toEqual([...Array(20_000).keys()]);
    const sort = [{ column: 0, descending: true }];
    await expect(results.arrange(id, { filters: [], search: '', sort })).rejects.toThrow('kept on the disk');
  });

  it('is exported by running its query again, in the same database only', async () => {
    const { query, results } = await connect({ memoryBudget: 500_000, batchSize: 1000 });
    const { data, rowCount } = await results.export(rerun, 'json');
    expect([rowCount, JSON.parse(await data.text()).at(-1).n]).toEqual([20_000, 19_999]);
    await query('create database other');
    await query('use other');
    await expect(results.export(rerun, 'json')).rejects.toThrow('database in use is now other');
  });

  it.each(['csv', 'xlsx'] as const)('can be stopped on its way to %s', async (format) => {
    let time = 0;
    const { results } = await connect({ batchSize: 1000, clock: () => (time += 20) });
    const stopper = new AbortController();
    const seen: number[] = [];
    const onProgress = ({ done }: { done: number }) => seen.push(done) === 3 && stopper.abort();
    await expect(results.export(rerun, format, { signal: stopper.signal, onProgress })).rejects.toThrow(
      'Stopped',
    );
    expect(seen).toHaveLength(3);
    expect(seen[2]).toBeGreaterThan(0);
    expect(seen[2]).toBeLessThan(20_000);
  });

  it('still writes a workbook after more have been stopped than can be zipped at once', async () => {
    let time = 0;
    const { results } = await connect({ batchSize: 1000, clock: () => (time += 20) });
    for (let stopped = 0; stopped <= availableParallelism(); stopped++) {
      const stopper = new AbortController();
      const onProgress = ({ done }: { done: number }) => done > 0 && stopper.abort();
      await expect(results.export(rerun, 'xlsx', { signal: stopper.signal, onProgress })).rejects.toThrow(
        'Stopped',
      );
    }
    expect((await results.export(rerun, 'xlsx')).rowCount).toBe(20_000);
  });
});

it('exports an instant as the grid shows it, and to Parquet as the instant', async () => {
  const { query, queries, results } = await connect();
  await queries.execute(MAIN_SESSION, 'set time zone Asia/Tokyo');
  const result = (await query("select timestamplocaltz '2024-01-01 00:00:00 UTC' as at")).id;
  const dataOf = async (format: ExportFormat) => (await results.export({ result }, format)).data;
  const shown = '2024-01-01 09:00:00.0 Asia/Tokyo';

  expect(await (await dataOf('csv')).text()).toContain(shown);
  expect(JSON.parse(await (await dataOf('json')).text())).toEqual([{ at: shown }]);
  expect((await unzipped(await dataOf('xlsx'))).get('xl/worksheets/sheet1.xml')).toContain(shown);
  expect(await parquetReadObjects({ file: await (await dataOf('parquet')).arrayBuffer() })).toEqual([
    { at: new Date('2024-01-01T00:00Z') },
  ]);
});
