import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasPassed, PROGRESS_SHELF, type StepProgress } from './attempt/progress.ts';
import { Shelf } from '../connection/shelf.ts';
import type { Step } from './formats/lab.ts';
import { feedbackOf } from './grading/gradebook.ts';
import { enrol, grade, shippedLab } from './testing/classroom.ts';
import { type Simulation, SIMULATIONS } from './testing/students.ts';

/** A query that types out what the lab file expects. */
function typedOut({ checks }: Step) {
  const { columns, rows } = checks[0]!.expected;
  const cells = rows.flat().map((cell) => (cell === null ? 'cast(null as string)' : `'${cell}'`));
  return `select stack(${rows.length}, ${cells.join(', ')}) as (${columns.map((_, at) => `c${at}`).join(', ')})`;
}

describe.each(readdirSync('labs'))('%s', { timeout: 60_000 }, async (name) => {
  const { key, solutions } = await shippedLab(name);
  const { steps } = key.lab;
  const numbersOf = (holds: (step: Step) => boolean) =>
    steps.flatMap((step, at) => (holds(step) ? at + 1 : []));

  async function simulate({ does, checksLate = [] }: Pick<Simulation, 'does' | 'checksLate'>) {
    const student = await enrol(key.lab);
    for (const [at, { id }] of steps.entries()) {
      const work = does[at + 1] ?? solutions.get(id)!.script;
      await (typeof work === 'string' ? student.run(work) : work(student));
      if (!checksLate.includes(at + 1)) await student.check(at);
    }
    for (const number of checksLate) await student.check(number - 1);
    const kept = await new Shelf<StepProgress>(student.connection, PROGRESS_SHELF).list();
    const [marks] = await grade(key, [await student.attempt.handIn('A student')]);
    const statusOf = ({ id }: Step) => marks!.results.get(id)?.status;
    // What the student was shown is what the replay finds on the same data.
    expect(
      numbersOf((step) => statusOf(step) === 'wrong'),
      feedbackOf(key.lab, marks!),
    ).toEqual(numbersOf((step) => !hasPassed(step, kept.find(({ id }) => id === step.id)?.value)));
    const lostUnseen = numbersOf((step) => statusOf(step) === 'not-general');
    return {
      lostUnseen,
      lost: numbersOf((step) => statusOf(step) !== 'right'),
      feedback: feedbackOf(key.lab, marks!),
    };
  }

  test.each(SIMULATIONS.get(name)!)('a student who $who', async (simulation) => {
    const { lost, lostUnseen, feedback } = await simulate(simulation);
    expect(lost, feedback).toEqual(simulation.loses);
    expect(lostUnseen, 'steps that passed Check, and then lost their marks').toEqual([]);
  });

  test('a student who types the answers in', async () => {
    const queried = numbersOf(({ checks }) => checks[0]!.probe.kind === 'rows');
    const does = Object.fromEntries(queried.map((number) => [number, typedOut(steps[number - 1]!)]));
    expect((await simulate({ does })).lost).toEqual(queried);
  });
});
