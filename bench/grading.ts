import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SUBMISSION_FORMAT } from '../src/labs/formats/submission.ts';
import { writeJson } from '../src/labs/formats/versioned-json.ts';
import { shippedLab } from '../src/labs/testing/classroom.ts';
import { BENCH_FOLDER } from './data-files.ts';
import { type Report, timed } from './page/measure.ts';

/** Times `skep lab grade` from start to exit, on full submissions whose statements all differ in their text. */
export async function timeGrading(count: number): Promise<Report[]> {
  execFileSync('npx', ['vite', 'build', '--mode', 'node', '--logLevel', 'error']);
  const { model } = await shippedLab('1-drivers');
  const scratch = mkdtempSync(join(BENCH_FOLDER, 'grading-'));
  const [handedIn, out] = [join(scratch, 'submissions'), join(scratch, 'grades')];
  mkdirSync(handedIn);
  for (let student = 1; student <= count; student++) {
    const actions = model.actions.map((action) =>
      'text' in action ? { ...action, text: `${action.text} -- ${student}` } : action,
    );
    const text = writeJson(SUBMISSION_FORMAT, { ...model, student: `Student ${student}`, actions });
    writeFileSync(join(handedIn, `${student}.json`), text);
  }
  const command = ['dist/node/cli.js', 'lab', 'grade', 'labs/1-drivers', handedIn, '--out', out];
  const { milliseconds } = await timed(async () => execFileSync(process.execPath, command));
  const fullMarks = readFileSync(join(out, 'gradebook.csv'), 'utf8').split(',10,10,100,').length - 1;
  rmSync(scratch, { recursive: true });
  if (fullMarks !== count) throw new Error(`Only ${fullMarks} of ${count} submissions got full marks`);
  return [
    { title: 'Grading the drivers lab', lines: [{ name: `${count} submissions`, skep: milliseconds }] },
  ];
}
