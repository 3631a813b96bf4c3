import * as v from 'valibot';
import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import type { ResultHandle } from '../connection/queries.ts';
import { runScript } from '../connection/script.ts';
import { HiveError } from '../engine/errors.ts';
import { compare } from './checks/compare.ts';
import { observe, observeResult } from './checks/observe.ts';
import { readDataFiles } from './folder/data-files.ts';
import { type Folder, textIn } from './folder/folder.ts';
import { readHandout, type Section } from './folder/handout.ts';
import { chooseFrom, mistake } from './folder/mistake.ts';
import { readSolutions, type Solution, type WantedCheck } from './folder/solutions.ts';
import {
  type Check,
  checkedSteps,
  type Lab,
  LAB_FORMAT,
  type Observation,
  type Step,
} from './formats/lab.ts';
import { checkSize, describeIssue, writeJson } from './formats/versioned-json.ts';
import { openSandbox } from './sandbox.ts';
import { lineAt, scriptError, setUp } from './set-up.ts';
import { slugOf } from './slug.ts';

const STATEMENT_SECONDS = 30;

/** What grading needs. Only `lab` is for students. */
export interface AnswerKey {
  readonly lab: Lab;
  /** The same lab on the hidden data, if there is any. */
  readonly hidden?: Lab;
}

export interface Build extends AnswerKey {
  readonly warnings: readonly string[];
}

/** Runs the solutions, on the lab's data and on the hidden data, and keeps what the checks see. */
export async function buildLab(folder: Folder): Promise<Build> {
  const { settings, title, introduction, sections } = readHandout(
    textIn(folder, 'lab.md', 'Write the title and the steps in it.'),
  );
  const solutions = readSolutions(
    textIn(folder, 'solutions.sql', 'Write the model solutions in it.'),
    sections,
  );
  const data = readDataFiles(folder, settings);
  const setup = textIn(folder, 'setup.sql');

  async function labOn(files: Lab['files']): Promise<Lab> {
    const connection = await openSandbox(STATEMENT_SECONDS);
    const steps: Step[] = [];
    await setUp(connection, { files, setup });
    for (const section of sections) steps.push(await solve(connection, section, solutions.get(section.id)));
    await connection.close();
    return validated({ id: settings.id ?? slugOf(title), title, introduction, files, setup, steps });
  }

  const lab = await labOn(data.visible);
  const hidden = data.hidden && (await labOn(data.hidden).catch(blameHiddenData));
  return { lab, hidden, warnings: [...unsolvedSteps(lab), ...guessableSteps(lab, hidden)] };
}

async function solve(connection: LocalConnection, section: Section, solution?: Solution): Promise<Step> {
  if (!solution) return { ...section, points: 0, checks: [] };
  const { script, line, points } = solution;
  let result: ResultHandle | undefined;
  for await (const { span, outcome } of runScript(
    (text) => connection.queries.execute('solutions', text),
    script,
  )) {
    if (outcome.status !== 'succeeded')
      throw scriptError('solutions.sql', line + lineAt(script, span.start) - 1, outcome);
    result = outcome.result;
  }
  const answer = async (): Promise<Observation> => {
    if (result) return observeResult(connection, result);
    throw new HiveError('the solution does not end with a query', {
      explanation: 'Say what to check instead, for example with "-- check: table NAME".',
    });
  };
  const byDefault: WantedCheck = {
    place: `solutions.sql, line ${line}`,
    probe: { kind: 'rows' },
    orderedBy: [],
  };
  const checks: Check[] = [];
  for (const wanted of solution.checks.length > 0 ? solution.checks : [byDefault]) {
    const expected = await observe(wanted.probe, { connection, answer }).catch((error: unknown) => {
      const { headline, explanation } = failureOf(error);
      throw mistake(wanted.place, headline, explanation ?? 'Change the check, or the solution.');
    });
    checks.push({ probe: wanted.probe, orderedBy: positionsOf(wanted, expected), expected });
  }
  return { ...section, points, checks };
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

function unsolvedSteps({ steps }: Lab): string[] {
  return steps
    .filter(({ checks, hints }) => checks.length === 0 && hints.length > 0)
    .map(({ title }) => `"${title}" has hints but is not checked. Add "-- step: ${title}" to solutions.sql.`);
}

function guessableSteps(lab: Lab, hidden?: Lab): string[] {
  if (!hidden) return ['There is no hidden data, so typed-in answers will pass. Put other rows in hidden/.'];
  const twins = checkedSteps(hidden);
  return checkedSteps(lab)
    .filter(({ checks }, step) =>
      checks.some(
        (check, at) => check.probe.kind === 'rows' && !compare(check, twins[step]!.checks[at]!.expected),
      ),
    )
    .map(({ title }) => `"${title}" has the same answer on the hidden data, so a typed-in answer will pass.`);
}
