import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { MemoryStore } from '../../../engine/store.ts';
import { parseNotebook } from '../../../notebook/parse.ts';
import { Shelf } from '../../shelf.ts';
import { connectTo } from '../testing/connections.ts';

/** Backups hold notebooks in this form, so it must go on opening. */
const STORED = {
  id: 'n1',
  title: 'Honey',
  database: 'farm',
  variables: [['year', '2024']],
  cells: [
    { id: 'c1', kind: 'text', text: '# Honey' },
    { id: 'c2', kind: 'query', text: 'SELECT 1 a', chart: { kind: 'bar', x: 'a', summary: 'sum' } },
  ],
};

it('holds a notebook with its file, and restores it beside one that has changed since', async () => {
  const connection = await connectTo(new MemoryStore());
  const shelf = new Shelf<typeof STORED>(connection, 'notebooks');
  await shelf.update('n1', () => STORED);
  expect((await connection.maintenance.usage()).hasWork).toBe(true);
  const backup = await connection.maintenance.backup();
  const file = unzipSync(new Uint8Array(await backup.arrayBuffer()))['notebooks/Honey.hql']!;
  expect(STORED).toMatchObject(parseNotebook(strFromU8(file)));

  await connection.maintenance.restore(backup);
  expect(await shelf.list()).toMatchObject([{ value: STORED }]);
  await shelf.update('n1', () => ({ ...STORED, cells: [] }));
  await connection.maintenance.restore(backup);
  expect(await shelf.list()).toMatchObject([
    { value: { title: 'Honey', cells: [] } },
    { value: { title: 'Honey (restored)', cells: STORED.cells } },
  ]);
});
