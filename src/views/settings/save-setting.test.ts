import { expect, test } from 'vitest';
import { connectTo } from '../../connection/local/testing/connections.ts';
import { put } from '../../connection/local/testing/scripts.ts';
import { SETTING_DEFINITIONS } from '../../engine/catalog.ts';
import { MemoryStore } from '../../engine/store.ts';
import { saveSetting } from './save-setting.ts';
import { problemWith } from './setting-rules.ts';

test.each([
  ['skep.memory.budget', '0', '16m to 64g'],
  ['skep.memory.budget', '512', '16m to 64g'],
  ['hive.metastore.warehouse.dir', 's3://bucket/w', 'full path'],
  ['hive.metastore.warehouse.dir', 'warehouse', 'full path'],
  ['hive.metastore.warehouse.dir', '/a.txt/w', '/a.txt is a file'],
  ['hive.exec.max.created.files', '-5', 'from 1 to'],
  ['hive.exec.dynamic.partition', 'yes', 'true, false'],
  ['hive.exec.dynamic.partition.mode', 'non-strict', 'strict, nonstrict'],
  ['hive.exec.dynamic.partiton', 'true', 'Did you mean'],
  ['hive.execution.engine', 'fast', 'one of'],
  ['hive.default.fileformat', 'csv', 'TextFile'],
  ['user.name', '../x', 'letters'],
])('refuses %s=%s, and keeps nothing', async (key, value, message) => {
  const connection = await connectTo(new MemoryStore());
  await put(connection, '/a.txt', '');
  await expect(saveSetting(connection, key, value)).rejects.toThrow(message);
  expect(await connection.documents.list('settings')).toEqual([]);
});

test('takes every default', () => {
  const refused = SETTING_DEFINITIONS.filter((each) => each.default && problemWith(each.key, each.default));
  expect(refused).toEqual([]);
});

test('a new user gets a home on both disks', async () => {
  const connection = await connectTo(new MemoryStore());
  await saveSetting(connection, 'user.name', 'amy');
  for (const home of ['/user/amy', 'file:///home/amy'])
    expect(await connection.files.stat(home)).toMatchObject({ kind: 'directory', owner: 'amy' });
});
