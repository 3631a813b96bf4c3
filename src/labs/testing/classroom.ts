import { runScript } from '../../connection/script.ts';
import { readLabFolder } from '../../node/labs/offered-files.ts';
import type { ScriptedShell } from '../../shell/api.ts';
import { openScriptedShell } from '../../shell/scripted-shell.ts';
import { Attempt } from '../attempt/attempt.ts';
import { type AnswerKey, buildLab } from '../build.ts';
import { textIn } from '../folder/folder.ts';
import { readSolutions } from '../folder/solutions.ts';
import type { Lab } from '../formats/lab.ts';
import { SUBMISSION_FORMAT, type Submission } from '../formats/submission.ts';
import { writeJson } from '../formats/versioned-json.ts';
import { type GradingOptions, gradeAll } from '../grading/grade.ts';
import type { StartThread } from '../grading/protocol.ts';
import { serveJobs } from '../grading/serve-jobs.ts';
import { openSandbox } from '../sandbox.ts';
import { setUp } from '../set-up.ts';

const encoder = new TextEncoder();

export const SMALL_LAB = {
  'lab.md': `---
files:
  bees.csv: /data/
---
# Bees

Count them.

## 1. Load
Load the file.

> Hint: LOAD DATA
> Hint: INPATH

<!-- a private note -->

## 2. Add up
Sum the counts.
`,
  'solutions.sql': `-- step: Load
-- check: table bees
-- check: files /data
LOAD DATA INPATH '/data/bees.csv' INTO TABLE bees;

-- step: Add up
-- points: 3
SELECT sum(n) AS secret_total FROM bees WHERE 'model' = 'model';
`,
  'setup.sql': "CREATE TABLE bees (kind STRING, n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';",
  'data/bees.csv': 'worker,40\ndrone,2\n',
  'hidden/bees.csv': 'queen,1\nworker,70000\n',
};

export const LOAD = "LOAD DATA INPATH '/data/bees.csv' INTO TABLE bees";

export function folderOf(files: Record<string, string | undefined>) {
  return new Map(
    Object.entries(files).flatMap(([path, text]) =>
      text === undefined ? [] : [[path, encoder.encode(text)] as const],
    ),
  );
}

/** A student at the start of a lab. */
export async function enrol(lab: Lab) {
  const connection = await openSandbox(60);
  await setUp(connection, lab);
  const gaps: unknown[] = [];
  const fixedEdits: string[] = [];
  const attempt = new Attempt(lab, connection, {
    onQuery() {},
    onGap: (error) => gaps.push(error),
    onFixedEdit: (path) => fixedEdits.push(path),
  });
  let shell: Promise<ScriptedShell> | undefined;
  return {
    attempt,
    gaps,
    fixedEdits,
    connection: attempt.connection,
    check: (index: number) => attempt.check(lab.steps[index]!),
    /** Types command lines in the terminal. */
    type: async (...lines: string[]) => {
      for (const line of lines) {
        const { exitCode, stderr } = await (
          await (shell ??= openScriptedShell(attempt.connection, 'maria_dev'))
        ).run(line);
        if (exitCode !== 0) throw new Error(`${line}: ${stderr}`);
      }
    },
    /** Changes a file in the editor of Files View. */
    edit: async (path: string, change: (text: string) => string) => {
      const { files } = attempt.connection;
      const text = change(await (await files.download(path)).text());
      await files.save(path, new Blob([text]), (await files.stat(path))!.contentId);
    },
    /** Lets go of each result, as the terminal does. */
    run: async (script: string) => {
      for await (const { outcome } of runScript(
        (text) => attempt.connection.queries.execute('main', text),
        script,
      )) {
        if (outcome.failure) throw new Error(outcome.failure.headline);
        if (outcome.result) await attempt.connection.queries.release(outcome.result.id);
      }
    },
  };
}

export type Student = Awaited<ReturnType<typeof enrol>>;

/** A lab in labs/, with the submission of a student who runs its model solutions. */
export async function shippedLab(name: string) {
  const folder = await readLabFolder(`labs/${name}`);
  const key = await buildLab(folder);
  const solutions = readSolutions(textIn(folder, 'solutions.sql'), key.lab.steps);
  const student = await enrol(key.lab);
  for (const [index, { id }] of key.lab.steps.entries()) {
    await student.run(solutions.get(id)!.script);
    await student.check(index);
  }
  return { key, folder, solutions, model: await student.attempt.handIn('Model') };
}

/** A thread that cannot be ended, so it serves only for work that ends by itself. */
export const inThisThread: StartThread = (onReport) => ({
  post: serveJobs((report) => queueMicrotask(() => onReport(report))),
  end() {},
});

export function grade(key: AnswerKey, handedIn: (Submission | string)[], options?: Partial<GradingOptions>) {
  const files = handedIn.map((one, index) => {
    const bytes = encoder.encode(typeof one === 'string' ? one : writeJson(SUBMISSION_FORMAT, one));
    return { path: `${index}.json`, size: bytes.length, read: async () => bytes };
  });
  return gradeAll(key, files, { startThread: inThisThread, seconds: 600, ...options });
}
