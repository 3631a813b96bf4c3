import { expect, it } from 'vitest';
import { INTERRUPTED } from '../console.ts';
import { openShell } from '../testing/machine.ts';
import { splitCommands } from './commands.ts';

const CSV = 'beeline --silent=true --outputformat=csv2 --showHeader=false';

it.each([
  ['select 1; select', ['select 1'], 'select'],
  ["select ';' -- ;\n", [], "select ';' -- ;"],
  [
    '!connect jdbc:hive2://h/;auth=noSasl me pw\nuse a;',
    ['!connect jdbc:hive2://h/;auth=noSasl me pw', 'use a'],
    '',
  ],
  ['!ls; select 1;', ['!ls', 'select 1'], ''],
  ['use a;\nhdfs dfs -ls /a/*\nquit', ['use a', 'hdfs dfs -ls /a/*', 'quit'], ''],
  ['select\n!a;', ['select\n!a'], ''],
])('splits %j', (script, finished, unfinished) => {
  const commands = splitCommands(script);
  expect([commands.finished.map(({ text }) => text), commands.unfinished?.text ?? '']).toEqual([
    finished,
    unfinished,
  ]);
});

it.each([
  [`hive -S -e "select 1, null, 'a'" -e 'select 2'`, '1\tNULL\ta\n2\n'],
  ["hive -S --hiveconf hive.cli.print.header=true -e 'select 1 as n'", 'n\n1\n'],
  [
    "X=4 hive -S --hivevar a=1 -hiveconf b=2 -d c=3 -e 'select ${a}, ${hiveconf:b}, ${c}, ${env:X}'",
    '1\t2\t3\t4\n',
  ],
  ["hive -e 'set user.name'", 'user.name=maria_dev\n'],
  ["echo 'set x=1;' > i; echo 'select ${hiveconf:x}' > f; hive -S -i i -f f; hive -S -i i < f", '1\n1\n'],
  [
    `hive -S -e 'create database d'; ${CSV} -u 'jdbc:hive2:///d?a=1#b=2' -n amy -p x -e 'select current_user(), current_database(), \${b}'`,
    'amy,d,2\n',
  ],
  [`echo 'select 7;' > f; ${CSV} -e '!run f'`, '7\n'],
  [`${CSV} -e "select 'a,\\"b'"`, '"a,""b"\n'],
  [`HADOOP_CLIENT_OPTS=-Ddisable.quoting.for.sv=true ${CSV} -e "select 'a\\"b'"`, 'a"b\n'],
  [
    `${CSV} -e 'create table t (a int) partitioned by (p date)' -e '!tables' -e '!describe t'`,
    ',default,t,TABLE,NULL\nNULL,default,t,a,4,INT,1\nNULL,default,t,p,91,DATE,2\n',
  ],
  [
    'cd /tmp; echo 5 > n; hive -S -e "create table t (n int); load data local inpath \'n\' into table t; select * from t"',
    '5\n',
  ],
  ["hive -S -e 'select nope; select 1' 2>/dev/null; echo $?", '1\n'],
  ["hive -S -e 'set hive.cli.errors.ignore=true; select nope; select 1' 2>/dev/null", '1\n'],
  [`${CSV} --force -e 'select nope; select 1' 2>/dev/null; echo $?`, '1\n2\n'],
  ["hive -S -e 'add jar x.jar' 2>&1 >/dev/null | cut -c1-26", 'Note: Skep cannot run Java\n'],
  [
    'hive -e; hive --nope; beeline --outputformat=x 2>&1 | cut -c1-27',
    'Missing argument for option: e\nUnrecognized option: nope\noutputformat must be one of\n',
  ],
  [
    "echo '!run f' > f; beeline -f f 2>&1 | head -2",
    '!run is nested more than 16 deep\nDoes f run itself?\n',
  ],
  [
    "printf '!true\\nselect 1;\\n\\nselect\\nnope;' > f; hive -S -f f 2>&1 | grep starts",
    'That statement starts on line 4 of f.\n',
  ],
  ['echo //5zAGUAbABlAGMAdAAgACcA6QAnAA== | base64 -d > f; hive -S -f f', 'é\n'],
  [
    'echo c2VsZWN0ICfpJw== | base64 -d > f; hive -S -f f > /dev/null',
    'f is not UTF-8 text\nLetters would be lost, first on line 1. Save it as UTF-8.\n',
  ],
  ["echo 'set hive.cli.print.header=true;' > ~/.hiverc; hive -S -e 'select 1 as n'", 'n\n1\n'],
  ['hive --version', 'Hive 3.1.2, as Skep simulates it\n'],
])('runs %s', async (script, expected) => {
  expect(await (await openShell()).run(script)).toBe(expected);
});

it('starts each session with the saved settings', async () => {
  const { run } = await openShell(new Map([['hive.cli.print.header', 'true']]));
  expect(await run("hive -S -e 'select 1 as n'")).toBe('n\n1\n');
});

it('says that a named server is not reached, even when silent', async () => {
  const { run } = await openShell();
  expect(await run(`${CSV} -u 'jdbc:hive2://prod:10000/;password=x' -e 'select 1'`)).toMatch(
    /^Connected to: Skep's built-in.*\n1\n$/,
  );
});

it('holds a conversation as Beeline', async () => {
  const { type } = await openShell();
  const lines = [
    '!connect jdbc:hive2://h:1/;auth=noSasl',
    'amy',
    'secret',
    'select (',
    INTERRUPTED,
    'select',
    'current_user() me;',
  ] as const;
  expect(await type('beeline', ...lines, '!sh echo hi', '!q')).toBe(`[maria_dev@skep ~]$ beeline
Beeline version 3.1.2 by Skep. Type !help for its commands.
beeline> !connect jdbc:hive2://h:1/;auth=noSasl
Enter username for jdbc:hive2://h:1/: amy
Enter password for jdbc:hive2://h:1/: 
Connecting to jdbc:hive2://h:1/
Connected to: Skep's built-in Hive. Every address leads here, and nothing is sent to it.
Transaction isolation: TRANSACTION_REPEATABLE_READ
0: jdbc:hive2://h:1/> select (
. . . . . . . . . . > ^C
0: jdbc:hive2://h:1/> select
. . . . . . . . . . > current_user() me;
+------+
|  me  |
+------+
| amy  |
+------+
1 row selected (N seconds)
0: jdbc:hive2://h:1/> !sh echo hi
hi
0: jdbc:hive2://h:1/> !q
`);
});

it('words an error as HiveServer2 does, and explains it', async () => {
  const { run } = await openShell();
  expect(await run(`${CSV} -e 'select x'`)).toMatch(
    /^Error: Error while compiling statement: FAILED: SemanticException \[Error 10004\].*\(state=42000,code=10004\)\n\w/,
  );
});

it('shows the database in the prompt of hive when asked', async () => {
  const { type } = await openShell();
  expect(await type('hive', 'set hive.cli.print.current.db=true;', '!pwd;', 'exit;')).toContain(
    'hive (default)> !pwd;\n/home/maria_dev\n',
  );
});
