import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HiveError } from '../../engine/errors.ts';
import { Random } from '../../samples/random.ts';
import { buildLab } from '../build.ts';
import { feedbackOf, scoreOf } from '../grading/gradebook.ts';
import { enrol, folderOf, grade, SMALL_LAB } from '../testing/classroom.ts';
import { LAB_FORMAT } from './lab.ts';
import { SUBMISSION_FORMAT } from './submission.ts';
import { readJson } from './versioned-json.ts';

const MUTATIONS = Number(process.env.SKEP_MUTATIONS ?? 150);
const ODD_VALUES = [
  null,
  -1,
  1e308,
  0.5,
  true,
  '',
  '..',
  '__proto__',
  'x'.repeat(30_000),
  [],
  [[]],
  {},
  undefined,
];
const PROGRAM_FAULT =
  /is not (a function|iterable|defined)|Cannot read|Cannot destructure|undefined|call stack/;

const fixture = (name: string, version = 1) =>
  readFileSync(new URL(`../testing/version-${version}/${name}`, import.meta.url), 'utf8');
const [labText, submissionText] = [fixture('bees.lab.json'), fixture('bees.submission.json')];
const lab = readJson(LAB_FORMAT, labText);

function damageText(text: string, random: Random) {
  const at = random.between(0, text.length);
  return (
    text.slice(0, at) +
    random.pick(['', '"', '0', '\n', '#', ':', '*', '\0']) +
    text.slice(at + random.pick([0, 1, 9, 1e6]))
  );
}

/** Damages the text, or puts something odd in the place of one value. */
function mutate(text: string, random: Random) {
  if (random.chance(0.3)) return damageText(text, random);
  let count = 0;
  const content = JSON.parse(text, (_key, value) => (count++, value));
  let left = random.between(2, count);
  return JSON.stringify(content, (_key, value) => (--left === 0 ? random.pick(ODD_VALUES) : value));
}

function expectClear(error: unknown) {
  expect(error).toBeInstanceOf(HiveError);
  expect((error as HiveError).headline).not.toMatch(/is not a function|Cannot read|call stack/);
}

test('a lab and a submission of version 1 open, and grade as they did', async () => {
  const [one] = await grade({ lab }, [submissionText]);
  expect(one).toMatchObject({ student: 'A student', remarks: [] });
  expect(scoreOf(lab, one!)).toEqual({ points: 4, outOf: 4, percent: 100 });
});

test('a lab and a submission of version 2 open, and grade as they did', async () => {
  const [later, submission] = ['bees.lab.json', 'bees.submission.json'].map((name) => fixture(name, 2));
  const { hidden } = await buildLab(folderOf(SMALL_LAB));
  const [one] = await grade({ lab: readJson(LAB_FORMAT, later!), hidden }, [submission!]);
  expect(scoreOf(lab, one!)).toEqual({ points: 4, outOf: 4, percent: 100 });
});

test('other files are refused by what they are', () => {
  expect(() => readJson(LAB_FORMAT, submissionText)).toThrow('This is not a lab file');
  expect(() => readJson(LAB_FORMAT, JSON.stringify({ ...JSON.parse(labText), version: 3 }))).toThrow(
    'newer Skep',
  );
  expect(() => readJson(LAB_FORMAT, labText.replace('/data/bees', '/../bees'))).toThrow(
    'files.0.path: a path may not',
  );
  expect(() => readJson(SUBMISSION_FORMAT, ' '.repeat(21e6))).toThrow('the limit is 20 MB');
  expect(() =>
    readJson(SUBMISSION_FORMAT, submissionText.replace('files.upload', 'maintenance.restore')),
  ).toThrow('damaged');
});

test('a damaged lab either works or gives a clear error', { timeout: MUTATIONS * 1000 }, async () => {
  const random = new Random(1);
  for (let round = 0; round < MUTATIONS; round++) {
    const open = async () => (await enrol(readJson(LAB_FORMAT, mutate(labText, random)))).check(0);
    await open().catch(expectClear);
  }
});

test('a damaged submission always gets a grade with clear remarks', {
  timeout: MUTATIONS * 1000,
}, async () => {
  const random = new Random(2);
  const submissions = [submissionText, fixture('bees.submission.json', 2)];
  for (let round = 0; round < MUTATIONS; round++) {
    const [one] = await grade({ lab }, [mutate(random.pick(submissions), random)]);
    expect(feedbackOf(lab, one!).replace(/.*is damaged.*/, '')).not.toMatch(PROGRAM_FAULT);
  }
});

test('a damaged folder either builds or gives a clear error', { timeout: MUTATIONS * 1000 }, async () => {
  const random = new Random(3);
  for (let round = 0; round < MUTATIONS; round++) {
    const file = random.pick(['lab.md', 'solutions.sql'] as const);
    await buildLab(folderOf({ ...SMALL_LAB, [file]: damageText(SMALL_LAB[file], random) })).catch(
      expectClear,
    );
  }
});
