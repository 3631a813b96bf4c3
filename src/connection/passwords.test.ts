import { expect, it } from 'vitest';
import { withoutPasswords } from './passwords.ts';

it.each([
  ['!connect jdbc:hive2://h/ amy hunter2', '!connect jdbc:hive2://h/ amy ***'],
  [
    "beeline -u 'jdbc:hive2://h/;password=hunter2;ssl=true'",
    "beeline -u 'jdbc:hive2://h/;password=***;ssl=true'",
  ],
  ["beeline -n amy -p 'hunter 2' -e x", 'beeline -n amy -p *** -e x'],
  ['hive -p=hunter2', 'hive -p=***'],
  ['set fs.s3a.secret.key=hunter2;', 'set fs.s3a.secret.key=***;'],
  ["tblproperties ('hive.sql.dbcp.password' = 'hunter2')", "tblproperties ('hive.sql.dbcp.password' = ***)"],
  ['!connect jdbc:hive2://h/ amy', '!connect jdbc:hive2://h/ amy'],
  ['hdfs dfs -mkdir /user/hive/a; mkdir -p b', 'hdfs dfs -mkdir /user/hive/a; mkdir -p b'],
  [
    "select password from users where secretary = 'amy'",
    "select password from users where secretary = 'amy'",
  ],
])('%s', (text, expected) => {
  expect(withoutPasswords(text)).toBe(expected);
});
