import { expect, test } from 'vitest';
import type { Table } from '../../engine/metastore/model.ts';
import { freshSession } from '../../importer/testing/imported.ts';
import { BLANK_COLUMN, formOf, USUAL_STORAGE } from './forms/table-form.ts';
import { alterTable, createTable } from './statements.ts';

const AWKWARD = "it's \\ `${user.name}`; -- ‘x’\n";

test('what is typed in the forms comes back as it was typed', async () => {
  const { workspace, session } = await freshSession();
  const stored = (): Table => session.metastore(workspace.repository.view()).findTable('default', 't')!;
  const form = {
    name: 't',
    comment: AWKWARD,
    columns: [
      { ...BLANK_COLUMN, name: 'from', type: 'struct<select:int>', comment: AWKWARD },
      { ...BLANK_COLUMN, name: 'a b' },
    ],
    properties: [{ key: '__proto__', value: AWKWARD }],
  };
  const partition = { ...BLANK_COLUMN, name: 'year', isPartition: true };
  const advanced = { ...USUAL_STORAGE, fieldDelimiter: '\\t' };
  await session.execute(createTable('default', { ...form, columns: [...form.columns, partition] }, advanced));
  expect(formOf(stored())).toEqual(form);
  expect(stored().storage.serdeProperties.get('field.delim')).toBe('\t');

  const columns = [
    { ...form.columns[0]!, comment: '' },
    { ...BLANK_COLUMN, name: 'b' },
    { ...BLANK_COLUMN, name: 'c' },
  ];
  for (const edited of [
    { ...form, comment: '', columns, properties: [{ key: 'k', value: 'v' }] },
    { ...form, columns: columns.slice(0, 1) },
  ]) {
    for (const statement of alterTable(stored(), edited)) await session.execute(statement);
    expect(formOf(stored())).toEqual(edited);
  }
});

test('a type cannot carry more than a type', () => {
  const columns = [{ ...BLANK_COLUMN, name: 'a', type: 'int) location /tmp --' }];
  expect(() =>
    createTable('default', { name: 't', comment: '', columns, properties: [] }, USUAL_STORAGE),
  ).toThrow('The type of a');
});
