import { expect, test } from 'vitest';
import { buildLab } from './build.ts';
import { scoreOf } from './grading/gradebook.ts';
import { enrol, folderOf, grade, LOAD, SMALL_LAB } from './testing/classroom.ts';

const script = (factor: string) => `import sys\nfor line in sys.stdin: print(int(line) * ${factor})\n`;
const query = (name: string) =>
  `ADD FILE /tmp/${name}; SELECT TRANSFORM(n) USING 'python ${name}' AS m FROM bees;`;

test("a lab with a Python step builds, and grades students' own scripts", async () => {
  const key = await buildLab(
    folderOf({
      ...SMALL_LAB,
      'lab.md':
        '---\nfiles:\n  bees.csv: /data/\n  double.py: file:///tmp/\n---\n# Bees\n\n## 1. Double\nDouble the counts.\n',
      'solutions.sql': `-- step: Double\n${LOAD};\n${query('double.py')}\n`,
      'data/double.py': script('2'),
    }),
  );
  const submissions = [];
  for (const factor of ['(1 + 1)', '3']) {
    const student = await enrol(key.lab);
    await student.connection.files.write('file:///tmp/mine.py', new Blob([script(factor)]), 'replace');
    await student.run(`${LOAD}; ${query('mine.py')}`);
    await student.check(0);
    submissions.push(await student.attempt.handIn(factor));
  }
  expect((await grade(key, submissions)).map((one) => scoreOf(key.lab, one).percent)).toEqual([100, 0]);
});
