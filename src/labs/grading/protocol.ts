import type { Failure } from '../../connection/failure.ts';
import type { AnswerKey, Build, BuildOptions } from '../build.ts';
import type { Folder } from '../folder/folder.ts';
import type { Action } from '../formats/submission.ts';
import type { StepResult } from './replay.ts';

export type Job =
  | { readonly kind: 'build'; readonly folder: Folder; readonly options: BuildOptions }
  | {
      readonly kind: 'replay';
      readonly key: AnswerKey;
      readonly actions: readonly Action[];
      readonly statementSeconds: number;
    };

/** A worker says `ready` once. It answers each job with any number of findings, and then `done` or `failed`. */
export type Report =
  Finding | { readonly kind: 'ready' | 'done' } | { readonly kind: 'failed'; readonly failure: Failure };

export type Finding =
  { readonly kind: 'built'; readonly build: Build } | { readonly kind: 'step'; readonly result: StepResult };

export interface Thread {
  post(job: Job): void;
  end(): void;
}

/** A host's way to run `serveJobs` in a worker. A worker that dies is reported as `failed`. */
export type StartThread = (onReport: (report: Report) => void) => Thread;
