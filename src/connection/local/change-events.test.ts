import { expect, it, vi } from 'vitest';
import { MemoryStore, Snapshot } from '../../engine/store.ts';
import { connectTo } from './testing/connections.ts';
import { run } from './testing/scripts.ts';

const WRITES = 'insert into t values (1); insert into p partition (k=1) values (1); select * from t';

async function workspaceWith(tables: number) {
  const connection = await connectTo(new MemoryStore());
  await run(connection, 'create table t (n int); create table p (n int) partitioned by (k int)');
  for (let number = 0; number < tables; number++) await run(connection, `create table t${number} (n int)`);
  return connection;
}

it('tells of the catalogue only when a definition changes', async () => {
  const connection = await workspaceWith(0);
  const kinds = new Set<string>();
  connection.subscribe(({ kind }) => kinds.add(kind));
  await run(connection, WRITES);
  expect([...kinds].sort()).toEqual(['files', 'history', 'table-contents']);
  await run(connection, "alter table t set tblproperties ('k'='v')");
  expect(kinds).toContain('catalog');
});

it('walks no more records for a statement when there are more tables', async () => {
  async function recordsWalked(tables: number) {
    const connection = await workspaceWith(tables);
    let count = 0;
    const spies = (['forEach', 'forEachIn'] as const).map((method) => {
      const walk = Reflect.get(Snapshot.prototype, method);
      return vi.spyOn(Snapshot.prototype, method).mockImplementation(function (this: Snapshot, ...args) {
        const visit = args.pop();
        Reflect.apply(walk, this, [
          ...args,
          (...record) => (count++, Reflect.apply(visit as never, null, record)),
        ]);
      });
    });
    await run(connection, `${WRITES}; create table u as select 1; alter table u rename to v; drop table v`);
    for (const spy of spies) spy.mockRestore();
    return count;
  }
  // Both have filled the undo history.
  expect(await recordsWalked(300)).toBe(await recordsWalked(110));
});
