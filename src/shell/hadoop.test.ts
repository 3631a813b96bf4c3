import { gzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { openShell } from './testing/machine.ts';

const NAMENODE = 'hdfs://localhost:8020';

/** In the home folder, `d` holds `a.txt` and the folder `e` with `big`. The local disk has `a.txt`. */
async function furnished(settings?: Map<string, string>) {
  const shell = await openShell(settings);
  await shell.workspace.writeFile('d/e/big', new Uint8Array(1_234_567));
  await shell.run('echo hello > a.txt; hdfs dfs -put a.txt d');
  return { ...shell, dfs: (line: string) => shell.run(`d() { hdfs dfs "$@"; }; d ${line}; echo "[$?]"`) };
}

it.each([
  [
    '-ls d',
    'Found 2 items\n-rw-r--r--   1 maria_dev hdfs          6 2024-03-01 09:30 d/a.txt\ndrwxr-xr-x   - maria_dev hdfs          0 2024-03-01 09:30 d/e\n',
  ],
  ['-ls -h d/e/big', '-rw-r--r--   1 maria_dev hdfs      1.2 M 2024-03-01 09:30 d/e/big\n'],
  ['-ls -R -C', 'd\nd/a.txt\nd/e\nd/e/big\n'],
  ["-ls -C -d '/u*/hive' ../hive hdfs://other:9000/tmp", '/user/hive\n../hive\nhdfs://other:9000/tmp\n'],
  ['-du d', '6        6        d/a.txt\n1234567  1234567  d/e\n'],
  ['-du -s -h d', '1.2 M  1.2 M  d\n'],
  [
    '-df -h',
    `Filesystem              Size   Used  Available  Use%\n${NAMENODE}  100 G  1.2 M    100.0 G    0%\n`,
  ],
  ['-count d', '           2            2            1234573 d\n'],
  ["-stat '%n %b %F %a %u %r' d/a.txt", 'a.txt 6 regular file 644 maria_dev 1\n'],
  ['-stat d', '2024-03-01 09:30:00\n'],
  ["-find d -iname '*.TXT' -print", 'd/a.txt\n'],
  ['-test -d d', ''],
  ['-cat d/a.txt file:///home/maria_dev/a.txt', 'hello\nhello\n'],
  ['-head d/a.txt; d -tail d/e/big | wc -c', 'hello\n1024\n'],
  ['-mkdir -p x/y; d -touchz x/y/z; d -test -z x/y/z', ''],
  ['-cp d/a.txt d/e/big /tmp; d -mv /tmp/a.txt /tmp/b; d -ls -C /tmp', '/tmp/b\n/tmp/big\n'],
  ['-D dfs.replication=2 -put a.txt; d -appendToFile a.txt a.txt; d -cat a.txt', 'hello\nhello\n'],
  ['-moveFromLocal a.txt; ls; d -get d; ls -1 d', 'a.txt\ne\n'],
  ['-cp d/a.txt d/b.txt; d -getmerge -nl d all; cat all', 'hello\n\nhello\n\n'],
  [
    '-chmod -R go=,u+X d; d -chown amy:staff d; d -chgrp -R x d/e; d -stat "%A %u:%g" d d/e/big',
    'rwx------ amy:staff\nrw------- maria_dev:x\n',
  ],
  [
    '-setrep -w 2 d/e; d -du d/e',
    'Replication 2 set: d/e/big\nWaiting for d/e/big ... done\n1234567  2469134  d/e/big\n',
  ],
  ['-rm -r -skipTrash d', 'Deleted d\n'],
  ['-rm -f nope', ''],
  [
    '-rm d/a.txt; d -expunge; d -ls -C .Trash',
    `INFO fs.TrashPolicyDefault: Moved: '${NAMENODE}/user/maria_dev/d/a.txt' to trash at: ${NAMENODE}/user/maria_dev/.Trash/Current/user/maria_dev/d/a.txt\n`,
  ],
])('runs hdfs dfs %s', async (line, expected) => {
  expect(await (await furnished()).dfs(line)).toBe(`${expected}[0]\n`);
});

it.each([
  ['-ls -C nope d/a.txt', "d/a.txt\nls: `nope': No such file or directory", 1],
  ['-mkdir d', "mkdir: `d': File exists", 1],
  ['-mkdir /x/y', `mkdir: \`${NAMENODE}/x': No such file or directory`, 1],
  ['-put a.txt d', "put: `d/a.txt': File exists", 1],
  ['-put nope d', "put: `nope': No such file or directory", 1],
  ['-put a.txt /x/y', `put: \`/x/y': No such file or directory: \`${NAMENODE}/x/y'`, 1],
  ['-put a.txt /x/', `put: \`/x/': No such file or directory: \`${NAMENODE}/x'`, 1],
  ['-get d/a.txt', "get: `a.txt': File exists", 1],
  ['-cp d d/e', "cp: `d' to `d/e/d': is a subdirectory of itself", 1],
  ['-cp -f d/a.txt d', "cp: `d/a.txt' to `d/a.txt': are identical", 1],
  ['-mv d/a.txt d/e/big', "mv: `d/e/big': File exists", 1],
  ['-cat d', "cat: `d': Is a directory", 1],
  ['-rm d', "rm: `d': Is a directory", 1],
  ['-rmdir d', "rmdir: `d': Directory is not empty", 1],
  ['-touchz d/a.txt', "touchz: `d/a.txt': Not a zero-length file", 1],
  ['-find d -foo', 'find: Unexpected argument: -foo', 1],
  ['ls', 'ls: Unknown command\nDid you mean -ls?  This command begins with a dash.', 255],
  ['–ls', '–ls: Unknown command\nDid you mean -ls?  Type a plain hyphen in place of –.', 255],
  [
    '-mkdir -z d',
    '-mkdir: Illegal option -z\nUsage: hadoop fs [generic options] -mkdir [-p] <path> ...',
    255,
  ],
  [
    '-head a b',
    '-head: Too many arguments: expected 1 but got 2\nUsage: hadoop fs [generic options] -head <file>',
    255,
  ],
])('refuses hdfs dfs %s', async (line, message, exitCode) => {
  expect(await (await furnished()).dfs(line)).toBe(`${message}\n[${exitCode}]\n`);
});

it('unpacks with -text', async () => {
  const { dfs, workspace } = await furnished();
  await workspace.writeFile('a.gz', gzipSync(new TextEncoder().encode('one\ntwo')));
  expect(await dfs('-text a.gz')).toBe('one\ntwo[0]\n');
});

it('enforces permissions once the setting is on, but not for hdfs', async () => {
  const { dfs, run, connection } = await furnished();
  await connection.queries.execute('main', 'set dfs.permissions.enabled=true');
  expect(await dfs('-mkdir /lab')).toBe(
    'mkdir: Permission denied: user=maria_dev, access=WRITE, inode="/":hdfs:hdfs:drwxr-xr-x\n[1]\n',
  );
  await run('sudo -u hdfs hdfs dfs -mkdir /lab; HADOOP_USER_NAME=hdfs hdfs dfs -chown maria_dev /lab');
  expect(await dfs('-put a.txt /lab')).toBe('[0]\n');
});

it('runs dfs as a statement, which changes nothing if a path fails', async () => {
  const session = await (await furnished()).workspace.openSession();
  await expect(session.execute('dfs -mkdir new d')).rejects.toThrow("mkdir: `d': File exists");
  expect(await (await session.execute('dfs -ls -C -d *')).textRows()).toEqual([['d']]);
});
