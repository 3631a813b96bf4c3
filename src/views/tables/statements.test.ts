import { expect, test } from 'vitest';
import type { Table } from '../../engine/catalog.ts';
import { freshSession } from '../../importer/testing/imported.ts';
import { BLANK_COLUMN, formOf, USUAL_STORAGE } from './forms/table-form.ts';
import { editOf } from './edit/alter-statements.ts';
import { createTable } from './statements.ts';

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
  expect(formOf(stored())).toMatchObject(form);
  expect(stored().storage.serdeProperties.get('field.delim')).toBe('\t');

  const columns = [
    { ...form.columns[0]!, comment: '', origin: 'from' },
    { ...BLANK_COLUMN, name: 'b' },
    { ...BLANK_COLUMN, name: 'c' },
  ];
  for (const edited of [
    { ...form, comment: '', columns, properties: [{ key: 'k', value: 'v' }] },
    { ...form, columns: columns.slice(0, 1) },
  ]) {
    const { columnStatements, propertyStatements } = editOf(stored(), [], edited);
    for (const statement of [...columnStatements, ...propertyStatements]) await session.execute(statement);
    expect(formOf(stored())).toMatchObject(edited);
  }
});

test('a type cannot carry more than a type', () => {
  const columns = [{ ...BLANK_COLUMN, name: 'a', type: 'int) location /tmp --' }];
  expect(() =>
    createTable('default', { name: 't', comment: '', columns, properties: [] }, USUAL_STORAGE),
  ).toThrow('The type of a');
});

test('a new table keeps ordinary text, and asks for the delimiter of files from elsewhere', async () => {
  const { session } = await freshSession();
  const columns = ['a', 'b'].map((name) => ({ ...BLANK_COLUMN, name }));
  const form = { name: 't', comment: '', columns, properties: [] };
  await session.execute(createTable('default', form, USUAL_STORAGE));
  await session.execute("insert into t values ('Smith, Ann', 'a|b\\tc')");
  expect(await (await session.execute('select * from t')).textRows()).toEqual([['Smith, Ann', 'a|b\tc']]);
  expect(() => createTable('default', form, { ...USUAL_STORAGE, hasHeader: true })).toThrow('terminated by');
});
