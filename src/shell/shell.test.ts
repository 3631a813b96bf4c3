import { describe, expect, it, vi } from 'vitest';
import { openWorkspace } from '../node/index.ts';
import { BashInterpreter } from './bash/interpreter.ts';
import { completeCommandLine } from './completion.ts';
import { INTERRUPTED } from './console.ts';
import { openShell } from './testing/machine.ts';

const bashInterpreter = new BashInterpreter();
const SAMPLE = "printf 'é,1\\nb,2\\nc,3\\n' > a.csv";

describe('the shell', () => {
  it.each([
    ['grep é a.csv; wc -l < a.csv; wc -l a.csv', 'é,1\n3\n3 a.csv\n'],
    ['ls -l a.csv', expect.stringMatching(/^-rw-r--r-- 1 maria_dev maria_dev +13 /)],
    ['sed s/é/a/ a.csv | sort -r | cut -d, -f1', 'c\nb\na\n'],
    ["awk -F, '{ sum += $2 } END { print sum }' a.csv", '6\n'],
    ["echo '{ print $2, $1 }' > p; awk -v FS=, -vOFS='\\t' -f p ORS=';' a.csv", '1\té;2\tb;3\tc;'],
    ["printf 'a\\001b\\n' | tr '\\001' ,", 'a,b\n'],
    ['head -1 a.csv; tail -n 2 a.csv; cat a.csv | head -n 1; head -c 2 a.csv', 'é,1\nb,2\nc,3\né,1\né'],
    ['mkdir -p d/e; cp a.csv d/e; cp -r d f; mv f g; rm -r d; find . -type f', './a.csv\n./g/e/a.csv\n'],
    ['while IFS=, read name n; do echo "[$name]" >> out; done < a.csv; head -1 out', '[é]\n'],
    [
      'echo one; ls nope; echo two; ls nope 2>/dev/null',
      "one\nls: cannot access 'nope': No such file or directory\ntwo\n",
    ],
    ['for n in 1 2; do echo $n; done > out; ls nope >> out 2>&1; wc -l < out', '3\n'],
    ['sudo -u hdfs whoami; whoami', 'hdfs\nmaria_dev\n'],
    ['mkdir d; echo x > d/x; mkdir -p e/d; echo y > e/d/y; mv d e 2>/dev/null; cat e/d/y', 'y\n'],
    ['ll a.csv', expect.stringMatching(/^-rw-r--r-- /)],
    ['sudo su - hdfs && whoami', expect.stringMatching(/sudo -u NAME.*\nmaria_dev\n$/)],
    ['echo whoami | su hdfs', 'hdfs\n'],
    ['hdfs dfs -mkdir –p a', expect.stringContaining('a plain hyphen')],
    ['wget x', expect.stringContaining('no network')],
  ])('runs %s', async (script, expected) => {
    expect(await (await openShell()).run(`${SAMPLE}; ${script}`)).toEqual(expected);
  });

  it('reads a line whose quotes are all curly as if they were straight', async () => {
    const screen = await (await openShell()).type('hive -S -e “select ‘a b’”', 'echo "“c”"');
    expect(screen.split('\n').filter((line) => !line.startsWith('['))).toEqual(['a b', '“c”', '']);
  });

  it('keeps the directory, variables, functions, aliases and $? from line to line', async () => {
    const { run } = await openShell();
    await run("x=1; f() { echo f$1; }; alias h='hdfs dfs'; cd /tmp; false");
    expect(await run('echo $? $x $PWD; f 2; h -stat %n /tmp')).toBe('1 1 /tmp\nf2\ntmp\n');
  });

  it("shows a script's output and errors in order, unless they are redirected", async () => {
    const { run } = await openShell();
    await run(`cat > lab.sh <<'EOF'\necho a\nhive -e "select $1"\necho got $(hive -S -e 'select 2')\nEOF`);
    expect(await run('./lab.sh 1')).toBe('a\nOK\n1\nTime taken: N seconds, Fetched: 1 row(s)\ngot 2\n');
    expect(await run('bash lab.sh 1 > out 2> /dev/null; echo -; cat out')).toBe('-\na\n1\ngot 2\n');
  });

  it('passes every byte through pipes and files', async () => {
    const { run, workspace } = await openShell();
    const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
    await workspace.writeFile('/in', bytes);
    await run('hdfs dfs -cat /in > copy; cat copy | hdfs dfs -put - /out');
    expect(await workspace.readFile('/out')).toEqual(bytes);
  });

  it('shares blocks between copies, and reads only the lines that head shows', async () => {
    const { run, workspace } = await openShell();
    await workspace.writeFile('file:///tmp/big', 'a line\n'.repeat(1_000_000));
    const blocks = await workspace.repository.store.listBlocks();
    const reads = vi.spyOn(Blob.prototype, 'arrayBuffer');
    await run('cp /tmp/big a; hdfs dfs -put a /a; hdfs dfs -cp /a /b; hdfs dfs -get /b b');
    expect(await run('head -1 b; tail -1 b; cat b | head -1; hdfs dfs -cat /b | head -1')).toBe(
      'a line\n'.repeat(4),
    );
    expect(Math.max(...reads.mock.contexts.map((blob) => (blob as Blob).size))).toBeLessThan(2_000_000);
    reads.mockRestore();
    expect(await workspace.repository.store.listBlocks()).toEqual(blocks);
  });

  it.each([
    'for i in 1; do',
    'echo "a',
    'cat <<EOF\nx',
    'echo a \\',
    'ls |',
    'true &&',
    'f() {',
    '(echo a',
    'if true',
  ])('waits for more after %j', async (script) =>
    expect(await bashInterpreter.isComplete(script)).toBe(false),
  );

  it.each(['echo )', 'echo a # b |', 'sleep 0 &', "echo '\\'", 'cat <<EOF\nx\nEOF'])(
    'runs %j at once',
    async (script) => expect(await bashInterpreter.isComplete(script)).toBe(true),
  );

  it.each([
    [`hive -S -e "select 'café'" | cat`, 'café\n'],
    ['H="hive -S -e"; $H "select 1"; f() { "$@"; }; f hive -S -e "select 2"', '1\n2\n'],
    ['seq 2 | while read n; do hdfs dfs -mkdir /d$n; hive -S -e "select $n"; done', '1\n2\n'],
    ["hive -S -f <(echo 'select 3;'); echo 'select 4;' | $HIVE_HOME/bin/hive -S", '3\n4\n'],
    [`hive -S -e '!echo a; select 5' | tr a5 bc`, 'b\nc\n'],
    ['docker exec -it hive-server hive -S -e "select 6" 2>/dev/null', '6\n'],
    [`echo 'select 1; select 2;' > a.hql; hive -S -d f=a -e 'source \${f}.hql'`, '1\n2\n'],
    [`echo 'source a.hql;' > a.hql; hive -e 'source a.hql'`, expect.stringContaining('nested more than')],
    ['sort --debug', expect.stringContaining('does not support the option --debug')],
  ])('runs %s', async (script, expected) => expect(await (await openShell()).run(script)).toEqual(expected));

  it('waits for typing, until Ctrl+D or Ctrl+C', async () => {
    const { type, run } = await openShell();
    await type('read a', 'one', 'read b; c=ran', INTERRUPTED, 'cat > f', 'two');
    expect(await run('echo $a $c; cat f')).toBe('one\ntwo\n');
  });

  it('drops an unfinished command at Ctrl-C, and the prompt of a pasted one', async () => {
    const { type } = await openShell();
    expect(await type('echo "a', INTERRUPTED, '[me@box ~]$ echo b')).toBe(
      '[maria_dev@skep ~]$ echo "a\n> ^C\n[maria_dev@skep ~]$ [me@box ~]$ echo b\nb\n',
    );
  });

  it.each([
    ['beel', ['beeline']],
    ['ls | so', ['sort', 'source']],
    ['cat a', ['a\\ b.csv']],
    ['hdfs dfs -mk', ['-mkdir']],
    ['hdfs dfs -put -f a', ['a\\ b.csv']],
    ['hdfs dfs -put x /user/h', ['/user/hive/']],
    ['hadoop fs -get /user /h', ['/home/']],
    ['cat nope/', []],
  ])('completes %j', async (line, expected) => {
    const { run, connection } = await openShell();
    await run("touch 'a b.csv'");
    const state = {
      directory: '/home/maria_dev',
      variables: new Map([['USER', { value: 'maria_dev', flags: 'x' }]]),
      functions: new Map(),
      exitCode: 0,
    };
    expect((await completeCommandLine(line, state, connection.files, bashInterpreter)).candidates).toEqual(
      expected,
    );
  });
});

