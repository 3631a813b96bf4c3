import { failureOf } from '../../connection/failure.ts';
import { buildLab } from '../build.ts';
import type { Job, Report } from './protocol.ts';
import { replay } from './replay.ts';

/** The worker's side of grading. Gives the function that takes each job. */
export function serveJobs(report: (report: Report) => void): (job: Job) => void {
  async function perform(job: Job): Promise<void> {
    if (job.kind === 'build')
      return report({ kind: 'built', build: await buildLab(job.folder, job.options) });
    for await (const result of replay(job.key, job.actions, job.statementSeconds))
      report({ kind: 'step', result });
  }
  report({ kind: 'ready' });
  return (job) =>
    void perform(job).then(
      () => report({ kind: 'done' }),
      (error: unknown) => report({ kind: 'failed', failure: failureOf(error) }),
    );
}
