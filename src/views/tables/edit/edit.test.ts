import { gzipSync, strToU8 } from 'fflate';
import { describe, expect, test } from 'vitest';
import { freshSession } from '../../../importer/testing/imported.ts';
import { BLANK_COLUMN, formOf } from '../forms/table-form.ts';
import { editOf } from './alter-statements.ts';
import { mergeForms } from './merge-forms.ts';
import { sideEffectsOf } from './side-effects.ts';

async function tableOf(...script: string[]) {
  const { workspace, session } = await freshSession();
  const run = async (statement) => (await session.execute(statement)).textRows();
  for (const statement of script) await run(statement);
  const metastore = () => session.metastore(workspace.repository.view());
  const table = () => metastore().findTable('default', 't')!;
  const editFor = (form) => editOf(table(), metastore().partitions(table()), form);
  const plan = (change) => editFor({ ...formOf(table()), columns: change(formOf(table()).columns) });
  const save = async (change, suffix = '') => {
    for (const statement of plan(change).columnStatements) await run(statement + suffix);
  };
  return {
    workspace,
    run,
    metastore,
    table,
    editFor,
    plan,
    save,
    rows: () => run('select * from t order by 1'),
  };
}

const added = (name, type = 'string') => ({ ...BLANK_COLUMN, name, type });

const STORAGES = [
  'stored as textfile',
  "row format delimited fields terminated by ','",
  'stored as orc',
  "stored as orc tblproperties ('transactional'='true')",
  'stored as parquet',
  'stored as avro',
  'stored as jsonfile',
  'stored as sequencefile',
  'stored as rcfile',
];

describe.each(STORAGES.flatMap((storage) => [storage, `partitioned by (p int) ${storage}`]))(
  '%s',
  (storage) => {
    const isPartitioned = storage.startsWith('partitioned');
    const into = (p) => `insert into t ${isPartitioned ? `partition (p=${p})` : ''} values`;
    const filled = () =>
      tableOf(
        `create table t (id int, name string, price decimal(6,2)) ${storage}`,
        `${into(1)} (1, 'tea', 12.35)`,
        `${into(2)} (2, null, 0.5)`,
      );
    const expected = (...rows) => rows.map((row, at) => (isPartitioned ? [...row, String(at + 1)] : row));

    test('values follow their columns', async () => {
      const { save, rows } = await filled();
      await save(([id, name, price]) => [id, { ...name, name: 'Title' }, price]);
      expect(await rows()).toEqual(expected(['1', 'tea', '12.35'], ['2', null, '0.50']));
      await save(([id, title, price]) => [id, { ...price, name: 'title' }, { ...title, name: 'price' }]);
      expect(await rows()).toEqual(expected(['1', '12.35', 'tea'], ['2', '0.50', null]));
      await save(([id, title]) => [id, title, added('price')]);
      expect(await rows()).toEqual(expected(['1', '12.35', null], ['2', '0.50', null]));
      await save(([id, , price]) => [{ ...id, type: 'bigint' }, price]);
      await save((columns) => [...columns, added('title')]);
      expect(await rows()).toEqual(expected(['1', null, null], ['2', null, null]));
    });

    test('a narrower type asks only if a value would change', async () => {
      const { save, rows } = await filled();
      const priced = (type) => (columns) => columns.with(2, { ...columns[2], type });
      await save(priced('decimal(4,2)'));
      await expect(save(priced('decimal(3,2)'))).rejects.toThrow('cannot keep 1 value: 12.35 becomes NULL');
      await expect(save(priced('int'))).rejects.toThrow('cannot keep 2 values');
      expect(await rows()).toEqual(expected(['1', 'tea', '12.35'], ['2', null, '0.50']));
      await save(priced('decimal(3,1)'), ' FORCE');
      expect(await rows()).toEqual(expected(['1', 'tea', '12.4'], ['2', null, '0.5']));
    });
  },
);

test('a DELETE after a rename keeps the values', async () => {
  const { save, run, rows } = await tableOf(
    "create table t (id int, a string check (a <> '')) stored as orc tblproperties ('transactional'='true')",
    "insert into t values (1, 'x'), (2, 'y')",
  );
  await save(([id, a]) => [id, { ...a, name: 'b' }]);
  await run('delete from t where id = 1');
  expect(await rows()).toEqual([['2', 'y']]);
  await expect(run("insert into t values (3, '')")).rejects.toThrow("CHECK (b <> '')");
});

