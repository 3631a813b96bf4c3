import { expect, test } from 'vitest';
import { imported } from '../../../importer/testing/imported.ts';
import { parseTimestamp } from '../../types/parse-time.ts';
import { unzigzag } from '../binary/byte-reader.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { orcFormat } from './format.ts';
import { FOOTER, POSTSCRIPT, STATISTICS } from './messages.ts';
import { Message } from './protobuf.ts';

const write = (columns, rows) => writeRows(orcFormat, layoutOf(columns, { 'orc.compress': 'NONE' }), rows);
const read = (columns, file, properties) => readRows(orcFormat, layoutOf(columns, properties), file);

test('finds columns by name, in any case, and gives NULL for the others', async () => {
  const file = await write('Id:int,label:string', [[1, 'a']]);
  expect(await read('label:string,added:date,id:bigint', file)).toEqual([['a', null, 1]]);
  expect(await read('x:int,y:string', file, { 'orc.force.positional.evolution': 'true' })).toEqual([
    [1, 'a'],
  ]);
});

test('finds the columns of an old file by position', async () => {
  const file = await write('_col0:int,_col1:string', [[1, 'a']]);
  expect(await read('id:int,label:string,added:int', file)).toEqual([[1, 'a', null]]);
});

test('takes the rows out of the events of a transactional file', async () => {
  const event = 'operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,currentTransaction:bigint';
  const file = await write(`${event},row:struct<id:int>`, [
    [0, 1, 0, 0, 1, [7]],
    [2, 1, 0, 1, 2, null],
    [0, 1, 0, 2, 1, [8]],
  ]);
  expect(await read('id:int', file)).toEqual([[7], [8]]);
  expect((await orcFormat.openAsStated(sourceOf(file))).columns).toEqual(layoutOf('id:int').columns);
});

test('keeps times in the last second of 1969, in any zone', async () => {
  const rows = ['1969-12-31 23:59:59.5', '1970-01-01 13:59:59.5', '1970-01-01 00:00:00.5'].map((text) => [
    parseTimestamp(text),
  ]);
  expect(await read('at:timestamp', await write('at:timestamp', rows))).toEqual(rows);
});

test("the footer's statistics cover all stripes", async () => {
  const rows = Array.from({ length: 140_000 }, (_, id) => [
    id - 5,
    id === 0 ? null : id % 2 ? '🐝' : '\uffee',
  ]);
  const file = await write('n:int,text:string', rows);
  const end = file.length - 1 - file.at(-1);
  const length = new Message(file.subarray(end, -1)).number(POSTSCRIPT.footerLength);
  const footer = new Message(file.subarray(end - length, end));
  const [, numbers, texts] = footer.messages(FOOTER.statistics);
  const [integer] = numbers.messages(STATISTICS.integer);
  const [string] = texts.messages(STATISTICS.string);

  expect(footer.messages(FOOTER.stripes)).toHaveLength(2);
  expect([1, 2, 3].map((field) => unzigzag(integer.number(field)))).toEqual([-5, 139_994, 70_000 * 139_989]);
  expect([...string.texts(1), ...string.texts(2)]).toEqual(['\uffee', '🐝']);
  expect([texts.number(STATISTICS.numberOfValues), texts.number(STATISTICS.hasNull)]).toEqual([139_999, 1]);
});

/** Changes the first place at which an uncompressed file has these bytes. */
function patched(file, from, to) {
  const bytes = Buffer.from(file);
  bytes.set(to, bytes.indexOf(Buffer.from(from)));
  return new Uint8Array(bytes);
}

test("an instant counts in UTC, and a timestamp in its writer's zone", async () => {
  const july = parseTimestamp('2024-07-01 12:00:00');
  const inBerlin = patched(await write('t:timestamp', [[july]]), 'UTC', Buffer.from('CET'));
  // In the footer, the column's type is a message of one field, its kind.
  const instant = patched(inBerlin, [0x22, 2, 8, 9], [0x22, 2, 8, 18]);
  expect(await read('t:timestamp', inBerlin)).toEqual([[parseTimestamp('2024-07-01 13:00:00')]]);
  expect(await read('t:timestamp', instant)).toEqual([[july]]);
});

test('a type or a version from the future is not called damage', async () => {
  const file = await write('t:timestamp', []);
  await expect(read('t:int', patched(file, [0x22, 2, 8, 9], [0x22, 2, 8, 40]))).rejects.toThrow(
    'type number 40',
  );
  await expect(read('t:int', patched(file, [0x20, 0, 0x20, 12], [0x20, 19]))).rejects.toThrow(
    'version 19.12',
  );
});

test('Upload Table keeps as JSON what no type of a table holds', async () => {
  const empty = { name: 'e', type: { kind: 'struct', fields: [] } };
  expect(await imported(await write([empty], [[[]], [null]]))).toMatchObject({
    columns: ['e string'],
    rows: [['{}'], [null]],
  });
});
