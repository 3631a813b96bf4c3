import { expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { MAIN_SESSION } from '../queries.ts';
import { localConnection } from './local-connection.ts';
import { put, run } from './testing/scripts.ts';

async function afterQuery(query: string) {
  const connection = await localConnection(await openWorkspace());
  await run(
    connection,
    `CREATE TABLE t (a INT); INSERT INTO t VALUES (1); CREATE VIEW v AS SELECT a FROM t; CREATE TABLE other (a INT);
     CREATE TABLE p (a INT) PARTITIONED BY (d INT); CREATE TEMPORARY TABLE temp (a INT)`,
  );
  const { id } = (await connection.queries.execute(MAIN_SESSION, query)).result!;
  return {
    connection,
    id,
    isOutdated: async () => (await connection.queries.findOutdated!([id])).length > 0,
  };
}

test.each([
  ['SELECT * FROM t', 'INSERT INTO t VALUES (2)', true],
  ['SELECT count(*) FROM t', 'TRUNCATE TABLE t', true],
  ['SELECT * FROM t', 'ALTER TABLE t ADD COLUMNS (b INT)', true],
  ['SELECT * FROM v', 'INSERT OVERWRITE TABLE t VALUES (2)', true],
  ['SELECT * FROM p', 'INSERT INTO p PARTITION (d=1) VALUES (2)', true],
  ['SELECT * FROM temp', 'INSERT INTO temp VALUES (2)', true],
  ['SHOW TABLES', 'DROP TABLE other', true],
  [
    'SELECT * FROM v',
    'INSERT INTO other VALUES (2); CREATE TABLE more AS SELECT * FROM t; DROP TABLE p',
    false,
  ],
  ['SELECT 1', 'DROP TABLE t', false],
])('%s after %s: outdated is %s', async (query, change, expected) => {
  const { connection, isOutdated } = await afterQuery(query);
  expect(await isOutdated()).toBe(false);
  await run(connection, change);
  expect(await isOutdated()).toBe(expected);
});

test('a file that is put outdates a result, also once its rows are dropped, until it is undone', async () => {
  const { connection, id, isOutdated } = await afterQuery('SELECT * FROM t');
  await connection.queries.dropRows!(id);
  await expect(connection.queries.fetchRows(id, 0, 1)).rejects.toThrow('no longer held');
  const { step } = await put(connection, '/user/hive/warehouse/t/more', '2\n');
  expect(await isOutdated()).toBe(true);
  await connection.history.undo([step]);
  expect(await isOutdated()).toBe(false);
});
