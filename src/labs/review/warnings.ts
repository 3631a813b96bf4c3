// What can be said of a lab from its solutions' text and outcomes, without running anything more.
import { splitScript, tokenize } from '../../engine/language.ts';
import { compare } from '../checks/compare.ts';
import { takesQuery } from '../checks/run-checks.ts';
import { splitName, tableNamesIn } from '../checks/sources.ts';
import type { Solution } from '../folder/solutions.ts';
import type { Check, Lab, Step } from '../formats/lab.ts';
import type { SolutionRun } from '../run-solution.ts';

/** These three match a statement's tokens, in lower case and with a space between them. */
const CHANGEABLE = /(?<= )(?:(?:rand|uuid|shuffle) \(|unix_timestamp \( \)|current_date |current_timestamp )/;
const DERIVES =
  /^ create (?:\w+ )*?(?:view|table) (?:if not exists )?(\w+(?: \. \w+)?) | insert (?:into|overwrite) (?:table )?(\w+(?: \. \w+)?) /;
const UNORDERED_LIMIT = /^(?!.* order by ).* limit \d/;

export function warningsOf(
  lab: Lab,
  hidden: Lab | undefined,
  solutions: ReadonlyMap<string, Solution>,
): string[] {
  const warnings = hidden
    ? []
    : ['There is no hidden data, so typed-in answers will pass. Put other rows in hidden/.'];
  /** The tables and views that the steps so far have made out of others, as `db.t`. */
  const derived = new Set<string>();
  for (const [at, step] of lab.steps.entries()) {
    const solution = solutions.get(step.id);
    const statements = splitScript(solution?.script ?? '').map(({ text }) => spaced(text));
    const problems = solution
      ? [
          ...guessable(step, hidden?.steps[at]),
          ...unrepeatable(statements),
          ...bypassable(step, solution, statements.at(-1) ?? '', derived),
        ]
      : unsolved(step);
    warnings.push(...problems.map((problem) => `"${step.title}" ${problem}`));
    for (const statement of statements.filter((text) => text.includes(' from '))) {
      const [, created, filled] = DERIVES.exec(statement) ?? [];
      const name = created ?? filled;
      if (name) derived.add(fullName(name.replaceAll(' ', '')));
    }
  }
  return warnings;
}

/** Students who do as the solution does will see its notes. Every LOAD from HDFS has one, which is no fault. */
export function notesOf({ title }: Step, { allowed }: Solution, { statements }: SolutionRun): string[] {
  return statements
    .flatMap(({ outcome }) => outcome.notes)
    .filter(({ cause }) => cause !== 'load-moved-file' && !allowed.includes(`note ${cause}`))
    .map(
      ({ cause, message }) =>
        `"${title}" raises a note: ${message} If that is meant, add "-- allow: note ${cause}".`,
    );
}

function spaced(statement: string): string {
  const words = tokenize(statement).tokens.map(({ image }) => (/^['"]/.test(image) ? "''" : image));
  return ` ${words.join(' ').toLowerCase().replaceAll('`', '')} `;
}

function fullName(table: string): string {
  return splitName(table).join('.');
}

function unsolved({ title, hints }: Step): string[] {
  return hints.length > 0 ? [`has hints but is not checked. Add "-- step: ${title}" to solutions.sql.`] : [];
}

function guessable({ checks }: Step, twin?: Step): string[] {
  const isSame = (check: Check, at: number): boolean => !!twin && !compare(check, twin.checks[at]!.expected);
  return checks.filter(isSame).flatMap(({ probe, expected }) => {
    if (probe.kind === 'rows')
      return 'has the same answer on the hidden data, so a typed-in answer will pass.';
    if (probe.kind !== 'table' || expected.rows.length === 0) return [];
    return `has the same rows in ${probe.table} on the hidden data, so typed-in rows will pass.`;
  });
}

function unrepeatable(statements: readonly string[]): string[] {
  return statements.flatMap((statement) => {
    const call = CHANGEABLE.exec(statement)?.[0].split(' ')[0];
    if (call) return `uses ${call}(), which may give a student’s right answer another value.`;
    return UNORDERED_LIMIT.test(statement)
      ? 'has a LIMIT without ORDER BY, so other rows are just as right.'
      : [];
  });
}

function bypassable(
  step: Step,
  { allowed }: Solution,
  query: string,
  derived: ReadonlySet<string>,
): string[] {
  if (!takesQuery(step)) return [];
  const required = step.checks.map(({ probe }) => probe.kind === 'reads' && fullName(probe.table));
  return [...tableNamesIn(query)]
    .filter((name) => derived.has(fullName(name)) && !required.includes(fullName(name)))
    .filter((name) => !allowed.includes(`no ${name}`))
    .map(
      (name) =>
        `also passes with a query that bypasses ${name}. ` +
        `Add "-- check: reads ${name}" or, if that is right too, "-- allow: no ${name}".`,
    );
}
