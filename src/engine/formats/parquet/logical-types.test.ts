import { parquetMetadata } from 'hyparquet';
import { ByteWriter as LibraryWriter, parquetWriteBuffer } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { expect, test } from 'vitest';
import { imported } from '../../../importer/testing/imported.ts';
import { encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { parquetFormat } from './format.ts';
import { decodeBitPacked, decodeHybrid } from './hybrid.ts';

const hex = (digits) => new Uint8Array(Buffer.from(digits.replaceAll(' ', ''), 'hex'));
const read = (columns, file) => readRows(parquetFormat, layoutOf(columns), file);

/** The same pages under other metadata. */
function relabelled(file, change) {
  const metadata = parquetMetadata(file.slice().buffer);
  for (const group of metadata.row_groups)
    for (const column of group.columns) delete column.meta_data.statistics;
  change(metadata);
  const footer = new LibraryWriter();
  writeMetadata(footer, metadata);
  return joinBytes([file.subarray(0, -8 - metadata.metadata_length), footer.getBytes(), encodeUtf8('PAR1')]);
}

/** A file of one stored value in the column `c`. */
function fileOf({ type, type_length, ...annotation }, value) {
  const schema = [
    { name: 'root', num_children: 1 },
    { name: 'c', repetition_type: 'OPTIONAL', type, type_length },
  ];
  const file = new Uint8Array(
    parquetWriteBuffer({ schema, columnData: [{ name: 'c', data: [value, null] }] }),
  );
  return relabelled(file, (metadata) => Object.assign(metadata.schema[1], annotation));
}

const fixed = (type_length, annotation) => ({ type: 'FIXED_LEN_BYTE_ARRAY', type_length, ...annotation });
const UINT_32 = { type: 'INT32', converted_type: 'UINT_32' };
const TIME = { type: 'INT64', logical_type: { type: 'TIME', unit: 'NANOS', isAdjustedToUTC: false } };
const UUID = fixed(16, { logical_type: { type: 'UUID' } });

test.each([
  [UINT_32, -1, 'bigint', '4294967295'],
  [
    { type: 'INT64', logical_type: { type: 'INTEGER', bitWidth: 64, isSigned: false } },
    -1n,
    'decimal(20,0)',
    '18446744073709551615',
  ],
  [{ type: 'INT32', converted_type: 'TIME_MILLIS' }, 86_400_000, 'string', '24:00:00'],
  [TIME, 34_200_000_000_001n, 'string', '09:30:00.000000001'],
  [UUID, hex('80000000 0000 0000 0000 000000003039'), 'string', '80000000-0000-0000-0000-000000003039'],
  [fixed(2, { logical_type: { type: 'FLOAT16' } }), hex('00c1'), 'float', '-2.5'],
  [fixed(12, { converted_type: 'INTERVAL' }), hex('0e000000 03000000 f4010000'), 'string', 'P14M3DT0.5S'],
  [fixed(2, { converted_type: 'DECIMAL', precision: 50, scale: 2 }), hex('fffb'), 'string', '-0.05'],
])('Upload Table reads %j exactly', async (element, stored, type, text) => {
  expect(await imported(fileOf(element, stored))).toMatchObject({
    columns: [`c ${type}`],
    rows: [[text], [null]],
  });
});

test('a declared table gets the meaning in a STRING, and what is stored in a type that suits that', async () => {
  const first = async (type, element, stored) => (await read(`c:${type}`, fileOf(element, stored)))[0][0];
  expect(await first('string', UINT_32, -1)).toBe('4294967295');
  expect(await first('bigint', TIME, 5n)).toBe(5);
  expect(await first('binary', UUID, new Uint8Array(16))).toEqual(new Uint8Array(16));
  await expect(first('timestamp', TIME, 5n)).rejects.toThrow('holds times of day');
});

test("Hive's NULL for a large unsigned number is reported", async () => {
  const reader = await parquetFormat.open(sourceOf(fileOf(UINT_32, -1)), layoutOf('c:bigint'));
  expect((await reader.read(0, [0])).findings).toMatchObject([
    { kind: 'unsigned', count: 1, examples: [{ text: '4294967295' }] },
  ]);
});

test('names that differ only in case, or not at all, stay apart', async () => {
  const written = await writeRows(parquetFormat, layoutOf('T:int,t:int,x:int,s:struct<a:int,A:int>'), [
    [1, 2, 3, [4, 5]],
  ]);
  const file = relabelled(written, ({ schema }) => (schema[3].name = 'T'));
  expect(await imported(file)).toMatchObject({
    columns: ['t int', 't_2 int', 't_3 int', 's struct<a:int,a_2:int>'],
    rows: [['1', '2', '3', '{"a":4,"a_2":5}']],
  });
  expect(await read('t:int', file)).toEqual([[2]]);
});

/** The keys `a` and `b`. */
const KEYS = hex('01 02 000102 6162');

test.each([
  [
    'an object',
    hex('02 02 0001 000613 20 02 39300000 03 02 000608 15 68656c6c6f 0cff'),
    null,
    '{"a":123.45,"b":["hello",-1]}',
  ],
  ['a shredded object', hex('02 01 00 0001 04'), [[null, 7]], '{"a":true,"b":7}'],
  ['an object that lacks a shredded member', null, [[null, null]], '{}'],
  ['a number where objects are shredded', hex('18 0100000000002000'), null, '9007199254740993'],
])('a VARIANT that is %s becomes JSON', async (_, value, typed, json) => {
  const layout = layoutOf(
    'v:struct<metadata:binary,value:binary,typed_value:struct<b:struct<value:binary,typed_value:int>>>',
  );
  const file = relabelled(
    await writeRows(parquetFormat, layout, [[[KEYS, value, typed]], [null]]),
    ({ schema }) => {
      schema[1].logical_type = { type: 'VARIANT' };
    },
  );
  expect(await imported(file)).toMatchObject({ columns: ['v string'], rows: [[json], [null]] });
});

test('a sound file is read, or refused for its true cause', async () => {
  const file = await writeRows(parquetFormat, layoutOf('c:int'), [[1], [1], [1]]);
  const changed = (change) =>
    read(
      'c:int',
      relabelled(file, (metadata) => change(metadata, metadata.row_groups[0].columns[0])),
    );
  expect(await changed((metadata) => (metadata.num_rows = 0n))).toHaveLength(3);
  expect(await changed((_, column) => (column.meta_data.total_compressed_size -= 13n))).toHaveLength(3);
  await expect(changed((_, column) => (column.file_path = 'part-0'))).rejects.toThrow(
    'only describes other files',
  );
  await expect(
    imported(joinBytes([encodeUtf8('PARE'), new Uint8Array(40), encodeUtf8('PARE')])),
  ).rejects.toThrow('it is encrypted');
});

test('decodes the oldest levels, and ids of 32 bits', () => {
  expect([...decodeBitPacked(new ByteReader(hex('053977')), 3, 8)]).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect([...decodeHybrid(new ByteReader(hex('04 07000000 03 01000000 00000001')), 32, 4)]).toEqual([
    7,
    7,
    1,
    2 ** 24,
  ]);
});