test('a packed CSV file keeps its header, and text that fits no type', async () => {
  const { workspace, save, rows } = await tableOf(
    "create table t (a int, b string, c int) row format delimited fields terminated by ',' tblproperties ('skip.header.line.count'='1')",
  );
  await workspace.writeFile('/user/hive/warehouse/t/d.csv.gz', gzipSync(strToU8('a,b,c\n007,x,N/A\n')));
  await save(([a, , c]) => [a, c]);
  expect(await rows()).toEqual([['7', null]]);
  expect(await workspace.readFile('/user/hive/warehouse/t/d.csv')).toEqual(strToU8('a,c\n007,N/A\n'));
});

test('a misspelt column finds its values once it has the name that the file gives it', async () => {
  const { save, rows } = await tableOf(
    "create table source stored as parquet as select 1 id, 'tea' name",
    "create external table t (id int, nmae string) stored as parquet location '/user/hive/warehouse/source'",
  );
  await save(([id, name]) => [id, { ...name, name: 'name' }]);
  expect(await rows()).toEqual([['1', 'tea']]);
});

test('a partition that was left with older columns keeps its values', async () => {
  const { save, rows } = await tableOf(
    'create table t (a int) partitioned by (p int) stored as parquet',
    'insert into t partition (p=1) values (5)',
    'alter table t change a b int',
  );
  const [[before]] = await rows();
  await save((columns) => [...columns, added('c')]);
  expect(await rows()).toEqual([[before, null, '1']]);
});

test('a stale form keeps what was changed meanwhile', async () => {
  const { run, table, editFor, rows } = await tableOf('create table t (a int, b int)');
  const base = formOf(table());
  const edited = { ...base, columns: [{ ...base.columns[1]!, name: 'z' }, added('n')] };
  const [stale] = editFor(edited).columnStatements;
  await run('alter table t add columns (c int)');
  await run("alter table t set tblproperties ('k'='v', 'comment'='new')");
  await run('insert into t values (1, 2, 3)');
  await expect(run(stale)).rejects.toThrow('That is not so for c');
  const { columnStatements, propertyStatements } = editFor(mergeForms(base, edited, formOf(table())));
  expect(propertyStatements).toEqual([]);
  await run(columnStatements[0]);
  expect(await run('select z, c, n from t')).toEqual(await rows());
  expect(await rows()).toEqual([['2', '3', null]]);
});

test('an edit tells what else it would touch', async () => {
  const { table, plan, metastore } = await tableOf(
    "create external table t (a int, b int) location '/d'",
    "create external table twin (a int, b int) location '/d'",
    'create view v as select b from t',
  );
  const effects = (change) => sideEffectsOf(table(), plan(change), metastore().allTables()).join(' ');
  expect(effects(([a]) => [a])).toMatch(/is external.*twin reads the same files.*default\.v mentions b/);
  expect(effects(([a, b]) => [{ ...a, name: 'x' }, b])).toBe('');
});

test('moving a column asks about a view that selects *', async () => {
  const { table, plan, metastore } = await tableOf(
    'create table t (a int, b int)',
    'create view v as select * from t',
    'create view n as select count(*) c from t',
  );
  const effects = sideEffectsOf(
    table(),
    plan(([a, b]) => [b, a]),
    metastore().allTables(),
  );
  expect(effects).toEqual([expect.stringContaining('default.v selects *')]);
});

test('what a SerDe would ignore or garble is refused', async () => {
  const { workspace, save, rows } = await tableOf(
    "create table t (a string, b string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
  );
  await workspace.writeFile('/user/hive/warehouse/t/d.csv', '"x,y",z\n');
  await expect(save(([a, b]) => [{ ...a, type: 'int' }, b])).rejects.toThrow('every column as a string');
  await save(([a, b]) => [b, a, added('c')]);
  await workspace.writeFile('/user/hive/warehouse/t/e.csv', '"C:\\\\dir",1,2\n');
  await expect(save(([b, a]) => [a, b])).rejects.toThrow('cannot write all the values of e.csv');
  expect(await rows()).toEqual([
    ['C:\\dir', '1', '2'],
    ['z', 'x,y', ''],
  ]);
});
