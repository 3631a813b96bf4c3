import { failureOf } from '../../connection/failure.ts';
import type { Watch } from '../../connection/watch.ts';
import { HiveError } from '../../engine/errors.ts';
import { decodeFile } from '../../engine/values.ts';
import type { AnswerKey } from '../build.ts';
import type { OfferedFile } from '../folder/folder.ts';
import { editionOf } from '../formats/lab.ts';
import { type Submission, SUBMISSION_FORMAT } from '../formats/submission.ts';
import { checkSize, readJson } from '../formats/versioned-json.ts';
import { LabWorker } from './lab-worker.ts';
import type { StartThread } from './protocol.ts';
import type { StepResult } from './replay.ts';

const DEFAULT_SECONDS = 30;
const MAX_THREADS = 4;

/** Of a submission's time, so that one endless query leaves enough for the other steps. */
const STATEMENT_SHARE = 1 / 6;

export interface Grade {
  readonly file: string;
  /** Empty if the file could not be read. */
  readonly student: string;
  /** By step id; a step that was never checked, or not reached, has none. */
  readonly results: ReadonlyMap<string, StepResult>;
  /** The ids of the steps that the student checked. */
  readonly checked: ReadonlySet<string>;
  /** What the instructor should know. */
  readonly remarks: readonly string[];
}

export interface GradingOptions extends Watch<Grade> {
  readonly startThread: StartThread;
  /** How many the machine has. */
  readonly cores?: number;
  /** For one submission, on both sets of data. */
  readonly seconds?: number;
}

/** Gives a grade for every file, in their order, whatever is wrong with any of them. */
export async function gradeAll(
  key: AnswerKey,
  files: readonly OfferedFile[],
  { startThread, cores = 1, seconds = DEFAULT_SECONDS, signal, onProgress }: GradingOptions,
): Promise<Grade[]> {
  const grades: Grade[] = [];
  const waiting = files.entries();
  const editions = new Map([key.lab, ...(key.earlier ?? [])].map((lab) => [editionOf(lab), lab]));
  const workers = Array.from({ length: Math.min(cores, MAX_THREADS) }, () => new LabWorker(startThread));
  const endAll = (): void => workers.forEach((worker) => worker.end());

  async function grade(worker: LabWorker, file: OfferedFile): Promise<Grade> {
    const results = new Map<string, StepResult>();
    const remarks: string[] = [];
    let submission: Submission | undefined;
    try {
      checkSize(SUBMISSION_FORMAT, file.size);
      submission = readJson(SUBMISSION_FORMAT, decodeFile(await file.read(), 'It'));
      if (submission.lab !== key.lab.id) throw new HiveError(`It is for another lab, ${submission.lab}.`);
      const lab = editions.get(submission.edition);
      if (!lab) remarks.push('It was written with other data or another set-up script.');
      signal?.throwIfAborted();
      const statementSeconds = Number((seconds * STATEMENT_SHARE).toPrecision(2));
      await worker.run(
        {
          kind: 'replay',
          key: { lab: lab ?? key.lab, hidden: key.hidden },
          actions: submission.actions,
          statementSeconds,
        },
        seconds,
        (found) => {
          if (found.kind === 'step') results.set(found.result.step, found.result);
        },
      );
    } catch (error) {
      const { headline, explanation } = failureOf(error);
      remarks.push(explanation && !submission ? `${headline}. ${explanation}` : headline);
    }
    const checked = new Set(
      submission?.actions.flatMap((action) => (action.kind === 'check' ? action.step : [])),
    );
    return { file: file.path, student: submission?.student ?? '', results, checked, remarks };
  }

  async function work(worker: LabWorker): Promise<void> {
    for (const [index, file] of waiting) {
      grades[index] = await grade(worker, file);
      signal?.throwIfAborted();
      onProgress?.(grades[index]);
    }
  }

  signal?.addEventListener('abort', endAll);
  await Promise.all(workers.map(work)).finally(endAll);
  return grades.map((one) => withNamesakes(one, grades));
}

function withNamesakes(grade: Grade, all: readonly Grade[]): Grade {
  const name = grade.student.toLowerCase();
  const namesake = name && all.find((other) => other !== grade && other.student.toLowerCase() === name);
  return namesake
    ? { ...grade, remarks: [...grade.remarks, `${namesake.file} has the same name in it.`] }
    : grade;
}
