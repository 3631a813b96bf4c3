import { answerLines, errorKind, filesOf } from './comparable.ts';
import type { Difference } from './difference.ts';
import { LINE_RULES } from './line-rules.ts';
import type { Outcome } from './play.ts';
import { RULES } from './rules.ts';
import type { Script } from './scripts.ts';

export interface Verdict {
  /** Fewer than the script has, if a difference has left the engines with other tables or rows. */
  compared: number;
  readonly usedRules: Set<string>;
  readonly unexplained: Difference[];
}

type Found = Pick<Difference, 'aspect' | 'path' | 'hive' | 'skep'>;

function without(lines: readonly string[], others: readonly string[]): string[] {
  const rest = [...others];
  return lines.filter((line) => !rest.includes(line) || !rest.splice(rest.indexOf(line), 1));
}

function differingAnswers(sql: string, both: readonly Outcome[], usedRules: Set<string>): Found[] {
  if (both.some(({ error }) => error)) return [];
  let [hive, skep] = both.map((outcome) => answerLines(sql, outcome));
  const distance = (a: string[], b: string[]) => without(a, b).length + without(b, a).length;
  for (const [name, { on, rewrite }] of Object.entries(LINE_RULES)) {
    if (!on.test(sql)) continue;
    const [a, b] = [hive, skep].map((lines) => lines.map(rewrite).filter(Boolean));
    if (distance(a, b) < distance(hive, skep)) usedRules.add(name);
    [hive, skep] = [a, b];
  }
  if (hive.join('\n') === skep.join('\n')) return [];
  // If only the order differs, all lines are shown.
  if (distance(hive, skep) > 0) [hive, skep] = [without(hive, skep), without(skep, hive)];
  return [{ aspect: 'answer', hive: hive.join('\n'), skep: skep.join('\n') }];
}

function differingErrors([{ error: hive = '' }, { error: skep = '' }]: readonly Outcome[]): Found[] {
  return errorKind(hive) === errorKind(skep) ? [] : [{ aspect: 'error', hive, skep }];
}

function differingFiles(both: readonly Outcome[]): Found[] {
  const [hive, skep] = both.map(filesOf);
  const paths = [...new Set([...hive.keys(), ...skep.keys()])].filter(
    (path) => hive.get(path) !== skep.get(path),
  );
  // A folder that only one engine has is judged by what lies in it, if anything does.
  return paths
    .filter((path) => !paths.some((other) => other.startsWith(`${path}/`)))
    .map((path) => ({ aspect: 'file', path, hive: hive.get(path) ?? '', skep: skep.get(path) ?? '' }));
}

/** A difference in a file is judged once: it lasts, and follows the file when its table is renamed. */
function keyOf({ path, hive, skep }: Found): string {
  return JSON.stringify([path.split('/').at(-1), hive, skep]);
}

export function compare({ steps }: Script, hive: readonly Outcome[], skep: readonly Outcome[]): Verdict {
  const verdict: Verdict = { compared: 0, usedRules: new Set(), unexplained: [] };
  const history: string[] = [];
  const judgedFiles = new Set<string>();
  for (const [at, sql] of steps.flatMap((step) => ('sql' in step ? step.sql : [])).entries()) {
    const both = [hive[at], skep[at]];
    const isRefused = hive[at].error !== undefined;
    history.push(isRefused ? `-- ${sql}` : sql);
    verdict.compared++;
    const isOneSidedWrite = isRefused !== (skep[at].error !== undefined) && !/^(SELECT|SHOW|DESC)/.test(sql);
    const files = isOneSidedWrite ? [] : differingFiles(both).filter((each) => !judgedFiles.has(keyOf(each)));
    let isOver = isOneSidedWrite;
    for (const found of [
      ...differingErrors(both),
      ...differingAnswers(sql, both, verdict.usedRules),
      ...files,
    ]) {
      const difference = { ...found, sql, isRefused, history: history.join('\n') };
      const [name, rule] = Object.entries(RULES).find(([, { fits }]) => fits(difference)) ?? [];
      if (rule) verdict.usedRules.add(name);
      else verdict.unexplained.push(difference);
      isOver ||= rule ? rule.endsScript : found.aspect === 'file';
    }
    if (isOver) break;
    for (const file of files) judgedFiles.add(keyOf(file));
  }
  return verdict;
}
