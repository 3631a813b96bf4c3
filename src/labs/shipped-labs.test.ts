import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { takesQuery } from './checks/run-checks.ts';
import type { Step } from './formats/lab.ts';
import type { Action } from './formats/submission.ts';
import { scoreOf } from './grading/gradebook.ts';
import { grade, shippedLab } from './testing/classroom.ts';

const NUMBERS = '(select explode(split(space(20000), " ")) as x)';
const ENDLESS = `select count(*) from ${NUMBERS} a, ${NUMBERS} b, ${NUMBERS} c where length(concat(a.x, b.x, c.x)) > rand()`;

/** A query that types out what the lab file expects. */
function typedOut({ checks }: Step) {
  const { columns, rows } = checks[0]!.expected;
  const cells = rows.flat().map((cell) => (cell === null ? 'cast(null as string)' : `'${cell}'`));
  return `select stack(${rows.length}, ${cells.join(', ')}) as (${columns.map((_, at) => `c${at}`).join(', ')})`;
}

describe.each(readdirSync('labs'))('%s', async (name) => {
  const { key, model } = await shippedLab(name);
  const queried = key.lab.steps.filter(takesQuery);
  const answering = (answer: (step: Step) => string | false) => ({
    ...model,
    actions: model.actions.map((action): Action => {
      if (action.kind !== 'answer') return action;
      return { ...action, text: answer(queried.find(({ id }) => id === action.step)!) || action.text };
    }),
  });
  const statuses = async (submission: typeof model) => {
    const [one] = await grade(key, [submission]);
    return new Set(queried.map(({ id }) => one!.results.get(id)?.status));
  };

  test('its solutions score 100%, and every step has a hint', async () => {
    expect(scoreOf(key.lab, (await grade(key, [model]))[0]!).percent).toBe(100);
    expect(key.warnings).toEqual([]);
    expect(key.lab.steps.filter(({ hints }) => hints.length === 0)).toEqual([]);
  });

  test('wrong answers score nothing', async () => {
    const actions = model.actions.filter(({ kind }) => kind !== 'statement');
    const wrong = actions.map((action) =>
      action.kind === 'answer' ? { ...action, text: 'select 1' } : action,
    );
    expect(scoreOf(key.lab, (await grade(key, [{ ...model, actions: wrong }]))[0]!).points).toBe(0);
  });

  test('constants pass on the lab’s data only', async () => {
    expect(await statuses(answering(typedOut))).toEqual(new Set(['not-general']));
  });

  test('an answer that never ends is stopped', async () => {
    const [step] = queried;
    const [one] = await grade({ lab: key.lab }, [answering((other) => other === step && ENDLESS)], {
      seconds: 6,
    });
    expect(one!.results.get(step!.id)).toMatchObject({
      status: 'wrong',
      verdicts: [{ difference: { problem: 'The statement was stopped after 1 s.' } }],
    });
  });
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
