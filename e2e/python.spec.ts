import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { SHELL_PROMPT, Terminal } from './terminal.ts';
import { test } from './workbench.ts';

const MAPPER = `cat > mapper.py <<'END'
#!/usr/bin/env python
import sys
for line in sys.stdin:
    for word in line.split():
        print "%s\\t%d" % (word, 1)
END`;

const REDUCER = `cat > reducer.py <<'END'
import sys, itertools
for word, lines in itertools.groupby(sys.stdin, lambda line: line.split()[0]):
    print(f"{word}={len(list(lines))}")
END`;

test('a Python mapper works in TRANSFORM and in a streaming job, and an endless one stops', async ({
  page,
  workbench,
}) => {
  test.slow();
  const terminal = new Terminal(page);
  await terminal.open();
  await terminal.paste(
    `${MAPPER}\n${REDUCER}\necho to be or not to be | hdfs dfs -put - /words; echo $((6 * 7))\n`,
  );
  await terminal.waitFor(/42\s+\[maria_dev/);

  await terminal.enter(
    "hadoop jar hadoop-streaming.jar -files mapper.py,reducer.py -input /words -output /counts -mapper mapper.py -reducer 'python3 reducer.py' 2>&1 | tail -1",
    SHELL_PROMPT,
  );
  expect(await terminal.enter('hdfs dfs -cat /counts/part-00000')).toMatch(/be=2\s+not=1\s+or=1\s+to=2/);

  await terminal.paste(`python3 -c 'print(input("name? ").upper())\nwhile True: pass'\n`);
  await terminal.waitFor(/^name\? \s*$/m);
  await page.keyboard.type('amy\n');
  await terminal.waitFor(/AMY/);
  await page.keyboard.press('Control+C');
  await terminal.waitFor(SHELL_PROMPT);

  await workbench.openView('Hive View 2.0');
  await workbench.execute(`add file mapper.py; select transform('a b') using 'python mapper.py' as word, n`);
  await workbench.expectFirstRows([
    ['a', 1],
    ['b', 1],
  ]);

  const started = page.waitForEvent('worker', (worker) => worker.url().includes('python.worker'));
  await workbench.enter(`select transform(1) using 'python3 -c "while True: pass"'`);
  await workbench.button('Execute').click();
  const ended = (await started).waitForEvent('close');
  await workbench.button('Stop').click();
  await expect(workbench.output).toContainText('Stopped');
  await ended;
});

test('the built command has Python', () => {
  const query = `select transform(20) using 'python3 -c "print(int(input()) + 22)"' as n`;
  expect(execFileSync('node', ['dist/node/cli.js', 'hive', '-S', '-e', query], { encoding: 'utf8' })).toBe(
    '42\n',
  );
});
