import { parquetReadObjects } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { typeName } from '../../types/type.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { parquetFormat } from './format.ts';

const read = (columns, file, properties) => readRows(parquetFormat, layoutOf(columns, properties), file);

/** A file of one column from another writer, which uses pages of version 2. */
function foreignFile(elements, data, encoding) {
  const schema = [
    { name: 'root', num_children: 1 },
    ...elements.map((element) => ({ repetition_type: 'OPTIONAL', ...element })),
  ];
  return new Uint8Array(parquetWriteBuffer({ schema, columnData: [{ name: 'c', data, encoding }] }));
}

describe("another writer's files", () => {
  const words = ['bee', null, 'beehive', 'beeline'];
  test.each([
    ['bigint', { type: 'INT64' }, 'DELTA_BINARY_PACKED', [2n ** 62n, null, -3n], [2n ** 62n, null, -3]],
    ['double', { type: 'DOUBLE' }, 'BYTE_STREAM_SPLIT', [0.1, null, -2], [0.1, null, -2]],
    ['boolean', { type: 'BOOLEAN' }, 'RLE', [true, null, false], [true, null, false]],
    ['string', { type: 'BYTE_ARRAY', converted_type: 'UTF8' }, 'DELTA_BYTE_ARRAY', words, words],
    ['string', { type: 'BYTE_ARRAY' }, 'DELTA_LENGTH_BYTE_ARRAY', [Uint8Array.of(104, 105)], ['hi']],
    [
      'timestamp',
      { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS' },
      'PLAIN',
      [new Date(-1500)],
      [-1_500_000],
    ],
    [
      'decimal(6,3)',
      { type: 'INT32', converted_type: 'DECIMAL', precision: 5, scale: 2 },
      'PLAIN',
      [1.25],
      [1250],
    ],
    ['bigint', { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS' }, 'PLAIN', [new Date(1500)], [1500]],
    ['bigint', { type: 'INT32', converted_type: 'UINT_32' }, 'PLAIN', [7, 2 ** 31], [7, null]],
  ])('%s from %o in %s', async (type, element, encoding, data, expected) => {
    expect(
      (await read(`c:${type}`, foreignFile([{ name: 'c', ...element }], data, encoding))).flat(),
    ).toEqual(expected);
  });

  test('a list whose group of one field may be the element or its wrapper', async () => {
    const list = [
      { name: 'c', converted_type: 'LIST', num_children: 1 },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      { name: 'element', type: 'INT32' },
    ];
    const file = foreignFile(list, [[1, 2]]);
    expect(await read('c:array<int>', file)).toEqual([[[1, 2]]]);
    expect(await read('c:array<struct<element:int>>', file)).toEqual([[[[1], [2]]]]);
  });
});

test('another reader sees our nested values', async () => {
  const layout = layoutOf('tags:array<string>,counts:map<string,int>');
  const file = await writeRows(parquetFormat, layout, [
    [['a', null], new Map([['k', 1]])],
    [[], new Map()],
  ]);
  expect(await parquetReadObjects({ file: file.slice().buffer })).toEqual([
    { tags: ['a', null], counts: { k: 1 } },
    { tags: [], counts: {} },
  ]);
  const { columns: schema } = await parquetFormat.openAsStated(sourceOf(file));
  expect(schema.map(({ type }) => typeName(type))).toEqual(['array<string>', 'map<string,int>']);
});

test('finds columns and fields by name, or columns by position if asked to', async () => {
  const file = await writeRows(parquetFormat, layoutOf('id:int,at:struct<x:int,y:int>'), [[1, [2, 3]]]);
  expect(await read('at:struct<Y:double,z:int>,ID:bigint', file)).toEqual([[[3, null], 1]]);
  expect(await read('renamed:int', file, { 'parquet.column.index.access': 'true' })).toEqual([[1]]);
});

test('refuses a map with a NULL key', async () => {
  const writing = writeRows(parquetFormat, layoutOf('m:map<int,int>'), [[new Map([[null, 1]])]]);
  await expect(writing).rejects.toThrow('key is NULL');
});
