import { expect, it } from 'vitest';
import { put, run } from '../connection/local/testing/scripts.ts';
import { stringifyTagged } from '../connection/local/backup/tagged-json.ts';
import { readShare } from './format/body.ts';
import { documentOf, notebookOf } from './notebooks.ts';
import { hidePasswords } from './passwords.ts';
import { connect, worksheet } from './testing/workspaces.ts';

it.each([
  'set fs.s3a.secret.key=hunter2;',
  'set hivevar:db_pwd = hunter2 and more;',
  'set hivevar:pass=hunter2',
  'set pw=1234',
  "select 'jdbc:hive2://h/;password=a&hunter2;ssl=true', 's3a://key:a/hunter2@bucket'",
  'set hivevar:url=jdbc:hive2://h/\\;user=amy\\;password=hunter2;',
  'set hivevar:p=hunter2; select "jdbc:hive2://h/;password=${p}"',
  '!connect jdbc:hive2://h:10000 amy hunter2\nselect 1',
  '-- beeline -u jdbc:hive2://h -n amy -p hunter2\nselect 1',
  'select 1;\n-- !connect jdbc:hive2://h amy hunter2',
  "-- create table t (n int) tblproperties ('db.pwd'='hunter2')\nselect 1",
  'select 1 /* password=hunter2 */ from t',
  'select 1;\nbeeline -u jdbc:hive2://h -p hunter2',
  "select 'jdbc:hive2://h/;ssl=true;trustStorePassword=hunter2'",
  "select 'jdbc:mysql://h/db?user=amy&password=hunter2'",
  "create table t (n int) location 's3a://amy:hunter2@bucket/t'",
  `create table t (n int) tblproperties ("hive.sql.dbcp.password" = "hunter2")`,
])('hides the password in %j', (script) => {
  const { text } = hidePasswords(script);
  expect(text).not.toMatch(/hunter2|and more/);
  expect(text).toContain('***');
});

it.each([
  "select * from users where password = 'abc'",
  "update users set password = 'abc', secret = 1",
  'set hivevar:pass=40; set hivevar:token=the; set hivevar:secretary=amy;',
  "select parse_url('http://h:80/a?b=c@d', 'HOST')\r\n-- set x=1\r\n;;\n",
  '-- Run `hive -f a.hql` after `dfs -mkdir -p /a`, or type `!connect jdbc:hive2://h` and then your name',
  'hive> select 1\n    > from t;',
])('leaves %j as it is', (script) => {
  expect(hidePasswords(script).text).toBe(script);
});

it.each([
  ['text', 'Log in with\n\n    !connect jdbc:hive2://h amy hunter2\n'],
  ['text', 'Log in with `beeline -u jdbc:hive2://h -n amy -p hunter2`.'],
  ['query', "hive> create table t (n int) tblproperties ('db.pwd'='hunter2');\nOK"],
  ['query', "create table t (n int) tblproperties ('fs.s3a.access.key'='hunter2', 'not closed"],
] as const)('hides the password in the %s cell %j', (kind, text) => {
  const document = documentOf({ title: 'Lab', database: 'default', variables: [], cells: [{ kind, text }] });
  expect(notebookOf({ ...document, text: hidePasswords(document.text).text }).cells).toEqual([
    { kind, text: text.replace('hunter2', '***') },
  ]);
});

it('finds no way for a password into a share, even if it is ticked', async () => {
  const sender = await connect();
  await put(sender, 'file:///login.hql', '!connect jdbc:hive2://h amy hunter2\n');
  await run(
    sender,
    `set javax.jdo.option.ConnectionPassword=hunter2; set hive.metastore.uris=thrift://amy:hunter2@h;
    set system:token=hunter2hunter2; create database d with dbproperties ('password'='hunter2');
    create table d.t (n int) tblproperties ('hive.sql.dbcp.password'='hunter2', 'url'='jdbc:x://h;pwd=hunter2')`,
  );
  const text =
    "source /login.hql; select '${password}', '${url}', '${system:token}', 'jdbc:x://h;password=${k}' from d.t";
  const variables = [
    ['password', 'hunter2'],
    ['url', 'jdbc:hive2://h/;password=hunter2'],
    ['k', 'hunter2'],
  ] as const;
  const document = worksheet(text, { variables });
  const { items, hidesPassword } = await sender.sharing.describe({ document });
  expect([items.filter(({ status }) => status === 'secret').length, hidesPassword]).toEqual([5, true]);
  const choices = new Map(items.map(({ id }) => [id, true]));
  const { contents, ...manifest } = readShare(await sender.sharing.pack({ document, choices }), 'link');
  expect(contents).toHaveLength(1);
  expect(stringifyTagged([items, manifest]) + new TextDecoder().decode(contents[0])).not.toContain('hunter2');
});
