import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';

const SKEP = resolve('dist/node/cli.js');
const MANY_ROWS = "select posexplode(split(space(500), ' '))";

/** Runs a line of bash in the test's own directory, with `skep` as a command. */
function bash(line: string) {
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  const script = `skep() { "$NODE" "$SKEP" "$@"; }; ${line}`;
  const env = { ...process.env, NODE: process.execPath, SKEP };
  return { cwd, ...spawnSync('bash', ['-c', script], { cwd, env, encoding: 'utf8' }) };
}

test('the command reads scripts and data from standard input', () => {
  expect(bash("echo 'select 1 + 1;' | skep hive -S").stdout).toBe('2\n');
  expect(bash("printf 'n\\n4\\n5\\n' | skep hive -S --import t=- -e 'select sum(n) from t'").stdout).toBe(
    '9\n',
  );
});

for (const [line, cause] of [
  ["skep hive -S -e 'select 1' > /dev/full", 'no space left on device'],
  [
    "skep hive -S --workspace w -e 'create table t (n int)'; skep history --workspace w > /dev/full",
    'no space left on device',
  ],
  [`ulimit -f 1; skep hive -S -e "${MANY_ROWS}" > rows.txt`, 'file too large'],
]) {
  test(`lost output is an error: ${line}`, () => {
    test.skip(process.platform !== 'linux');
    expect(bash(line!)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`skep: cannot write to standard output: ${cause}\n`),
    });
  });
}

test('an overwrite that finds no room keeps the earlier result', () => {
  const overwrite = (query: string) => `skep hive -S -e "insert overwrite local directory 'out' ${query}"`;
  const { cwd, status, stderr } = bash(`${overwrite('select 1')}; ulimit -f 1; ${overwrite(MANY_ROWS)}`);
  expect(stderr).toContain('out/000000_0: file too large');
  expect(status).not.toBe(0);
  expect(readdirSync(join(cwd, 'out')).sort()).toEqual(['.000000_0.skep', '000000_0']);
  expect(readFileSync(join(cwd, 'out/000000_0'), 'utf8')).toBe('1\n');
});

test('Ctrl-C ends a runaway regular expression', async () => {
  const runaway = `select '${'a'.repeat(60)}!' rlike '^(a+)+\\\\1$'`;
  const skep = spawn(process.execPath, [SKEP, 'hive', '-S', '-e', `select 'ready'; ${runaway}`]);
  try {
    await once(skep.stdout, 'data');
    // Only a statement that has begun is deaf. One that has not is stopped with the same exit code.
    setTimeout(() => skep.kill('SIGINT'), 500);
    expect(await once(skep, 'exit', { signal: AbortSignal.timeout(30_000) })).toEqual([130, null]);
  } finally {
    skep.kill('SIGKILL');
  }
});
