import { expect, test } from 'vitest';
import { openWorkspace } from '../../node/index.ts';

const INHERITED = ['__proto__', 'constructor', 'valueof', 'length'];
const VALUES = [
  ...INHERITED,
  'toString',
  `'"\``,
  '<script>alert(1)</script>',
  '*/ }); throw 1; //',
  '$& $1 \\',
];
const FORMATS = ['textfile', 'jsonfile', 'orc', 'parquet', 'avro', 'rcfile', 'sequencefile'];

async function openRunner() {
  const session = await (await openWorkspace()).openSession();
  await session.execute('set hive.exec.dynamic.partition.mode=nonstrict');
  return async (statement) => (await session.execute(statement)).textRows();
}

test.each(INHERITED)('%s is a name like any other', async (name) => {
  const run = await openRunner();
  const id = `\`${name}\``;
  await run(`create database ${id}`);
  await run(`use ${id}`);
  await run(`create temporary macro ${id}(${id} int) ${id} + 1`);
  await run(`set hivevar:${name}=6`);
  for (const format of FORMATS) {
    await run(
      `create table ${id} (${id} struct<${id}:int>) stored as ${format} tblproperties ('${name}' = 'x')`,
    );
    await run(`insert into ${id} select named_struct('${name}', ${id}(\${${name}}))`);
    expect(await run(`select ${id}.${id}.${id}, ${id}.* from ${id}`)).toEqual([['7', `{"${name}":7}`]]);
    expect((await run(`show tblproperties ${id}('${name}')`)).flat()).toContain('x');
    await run(`drop table ${id}`);
  }
  await expect(run(`select * from ${id}`)).rejects.toThrow('Table not found');
  expect(
    await run(`select get_json_object('{}', '$.${name}'), get_json_object('{"${name}":1}', '$.${name}')`),
  ).toEqual([[null, '1']]);
});

test.each(VALUES)('%s stays text as a value, a key and a partition', async (value) => {
  const run = await openRunner();
  const text = `'${value.replace(/['\\]/g, '\\$&')}'`;
  for (const format of FORMATS) {
    await run(
      `create table ${format}_t (s string, m map<string,int>) partitioned by (p string) stored as ${format}`,
    );
    await run(`insert into ${format}_t partition (p) select ${text}, map(${text}, 1), ${text}`);
    const query = `select s, p, m[${text}], replace('x', 'x', s) from ${format}_t where s in (${text}, 'b') group by s, p, m[${text}]`;
    expect(await run(query)).toEqual([[value, value, '1', value]]);
  }
});
