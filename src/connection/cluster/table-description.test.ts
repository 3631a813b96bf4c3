import { expect, it } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { describedTable } from './table-description.ts';

const EXPECTED = {
  kind: 'external',
  partitionColumns: [{ name: 'day' }],
  storage: {
    columns: [{ name: 'id', type: { kind: 'bigint' }, comment: 'key' }],
    location: expect.stringMatching(/\/data$/),
    buckets: { count: 4, columns: ['id'], sortedBy: [{ column: 'id', descending: false }] },
  },
};

it("reads Hive's layout", async () => {
  const session = await (await openWorkspace()).openSession();
  await session.execute(`create external table t (id bigint comment 'key') comment 'a, b' partitioned by (day date)
    clustered by (id) sorted by (id) into 4 buckets location '/data'`);
  const table = describedTable(
    'default',
    't',
    await (await session.execute('describe formatted t')).textRows(),
  );
  expect(table).toMatchObject(EXPECTED);
  expect(table.properties.get('comment')).toBe('a, b');
});

it("reads Spark's layout", () => {
  const table = describedTable('default', 't', [
    ['id', 'bigint', 'key'],
    ['day', 'date', null],
    ['# Partition Information', '', ''],
    ['# col_name', 'data_type', 'comment'],
    ['day', 'date', null],
    ['', '', ''],
    ['# Detailed Table Information', '', ''],
    ['Type', 'EXTERNAL', ''],
    ['Num Buckets', '4', ''],
    ['Bucket Columns', '[`id`]', ''],
    ['Sort Columns', '[`id`]', ''],
    ['Table Properties', '[note=a, b, k=v]', ''],
    ['Location', 'file:/data', ''],
  ]);
  expect(table).toMatchObject(EXPECTED);
  expect(Object.fromEntries(table.properties)).toEqual({ note: 'a, b', k: 'v' });
});
