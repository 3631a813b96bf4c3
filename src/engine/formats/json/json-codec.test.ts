import fc from 'fast-check';
import { strFromU8, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { printTimestamp } from '../../types/print-time.ts';
import { arbitraryTable } from '../testing/arbitrary-tables.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { textFormat } from '../text/text-format.ts';
import { jsonCodec, openxJsonCodec } from './json-codec.ts';

const [hive, openx] = [textFormat(jsonCodec), textFormat(openxJsonCodec)];
const read = (columns, text, format = hive, properties = {}) =>
  readRows(format, layoutOf(columns, properties), strToU8(text));

test('values of every type but BINARY survive being written and read', async () => {
  const table = arbitraryTable().filter(({ columns }) => !JSON.stringify(columns).includes('binary'));
  await fc.assert(
    fc.asyncProperty(table, async ({ columns, rows }) => {
      const layout = layoutOf(columns);
      expect(await readRows(hive, layout, await writeRows(hive, layout, rows))).toEqual(rows);
    }),
    { seed: 8, numRuns: 60 },
  );
});

test('writes one object on each line', async () => {
  const bytes = await writeRows(hive, layoutOf('a:string,m:map<int,date>'), [
    ['x"\n', new Map([[1, 0]])],
    [null, null],
  ]);
  expect(strFromU8(bytes)).toBe('{"a":"x\\"\\n","m":{"1":"1970-01-01"}}\n{"a":null,"m":null}\n');
});

test('keys match in any case; unknown ones are skipped, and missing ones are NULL', async () => {
  const text = '{"ID":1,"x":[{}],"s":{"B":2},"__proto__":"p"}\n{"_col0":"2"},';
  expect(await read('id:int,s:struct<a:int,b:int>,__proto__:string,constructor:string', text)).toEqual([
    [1, [null, 2], 'p', null],
    [2, null, null, null],
  ]);
});

test('numbers keep their digits', async () => {
  const text = '{"a":9007199254740993,"b":0.12345678901234567890,"c":1.50,"d":{"e":[1.0,"2"]}}';
  expect(await read('a:bigint,b:decimal(38,20),c:string,d:string', text)).toEqual([
    [9007199254740993n, 12345678901234567890n, '1.50', '{"e":[1.0,"2"]}'],
  ]);
});

test('what cannot be read fails, naming the file and the line', async () => {
  await expect(read('a:int', '{"a":1}\n{"a":')).rejects.toThrow(/Cannot read \/data\/part-0.*\{"a":$/s);
  await expect(read('a:int', '[\n{"a":1}\n]')).rejects.toThrow('one JSON document');
  await expect(read('a:int', '{"a":"many"}')).rejects.toThrow(/many is not of type int.*column a/s);
});

test('openx maps keys to columns, and can pass over malformed lines', async () => {
  const properties = { 'mapping.ts': 'Timestamp', 'dots.in.keys': 'true', 'ignore.malformed.json': 'true' };
  const text = '{"timestamp":1,"a.b":2}\noops';
  expect(await read('ts:int,a_b:int', text, openx, properties)).toEqual([
    [1, 2],
    [null, null],
  ]);
  const reader = await openx.open(sourceOf(strToU8(text)), layoutOf('ts:int', properties));
  expect((await reader.read(0, [])).findings).toMatchObject([
    { kind: 'unreadable-line', examples: [{ row: 1, text: 'oops' }] },
  ]);
  await expect(read('ts:int', text, openx)).rejects.toThrow('Row is not a valid JSON Object');
});

test.each([
  ['2017-02-07T15:13:01.39256Z', '2017-02-07 15:13:01.39256'],
  ['2017-02-07T15:13:01', '2017-02-07 15:13:01'],
  ['2017-02-07T01:13:01.123456789+05:30', '2017-02-06 19:43:01.123456789'],
  ['2017-02-07T23:13:01-0800', '2017-02-08 07:13:01'],
  ['2017-2-7 15:13:01.14', '2017-02-07 15:13:01.14'],
  [1518033528, '2018-02-07 19:58:48'],
  [1518033528123, '2018-02-07 19:58:48.123'],
  ['1518033528.123', '2018-02-07 19:58:48.123'],
  [-0.5, '1969-12-31 23:59:59.5'],
  [0, '1970-01-01 00:00:00'],
])('openx reads the timestamp %j', async (json, expected) => {
  const [[moment]] = await read('at:timestamp', JSON.stringify({ at: json }), openx);
  expect(printTimestamp(moment)).toBe(expected);
});

test('openx reads a row or a struct from an array, and keys and text without quotes', async () => {
  const text = `["John", { street:"10 green street", city:'Paris', }]\n{name = Mary Ann; address: ["Elm", "Oslo", 3]}\n["Al"]`;
  expect(await read('name:string,address:struct<street:string,city:string>', text, openx)).toEqual([
    ['John', ['10 green street', 'Paris']],
    ['Mary Ann', ['Elm', 'Oslo']],
    ['Al', null],
  ]);
});

test('openx takes one value for an array, and infers the member of a union', async () => {
  const text = ['{"a":"x","u":"123"}', '{"a":["x","y"],"u":"asv"}', '{"a":"","u":1.5}', '{"u":[1]}'].join(
    '\n',
  );
  expect(await read('a:array<string>,u:uniontype<int,double,string,array<int>>', text, openx)).toEqual([
    [['x'], [0, 123]],
    [
      ['x', 'y'],
      [2, 'asv'],
    ],
    [null, [1, 1.5]],
    [null, [3, [1]]],
  ]);
});

test('openx puts all keys in lower case, unless told not to', async () => {
  const [columns, text] = ['time1:int,time2:int', '{"time":1,"Time":2,"time1":3}'];
  const properties = { 'case.insensitive': 'false', 'mapping.time1': 'time', 'mapping.time2': 'Time' };
  expect(await read(columns, text, openx, properties)).toEqual([[1, 2]]);
  await expect(read(columns, text, openx)).rejects.toThrow(/Duplicate key "time".*case\.insensitive/s);
  expect(await read('m:map<string,int>', '{"M":{"Key":1}}', openx)).toEqual([[new Map([['key', 1]])]]);
});
