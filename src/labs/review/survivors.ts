import { allPassed, runChecks } from '../checks/run-checks.ts';
import type { Solution } from '../folder/solutions.ts';
import type { Lab } from '../formats/lab.ts';
import { runSolution } from '../run-solution.ts';
import { openSandbox } from '../sandbox.ts';
import { lineAt, setUp } from '../set-up.ts';
import { type Mutant, mutantsOf } from './mutants.ts';

const STATEMENT_SECONDS = 5;
const TOTAL_SECONDS = 60;
const CHECKPOINT = 'before the step';

/** By step id. */
type Mutants = ReadonlyMap<string, readonly Mutant[]>;

/** Warns of each wrong answer that passes on the lab's data, which is the first of `labs`. */
export async function survivingMutants(
  labs: readonly Lab[],
  solutions: ReadonlyMap<string, Solution>,
): Promise<string[]> {
  const deadline = Date.now() + TOTAL_SECONDS * 1000;
  let mutants: Mutants = new Map(
    Array.from(solutions, ([id, { script, allowed }]) => [
      id,
      mutantsOf(script).filter(({ name }) => !allowed.includes(name.toLowerCase())),
    ]),
  );
  const shownAsRight = (mutants = await survivorsOn(labs[0]!, solutions, mutants, deadline));
  for (const lab of labs.slice(1)) mutants = await survivorsOn(lab, solutions, mutants, deadline);
  const warnings = labs[0]!.steps.flatMap(({ id, title }) =>
    (shownAsRight.get(id) ?? []).map((mutant) => {
      const { name, offset } = mutant;
      const { line, script } = solutions.get(id)!;
      const place = `solutions.sql, line ${line + lineAt(script, offset) - 1}`;
      return mutants.get(id)!.includes(mutant)
        ? `"${title}" also passes with ${name} (${place}). ` +
            `Add rows or a check that tell the two apart or, if both are right, "-- allow: ${name}".`
        : `"${title}" passes Check with ${name} (${place}), which then loses the marks on the hidden data. ` +
            'Add rows that tell the two apart to the data that students have.';
    }),
  );
  if (Date.now() > deadline) warnings.push(`Not all wrong answers were tried within ${TOTAL_SECONDS} s.`);
  return warnings;
}

/** Each mutant runs where the model solutions of the steps before have left the workspace. */
async function survivorsOn(
  lab: Lab,
  solutions: ReadonlyMap<string, Solution>,
  mutants: Mutants,
  deadline: number,
): Promise<Mutants> {
  const survivors = new Map<string, Mutant[]>();
  const connection = await openSandbox(STATEMENT_SECONDS);
  const { history, queries } = connection;
  await setUp(connection, lab);
  for (const step of lab.steps.filter(({ id }) => solutions.has(id))) {
    survivors.set(step.id, []);
    await history.createCheckpoint(CHECKPOINT);
    for (const mutant of mutants.get(step.id) ?? []) {
      if (Date.now() > deadline) break;
      const { statements, failed, hasChanged, scene } = await runSolution(connection, mutant.script);
      if (!failed && allPassed(await runChecks(step, scene))) survivors.get(step.id)!.push(mutant);
      for (const { outcome } of statements) if (outcome.result) await queries.release(outcome.result.id);
      if (hasChanged) await history.restoreCheckpoint(CHECKPOINT);
    }
    await history.deleteCheckpoint(CHECKPOINT);
    await runSolution(connection, solutions.get(step.id)!.script);
  }
  await connection.close();
  return survivors;
}
