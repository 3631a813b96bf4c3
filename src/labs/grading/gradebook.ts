import { quoteForSpreadsheet } from '../../exporter/delimited.ts';
import type { RowSample } from '../checks/compare.ts';
import type { Verdict } from '../checks/run-checks.ts';
import { checkedSteps, type Lab, type Step } from '../formats/lab.ts';
import { slugOf } from '../slug.ts';
import type { Grade } from './grade.ts';
import type { StepResult } from './replay.ts';

export const GRADEBOOK = 'gradebook.csv';

const SUMMARIES: Record<StepResult['status'], string> = {
  right: 'Right.',
  wrong: 'Not right.',
  'not-general': 'Right on the lab’s data, but not on other data of the same kind.',
};

function pointsFor({ results }: Grade, { id, points }: Step): number {
  return results.get(id)?.status === 'right' ? points : 0;
}

function total(lab: Lab, pointsOf: (step: Step) => number): number {
  return Number(
    checkedSteps(lab)
      .reduce((sum, step) => sum + pointsOf(step), 0)
      .toFixed(2),
  );
}

export function scoreOf(lab: Lab, grade: Grade): { points: number; outOf: number; percent: number } {
  const points = total(lab, (step) => pointsFor(grade, step));
  const outOf = total(lab, (step) => step.points);
  return { points, outOf, percent: outOf > 0 ? Math.round((1000 * points) / outOf) / 10 : 0 };
}

/** All that grading gives, as text by file name: gradebook.csv, and a file of feedback for each submission. */
export function reportFiles(lab: Lab, grades: readonly Grade[]): Map<string, string> {
  const files = new Map([[GRADEBOOK, gradebookOf(lab, grades)]]);
  for (const grade of grades) {
    const stem = `feedback/${slugOf(grade.student) || slugOf(grade.file.split('/').at(-1)!) || 'unnamed'}`;
    let name = `${stem}.txt`;
    for (let copy = 2; files.has(name); copy++) name = `${stem}.${copy}.txt`;
    files.set(name, feedbackOf(lab, grade));
  }
  return files;
}

function gradebookOf(lab: Lab, grades: readonly Grade[]): string {
  const steps = checkedSteps(lab);
  const header = [
    'Student',
    'File',
    'Points',
    'Out of',
    'Percent',
    ...steps.map(({ title }) => title),
    'Remarks',
  ];
  const rows = grades.map((grade) => {
    const { points, outOf, percent } = scoreOf(lab, grade);
    const figures = [points, outOf, percent, ...steps.map((step) => pointsFor(grade, step))].map(String);
    return [oneLine(grade.student), oneLine(grade.file), ...figures, oneLine(grade.remarks.join(' '))];
  });
  const lines = [header, ...rows].map(
    (row) => `${row.map((cell) => cell && quoteForSpreadsheet(cell)).join(',')}\r\n`,
  );
  // The byte order mark tells Excel that the text is UTF-8.
  return `\uFEFF${lines.join('')}`;
}

export function feedbackOf(lab: Lab, grade: Grade): string {
  const { points, outOf } = scoreOf(lab, grade);
  const lines = [lab.title, `${grade.student || grade.file}: ${points} of ${outOf}`, ...grade.remarks];
  for (const step of checkedSteps(lab)) {
    const result = grade.results.get(step.id);
    lines.push(
      '',
      `${lab.steps.indexOf(step) + 1}. ${step.title}: ${pointsFor(grade, step)} of ${step.points}`,
    );
    const isUnreached = grade.checked.has(step.id) || !grade.student;
    const absence = isUnreached ? 'It was not graded, for the reason above.' : 'It was not checked.';
    lines.push(...(result ? linesAbout(result) : [absence]).map((line) => `   ${line}`));
  }
  return `${lines.map(oneLine).join('\n')}\n`;
}

function linesAbout({ status, verdicts, failures, onHiddenData }: StepResult): string[] {
  const mishaps = status === 'wrong' ? failures.map((failure) => `Failed in the replay: ${failure}`) : [];
  return [
    SUMMARIES[status],
    ...verdicts.flatMap(linesOfVerdict),
    ...mishaps,
    ...(onHiddenData?.checks.map((subject) => `${subject}: not right on the other data.`) ?? []),
    ...(onHiddenData?.actions.map((action) => `Failed on the other data: ${action}`) ?? []),
  ];
}

function linesOfVerdict({ subject, difference }: Verdict): string[] {
  if (!difference) return [];
  const listed = (label: string, sample?: RowSample): string[] =>
    sample?.first.map((row) => `  ${label} ${row.map((cell) => cell ?? 'NULL').join(' | ')}`) ?? [];
  const { problem, rows } = difference;
  return [`${subject}: ${problem}`, ...listed('missing:', rows?.missing), ...listed('extra:  ', rows?.extra)];
}

/** Students' text cannot start a line of its own, or send commands to a terminal. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}
