import { beforeAll, describe, expect, it, vi } from 'vitest';
import { openWorkspace } from '../../node/index.ts';
import { openShell } from '../testing/machine.ts';

let machine: Awaited<ReturnType<typeof openShell>>;

beforeAll(async () => {
  machine = await openShell();
  await machine.run('mkdir -p ~');
});

const save = (name: string, text: string) => machine.run(`cat > ${name} <<'END'\n${text}\nEND`);

describe('in the shell', () => {
  it('runs in a pipe, and by its #! line', async () => {
    await save(
      'up.py',
      '#!/usr/bin/env python3\nimport sys\nfor l in sys.stdin: print(l.strip().upper(), sys.argv[1])\nsys.exit(3)',
    );
    expect(await machine.run("printf 'é\\nb\\n' | ./up.py x | sort; echo ${PIPESTATUS[1]}")).toBe(
      'B x\nÉ x\n3\n',
    );
  });

  it('reads, writes, renames and removes files, and imports its neighbours', async () => {
    await save('helper.py', 'WORD = "bee"');
    await save(
      'files.py',
      `import os, helper
os.makedirs("out/deep")
unclosed = open("out/deep/a", "w"); unclosed.write(open("in").read() + helper.WORD)
open("in", "a").write("more\\n"); open("emptied", "w"); os.rename("old", "new"); os.remove("gone")`,
    );
    await machine.run('echo 1 > in; echo 2 > old; echo 3 > gone; echo 4 > emptied; python3 files.py');
    expect(await machine.run('cat out/deep/a in new emptied; ls old gone')).toMatch(
      /^1\nbee1\nmore\n2\n.*old.*\n.*gone/,
    );
  });

  it('leaves the input that it did not read', async () =>
    expect(await machine.run('echo a | { python -c "import os; os._exit(4)"; echo $?; cat; }')).toBe(
      '4\na\n',
    ));

  it('asks the keyboard, and prints nothing twice', async () => {
    await save('ask.py', 'print("hello")\nprint(input("name? ") * 2)');
    expect(await machine.type('python3 ask.py', 'ab')).toContain('ask.py\nhello\nname? ab\nabab\n');
  });

  it('has no network, no programs and no JavaScript', async () => {
    await save(
      'limits.py',
      `import ctypes, os, socket, sys
for attempt in (socket.socket, lambda: os.system("ls"), lambda: __import__("js")):
    try: attempt()
    except (OSError, ImportError) as error: print(error)
del sys.modules["pyodide_js"]
for name in [name for name in sys.modules if "pyodide" in name]: del sys.modules[name]
try: __import__("pyodide_js").constructor.constructor("return 1")
except Exception as error: print("refused")`,
    );
    expect(await machine.run('python3 limits.py')).toMatch(
      /no network\n.*other programs.*\n.*js.*\nrefused\n$/,
    );
  });
});

describe('Python 2', () => {
  it('keeps its syntax and its meanings', async () => {
    await save('old_helper.py', 'def half(n):\n    print "half",\n    return n / 2');
    await save(
      'old.py',
      `import sys, string, hashlib, old_helper
from itertools import izip
print old_helper.half(7), 1 / 3.0, 0777, 10L, \`1\`, 1 <> 2
d = {'a': 2}; d['a'] /= 3
if d.has_key('a'): print "%s\\t%s" % (d.keys()[0], 0.1 + 0.2), d.values() # a comment
try:
\traise ValueError, "bad"
except ValueError, e:
        print >> sys.stdout, e,
print
print round(2.5), max(None, 3), None < 0, range(2) + map(str, [0.5]), iter([4]).next()
print sorted([(1, 'b'), (2, 'a')], key=lambda (k, v): v), sorted([1, 2], lambda a, b: cmp(b, a))
print string.split('a b'), hashlib.md5('a').hexdigest()[:6], u'é'.encode('utf-8') + '!', ur'\\d'
print("a", "b")`,
    );
    expect(await machine.run('python old.py')).toBe(`half 3 0.333333333333 511 10 1 True
a\t0.3 [0]
bad
3.0 3 True [0, 1, '0.5'] 4
[(2, 'a'), (1, 'b')] [2, 1]
['a', 'b'] 0cc175 é! \\d
('a', 'b')
`);
  });

  it('is chosen by python only for a script that needs it', async () =>
    expect(await machine.run("python -c 'print(1 / 2)'; python -c 'print(len(xrange(3)) / 2)'")).toBe(
      '0.5\n1\n',
    ));
});

describe('in TRANSFORM', () => {
  async function transform(script: string, signal?: AbortSignal) {
    const workspace = await openWorkspace();
    await workspace.writeFile('file:///tmp/m.py', script);
    await workspace.writeFile('file:///tmp/secret', '');
    const session = await workspace.openSession();
    await session.execute('add file /tmp/m.py');
    return (
      await session.execute("select transform('a', 2) using 'python m.py' as x, y", { signal })
    ).textRows();
  }

  it('sees the rows, and only the added files', async () =>
    expect(
      await transform('import os\nprint raw_input().split()[1] + "\\t" + str(os.path.exists("/tmp/secret"))'),
    ).toEqual([['2', 'False']]));

  it('gives the traceback with its line', () =>
    expect(transform('import sys\nfor line in sys.stdin:\n    print int(line)')).rejects.toThrow(
      /m\.py", line 3, in <module>\n +print int\(line\)\nValueError/,
    ));

  it('can be stopped', async () => {
    const stop = new AbortController();
    const { pythonHost } = await import('#python-host');
    const start = vi.spyOn(pythonHost, 'startThread');
    const running = transform('while True: pass', stop.signal);
    await vi.waitFor(() => expect(start).toHaveBeenCalled(), 30_000);
    stop.abort();
    await expect(running).rejects.toThrow(/stop|cancel|abort/i);
    start.mockRestore();
  });
});
