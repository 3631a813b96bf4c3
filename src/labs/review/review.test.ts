import { expect, test } from 'vitest';
import { buildLab } from '../build.ts';
import { folderOf, SMALL_LAB } from '../testing/classroom.ts';

const ROWS = { 'data/bees.csv': 'a,40\nb,2\nb,5\n', 'hidden/bees.csv': 'c,1\nd,70\nd,30\n' };

/** The warnings about the small lab, with another solution to its second step. */
async function warnings(solution: string, files: Record<string, string> = {}) {
  const first = SMALL_LAB['solutions.sql'].split('-- points')[0];
  const folder = folderOf({ ...SMALL_LAB, ...ROWS, 'solutions.sql': `${first}${solution}`, ...files });
  return (await buildLab(folder, { triesMutants: true })).warnings;
}

const ranked = 'select kind from (select kind, rank() over (order by n desc) r from bees) t where r = 1';

test.each([
  ['select n from bees where n < 10', '<= for <', 'c,10\nd,70\n'],
  ['select n from bees where n between 2 and 35', 'BETWEEN without its end', 'c,35\nd,70\n'],
  [ranked, 'row_number for rank', 'c,9\nd,9\n'],
  ['select count(distinct n), sum(n) from bees', 'no DISTINCT', 'c,9\nd,9\n'],
  ['select count(n), sum(n) from bees', 'count(*) for count of a column', 'c,9\nd,\n'],
  [
    "select n from bees where kind like '_' and n is not null and n != 2 and n != 1",
    "no kind like '_'",
    'cc,9\nd,\ne,1\n',
  ],
])('%s passes with %s, until the hidden data tells them apart', async (solution, mutant, hidden) => {
  const warning = expect.stringContaining(`"Add up" also passes with ${mutant} (solutions.sql, line 7)`);
  expect(await warnings(solution)).toContainEqual(warning);
  expect(await warnings(solution, { 'hidden/bees.csv': hidden })).not.toContainEqual(warning);
  expect((await warnings(`-- allow: ${mutant}\n${solution}`)).join()).not.toContain(mutant);
});

test('a wrong answer that only the hidden data catches is warned of, until rows are added', async () => {
  const [solution, hidden] = ['select n from bees where n < 10', { 'hidden/bees.csv': 'c,10\nd,70\n' }];
  expect(await warnings(solution, hidden)).toEqual([expect.stringContaining('passes Check with <= for <')]);
  expect(await warnings(solution, { ...hidden, 'added/1/bees.csv': 'e,10\n' })).toEqual([]);
});

const VIEW = '-- check: table v\ncreate view v as select n from bees';

test.each([
  [VIEW, 'TABLE for VIEW', `-- check: storage v\n${VIEW}`],
  [
    'select n from bees order by n desc',
    'no DESC',
    '-- check: rows ordered by n\nselect n from bees order by n desc',
  ],
  ['-- check: table bees\nselect 1', 'nothing at all', 'select n from bees'],
  [
    '-- check: table t\ncreate table t as select 1',
    'typed-in rows',
    '-- check: table t\ncreate table t as select n from bees',
  ],
  ['select n + rand() from bees', 'uses rand()', "select n, 'rand()' from bees"],
  [
    'select n, current_date from bees',
    'uses current_date()',
    "select n, unix_timestamp('2020-01-01 00:00:00') from bees",
  ],
  ['select n from bees limit 1', 'LIMIT without ORDER BY', 'select n from bees order by n limit 1'],
  [
    '-- check: rows ordered by kind\nselect kind, n from bees order by kind limit 2',
    'cuts through a tie',
    '-- check: rows ordered by kind\nselect kind, n from bees order by kind limit 1',
  ],
  ['select n, cast(kind as int) from bees', 'raises a note', 'select n, kind from bees'],
])('%j is warned of: %s', async (solution, words, mended) => {
  expect((await warnings(solution)).join()).toContain(words);
  expect((await warnings(mended)).join()).not.toContain(words);
});

test('a query that could bypass an earlier step is warned of', async () => {
  const lab = { 'lab.md': `${SMALL_LAB['lab.md']}\n## Use it\n` };
  const solution = (check: string) =>
    `-- check: storage v\n${VIEW};\n-- step: Use it\n${check}\nselect n from v`;
  expect(await warnings(solution(''), lab)).toEqual([expect.stringContaining('bypasses v')]);
  expect(await warnings(solution('-- check: reads v'), lab)).toEqual([]);
});

test('no comment in lab.md reaches students, but for those in code', async () => {
  const text = `# Bees <!-- secret -->
## Load
Load <!-- secret

## secret
\`\`\`
--> it, as \`<!-- shown -->\` says.

- one <!-- secret -->

      <!-- secret -->

[//]: # (secret)

> Hint: LOAD <!-- secret -->

## Add up <!-- secret -->
<!-- secret --> Sum them.
\`\`\`xml
<!-- shown -->
\`\`\`
`;
  const { lab } = await buildLab(
    folderOf({ ...SMALL_LAB, 'lab.md': `---\nfiles:\n  bees.csv: /data/\n---\n${text}` }),
  );
  expect(
    JSON.stringify([lab.title, lab.steps.map((step) => [step.title, step.text, step.hints])]),
  ).not.toContain('secret');
  expect(lab.steps[0]!.text).toContain('`<!-- shown -->` says.');
  expect(lab.steps[1]!.text).toBe('Sum them.\n\n```xml\n<!-- shown -->\n```');
});
