import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { buildLab } from './build.ts';
import { editionOf } from './formats/lab.ts';
import { folderOf, SMALL_LAB } from './testing/classroom.ts';

const build = (changes = {}) => buildLab(folderOf({ ...SMALL_LAB, ...changes }));
const edit = (file: keyof typeof SMALL_LAB, from: string, to: string) => ({
  [file]: SMALL_LAB[file].replace(from, to),
});

test('a built lab has the steps and their outcomes, and nothing that is secret', async () => {
  const { lab, hidden, warnings } = await build();
  expect(lab.steps[0]).toMatchObject({
    id: 'load',
    title: 'Load',
    text: 'Load the file.',
    hints: ['LOAD DATA', 'INPATH'],
  });
  expect(lab.steps[1]).toMatchObject({ points: 3, checks: [{ expected: { rows: [['42']] } }] });
  expect(hidden!.steps[1]!.checks[0]!.expected.rows).toEqual([['70001']]);
  expect(lab.files).toEqual([{ path: '/data/bees.csv', base64: btoa(SMALL_LAB['data/bees.csv']) }]);
  expect(JSON.stringify(lab)).not.toMatch(/model|sum\(|queen|7000|private/);
  expect(warnings).toEqual([]);
});

test('the settings in the manual build', async () => {
  const manual = readFileSync('docs/teaching.md', 'utf8');
  const block = (language: string) => new RegExp(`\`\`\`${language}.*\n([^]*?)\`\`\``).exec(manual)![1];
  const example = {
    'lab.md': `${block('yaml')}${block('markdown')}`.replace('/data/bees/', '/user/maria_dev/'),
    'solutions.sql': block('sql'),
  };
  const { lab, warnings } = await build({ ...example, 'setup.sql': undefined });
  expect(lab.steps.map(({ checks }) => checks.length)).toEqual([2, 1]);
  expect(warnings).toEqual([]);
});

test('files saved on Windows give the same lab', async () => {
  const windows = (file: keyof typeof SMALL_LAB) => ({
    [file]: `\uFEFF${SMALL_LAB[file].replaceAll('\n', '\r\n')}`,
  });
  expect(await build({ ...windows('lab.md'), ...windows('solutions.sql') })).toEqual(await build());
});

test('new wording keeps the edition, and new data does not', async () => {
  const edition = async (changes = {}) => editionOf((await build(changes)).lab);
  expect(await edition(edit('lab.md', 'Count them', 'Count'))).toBe(await edition());
  expect(await edition({ 'data/bees.csv': 'a,1\n' })).not.toBe(await edition());
});

test('a lab warns where a constant would pass', async () => {
  expect((await build({ 'hidden/bees.csv': undefined })).warnings).toEqual([
    expect.stringContaining('no hidden data'),
  ]);
  expect((await build({ 'hidden/bees.csv': 'a,42\n' })).warnings).toEqual([
    expect.stringContaining('"Add up" has the same'),
  ]);
});

test.each([
  [{ 'lab.md': undefined }, /^lab.md: there is no such file\nWrite/],
  [edit('lab.md', '# Bees', ''), /^lab.md: it has no title\nStart/],
  [edit('lab.md', '2. Add up', 'Load'), /^lab.md: .*used twice/],
  [edit('lab.md', 'files:', 'file:'), /^lab.md: file: there is no such setting/],
  [edit('lab.md', '  bees.csv:', '\tbees.csv:'), /^lab.md: Tabs .* line 3/],
  [edit('lab.md', 'bees.csv', 'bee.csv'), /no data\/bee.csv\nDid you mean "bees.csv"/],
  [edit('lab.md', '/data/', '*data'), /^lab.md: Unresolved alias/],
  [edit('lab.md', '/data/', '/data/../../x'), /^lab.md: files: bees.csv: a path may not/],
  [edit('lab.md', '/data/', 'https://example.org/x'), /^lab.md: files: bees.csv: a path starts/],
  [edit('lab.md', 'Sum the counts.', 'word '.repeat(5000)), /^lab.md: steps.1.text: it is longer/],
  [edit('solutions.sql', 'Add up', 'Add ups'), /^solutions.sql, line 6: .*\nDid you mean "Add up"/],
  [edit('solutions.sql', '-- step: Load\n', ''), /^solutions.sql, line 1: this belongs to no step/],
  [edit('solutions.sql', 'check: table', 'chek: table'), /^solutions.sql, line 2: .*\nWrite "-- check:"/],
  [edit('solutions.sql', 'table bees', 'tabel bees'), /^solutions.sql, line 2: .*\nWrite one of/],
  [edit('solutions.sql', 'table bees', 'table wasps'), /^solutions.sql, line 2: There is no table wasps/],
  [edit('solutions.sql', 'table bees', 'rows'), /^solutions.sql, line 2: .*not end with a query\nSay what/],
  [edit('solutions.sql', 'points: 3', 'points: many'), /^solutions.sql, line 7: .*not a number/],
  [
    edit('solutions.sql', 'points: 3', 'check: rows ordered by n'),
    /line 7: .*no column "n"\nChoose from: secret_total/,
  ],
  [edit('solutions.sql', 'sum(n)', 'sum(m)'), /^solutions.sql, line 8: FAILED: SemanticException/],
  [{ 'setup.sql': '\nCREATE TABEL x' }, /^setup.sql, line 2: FAILED: ParseException/],
  [{ 'hidden/wasps.csv': '' }, /^hidden\/wasps.csv: there is no data\/wasps.csv\nName it/],
])('a mistake is named with its file and its fix (%#)', async (changes, message) => {
  await expect(build(changes)).rejects.toThrow(message);
});
