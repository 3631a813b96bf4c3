import * as v from 'valibot';
import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import { HiveError } from '../engine/errors.ts';
import { observe } from './checks/observe.ts';
import { allPassed, runChecks, takesQuery } from './checks/run-checks.ts';
import { readDataFiles } from './folder/data-files.ts';
import { type Folder, textIn } from './folder/folder.ts';
import { readHandout, type Section } from './folder/handout.ts';
import { chooseFrom, mistake } from './folder/mistake.ts';
import { readSolutions, type Solution, type WantedCheck } from './folder/solutions.ts';
import { type Check, type Lab, LAB_FORMAT, type Observation, type Step } from './formats/lab.ts';
import { checkSize, describeIssue, writeJson } from './formats/versioned-json.ts';
import { cutsTie } from './review/cut-ties.ts';
import { survivingMutants } from './review/survivors.ts';
import { notesOf, warningsOf } from './review/warnings.ts';
import { runSolution, type SolutionRun } from './run-solution.ts';
import { openSandbox } from './sandbox.ts';
import { lineAt, scriptError, setUp } from './set-up.ts';
import { slugOf } from './slug.ts';

const STATEMENT_SECONDS = 30;

/** What grading needs. Only `lab` is for students. */
export interface AnswerKey {
  readonly lab: Lab;
  /** The same lab on the hidden data, if there is any. */
  readonly hidden?: Lab;
  /** The same lab before rows were added, for the work of students who began then. */
  readonly earlier?: readonly Lab[];
}

export interface Build extends AnswerKey {
  readonly warnings: readonly string[];
}

export interface BuildOptions {
  /** Also try wrong answers, and warn of those that pass. Grading has no need to. */
  readonly triesMutants?: boolean;
}

/** Runs the solutions, on the lab's data and on the hidden data, and keeps what the checks see. */
export async function buildLab(folder: Folder, { triesMutants }: BuildOptions = {}): Promise<Build> {
  const { settings, title, introduction, sections } = readHandout(
    textIn(folder, 'lab.md', 'Write the title and the steps in it.'),
  );
  const solutions = readSolutions(
    textIn(folder, 'solutions.sql', 'Write the model solutions in it.'),
    sections,
  );
  const data = readDataFiles(folder, settings);
  const setup = textIn(folder, 'setup.sql');

  const remarks = new Set<string>();

  async function labOn(files: Lab['files']): Promise<Lab> {
    const connection = await openSandbox(STATEMENT_SECONDS);
    const steps: Step[] = [];
    const runs = new Map<Step, SolutionRun>();
    await setUp(connection, { files, setup });
    for (const section of sections) {
      const solution = solutions.get(section.id);
      if (!solution) {
        steps.push({ ...section, points: 0, checks: [] });
        continue;
      }
      const run = await runSolution(connection, solution.script);
      const step = await solvedStep(section, solution, run);
      steps.push(step);
      runs.set(step, run);
      if (files === data.visible) for (const note of notesOf(step, solution, run)) remarks.add(note);
      if (!data.earlier.includes(files) && (await cutsTie(connection, step, run)))
        remarks.add(`"${step.title}" has a LIMIT that cuts through a tie, so other rows are just as right.`);
    }
    if (files === data.visible) await markFleeting(connection, [...runs]);
    await connection.close();
    return validated({ id: settings.id ?? slugOf(title), title, introduction, files, setup, steps });
  }

  const lab = await labOn(data.visible);
  const hidden = data.hidden && (await labOn(data.hidden).catch(blameHiddenData));
  const earlier: Lab[] = [];
  for (const files of data.earlier) earlier.push(await labOn(files));
  const survivors = triesMutants ? await survivingMutants(hidden ? [lab, hidden] : [lab], solutions) : [];
  return {
    lab,
    hidden,
    earlier,
    warnings: [...warningsOf(lab, hidden, solutions), ...remarks, ...survivors],
  };
}

async function solvedStep(
  section: Section,
  solution: Solution,
  { failed, scene }: SolutionRun,
): Promise<Step> {
  const { script, line, points } = solution;
  if (failed)
    throw scriptError('solutions.sql', line + lineAt(script, failed.span.start) - 1, failed.outcome);
  const byDefault: WantedCheck = {
    place: `solutions.sql, line ${line}`,
    probe: { kind: 'rows' },
    orderedBy: [],
  };
  // What a query reads is no answer by itself.
  const hasOutcome = solution.checks.some(({ probe }) => probe.kind !== 'reads');
  const checks: Check[] = [];
  for (const wanted of hasOutcome ? solution.checks : [byDefault, ...solution.checks]) {
    const expected = await observe(wanted.probe, scene).catch((error: unknown) => {
      const { headline, explanation } = failureOf(error);
      throw mistake(wanted.place, headline, explanation ?? 'Change the check, or the solution.');
    });
    checks.push({ probe: wanted.probe, orderedBy: positionsOf(wanted, expected), expected });
  }
  return { ...section, points, checks };
}

/** Marks the steps that no longer pass once all the solutions have run. */
async function markFleeting(connection: LocalConnection, runs: [Step, SolutionRun][]): Promise<void> {
  const lastChange = runs.findLastIndex(([, { hasChanged }]) => hasChanged);
  for (const [step, { statements }] of runs.slice(0, Math.max(lastChange, 0))) {
    const { scene } = await runSolution(connection, takesQuery(step) ? statements.at(-1)!.text : '');
    if (!allPassed(await runChecks(step, scene))) step.isFleeting = true;
  }
}

function positionsOf({ place, orderedBy }: WantedCheck, { columns }: Observation): number[] {
  const names = columns.map(({ name }) => name);
  return orderedBy.map((name) => {
    if (names.includes(name)) return names.indexOf(name);
    throw mistake(place, `the solution gives no column "${name}"`, chooseFrom(name, names));
  });
}

/** What is built must open. */
function validated(lab: Lab): Lab {
  const { issues } = v.safeParse(LAB_FORMAT.schema, lab);
  if (issues) throw mistake('lab.md', describeIssue(issues[0]), 'Keep to the limits in docs/teaching.md.');
  checkSize(LAB_FORMAT, new Blob([writeJson(LAB_FORMAT, lab)]).size);
  return lab;
}

function blameHiddenData(error: unknown): never {
  const { headline, explanation } = failureOf(error);
  throw new HiveError(`With the files in hidden/, ${headline}`, { explanation });
}
