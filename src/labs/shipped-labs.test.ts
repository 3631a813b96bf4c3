import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildLab } from './build.ts';
import { takesQuery } from './checks/run-checks.ts';
import type { Step } from './formats/lab.ts';
import type { Action } from './formats/submission.ts';
import { scoreOf } from './grading/gradebook.ts';
import { grade, shippedLab } from './testing/classroom.ts';

const released = (name: string) => readFileSync(`src/labs/testing/version-1/${name}.submission.json`, 'utf8');

const NUMBERS = '(select explode(split(space(20000), " ")) as x)';
const ENDLESS = `select count(*) from ${NUMBERS} a, ${NUMBERS} b, ${NUMBERS} c where length(concat(a.x, b.x, c.x)) > rand()`;

describe.each(readdirSync('labs'))('%s', async (name) => {
  const { key, folder, model } = await shippedLab(name);
  const queried = key.lab.steps.filter(takesQuery);
  const answering = (answer: (step: Step) => string | false) => ({
    ...model,
    actions: model.actions.map((action): Action => {
      if (action.kind !== 'answer') return action;
      return { ...action, text: answer(queried.find(({ id }) => id === action.step)!) || action.text };
    }),
  });

  test('its solutions score 100%, and every step has a hint', async () => {
    expect(scoreOf(key.lab, (await grade(key, [model]))[0]!).percent).toBe(100);
    expect(key.lab.steps.filter(({ hints }) => hints.length === 0)).toEqual([]);
  });

  test('the build has nothing to warn of: no mutant of a solution passes', { timeout: 120_000 }, async () => {
    expect((await buildLab(folder, { triesMutants: true })).warnings).toEqual([]);
  });

  test.runIf(name !== '0-first')(
    'a submission of version 1 keeps its full marks, and its edition',
    async () => {
      const [one] = await grade(key, [released(name)]);
      expect([scoreOf(key.lab, one!).percent, one!.remarks]).toEqual([100, []]);
    },
  );

  test('wrong answers score nothing', async () => {
    const actions = model.actions.filter(({ kind }) => kind !== 'statement');
    const wrong = actions.map((action) =>
      action.kind === 'answer' ? { ...action, text: 'select 1' } : action,
    );
    expect(scoreOf(key.lab, (await grade(key, [{ ...model, actions: wrong }]))[0]!).points).toBe(0);
  });

  test('an answer that never ends is stopped', async () => {
    const [step] = queried;
    const [one] = await grade({ lab: key.lab }, [answering((other) => other === step && ENDLESS)], {
      seconds: 6,
    });
    const { status, verdicts } = one!.results.get(step!.id)!;
    expect([status, verdicts[0]!.difference?.problem]).toEqual([
      'wrong',
      'The statement was stopped after 1 s.',
    ]);
  });
});

test('a header that sed removed counts in a submission of version 1 too, which holds only the bytes', async () => {
  const [one] = await grade((await shippedLab('1-drivers')).key, [released('1-drivers-sed')]);
  expect([...one!.results.values()].map(({ status }) => status)).toEqual(['right', 'right', 'right']);
});

test('each faulty query of the pitfalls lab is wrong in the way that it says', async () => {
  const { key, model } = await shippedLab('3-pitfalls');
  const faulty = (id: string) =>
    /```sql\n([^]*?);/.exec(key.lab.steps.find((step) => step.id === id)!.text)![1]!;
  const actions = model.actions.map((action) =>
    action.kind === 'answer' ? { ...action, text: faulty(action.step) } : action,
  );
  const [one] = await grade(key, [{ ...model, actions }]);
  const problems = [...one!.results.values()]
    .slice(1)
    .map(({ verdicts }) => verdicts[0]!.difference?.problem);
  expect(problems).toEqual(Array(5).fill(expect.stringMatching(/^[1-9]\d* rows missing/)));
});
