import { expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';

test('an update rewrites only the files that hold a changed row', async () => {
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  await session.execute(
    "create table t (id int, n int) stored as orc tblproperties ('transactional'='true')",
  );
  await session.execute('insert into t values (1, 0)');
  await session.execute('insert into t values (2, 0)');
  // A file that was written anew would be compressed in another way.
  await session.execute("alter table t set tblproperties ('orc.compress'='NONE')");
  const files = () =>
    Promise.all(
      ['000000_0', '000000_0_copy_1'].map((name) => workspace.readFile(`/user/hive/warehouse/t/${name}`)),
    );
  const before = await files();

  await session.execute(
    'merge into t using (select * from t) s on t.id = s.id when matched and s.id = 2 then update set n = 5',
  );

  const after = await files();
  expect(after[0]).toEqual(before[0]);
  expect(after[1]).not.toEqual(before[1]);
  expect(await (await session.execute('select n from t')).textRows()).toEqual([['0'], ['5']]);
});
