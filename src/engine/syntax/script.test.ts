import { expect, test } from 'vitest';
import { splitScript } from './script.ts';
import { substituteVariables } from './variables.ts';

const texts = (script: string) => splitScript(script).map(({ text }) => text);

test.each([
  ['select 1; ;select 2', ['select 1', 'select 2']],
  ['select \';\', "\\";", `;`; -- it\'s; over', ['select \';\', "\\";", `;`']],
  ["select 1 -- it's; on\n+ /* ; */ 2;", ["select 1 -- it's; on\n+ /* ; */ 2"]],
  ['select ‘;’; select 2', ['select ‘;’', 'select 2']],
  ['\ufeff# a lab\n/* notes */ use a;\r\n', ['use a']],
  ["dfs -ls /a/*; set who=it's; dfs -ls */b;", ['dfs -ls /a/*', "set who=it's", 'dfs -ls */b']],
  ['!ls\nselect 1', ['!ls', 'select 1']],
  ['select a\n> b', ['select a\n> b']],
  ['hive> select a\n    > from t;\nhive (shop)> use b;', ['select a\n      from t', 'use b']],
  ['0: jdbc:hive2://localhost:10000> select a\n. . . .> from t;', ['select a\n         from t']],
  ['hive> use a;\nOK\nTime taken: 0.1 seconds\nhive> select 1;\nOK\n1\n', ['use a', 'select 1']],
])('splits %j', (script, expected) => {
  expect(texts(script)).toEqual(expected);
});

test('a statement knows its place in the script', () => {
  expect(splitScript('-- first\nuse a ;\n use b')).toEqual([
    { text: 'use a', start: 9, end: 14 },
    { text: 'use b', start: 18, end: 23 },
  ]);
});

test('variables may hold and name variables, and an unknown one stays', () => {
  const values = new Map([
    ['n', '1'],
    ['hivevar:t1', '$& ${n}'],
  ]);
  expect(substituteVariables("'${hivevar:t${n}}' ${other}", (name) => values.get(name))).toBe(
    "'$& 1' ${other}",
  );
});

test.each(['${a}', `\${a}\${a}${' '.repeat(10_000)}`])(
  'a variable that holds itself is refused (%#)',
  (value) => {
    expect(() => substituteVariables('${a}', () => value)).toThrow(/refers? to itself/);
  },
);