describe('TRANSFORM', () => {
  async function transform(using: string, script = '') {
    const { workspace } = await openShell();
    await workspace.writeFile('file:///tmp/script.sh', script);
    const session = await workspace.openSession();
    await session.execute('add file /tmp/script.sh');
    const rows = "(select stack(3, 'é', 1, 'b', 2, 'b', null) as (word, n)) t";
    return (
      await session.execute(`select transform(word, n) using "${using}" as a, b from ${rows}`)
    ).textRows();
  }

  it('gives a command all the rows at once', async () => {
    expect(await transform("cut -f1 | sort | uniq -c | awk -v 'OFS=\\t' '{ print $2, $1 }'")).toEqual([
      ['b', '2'],
      ['é', '1'],
    ]);
  });

  it('splits the command as Hive does, and expands nothing', async () => {
    expect(await transform(`awk \\"{ print $2 }\\"`)).toEqual([
      ['1', null],
      ['2', null],
      [null, null],
    ]);
    expect(await transform("printf [%s] a'b c'd '' $HOME * > z")).toEqual([
      ['[a][b c][d][$HOME][*][>][z]', null],
    ]);
  });

  it.each(['script.sh', 'sh /tmp/script.sh', './script.sh', 'bash script.sh', '/bin/sh script.sh'])(
    'runs an added script as %s',
    async (using) => {
      const script = '#!/usr/bin/env bash\nwhile read -r word n; do printf "%s\\t<%s>\\n" "$n" "$word"; done';
      expect(await transform(using, script)).toEqual([
        ['1', '<é>'],
        ['2', '<b>'],
        [null, '<b>'],
      ]);
    },
  );

  it.each([
    ['perl script.pl', '', /20000.*\nperl: Skep cannot run/],
    ['script.sh', '#!/usr/bin/perl\nprint(1)', /perl: Skep cannot run/],
    ['java -jar x.jar', '', /cannot run Java/],
    ['other.sh', '', /ADD FILE/],
    ['script.sh', 'echo oops >&2; exit 3', /20003.*\noops/],
    ['cat /tmp/other.sh', '', /No such file/],
  ])('fails clearly for %s', (using, script, message) =>
    expect(transform(using, script)).rejects.toThrow(message),
  );

  it('can be stopped', async () => {
    const stop = new AbortController();
    const session = await (await openWorkspace()).openSession();
    const running = session.execute('select transform(1) using \'bash -c "while true; do :; done"\'', {
      signal: stop.signal,
    });
    setTimeout(() => stop.abort(), 200);
    await expect(running).rejects.toThrow('cancelled');
  });
});
