import type { StoredDocument } from '../../connection/documents.ts';
import { logIn, summariesIn } from '../workbench/job-archive.ts';
import {
  type ArchivePage,
  type Job,
  type JobSummary,
  type LoggedStatement,
  summaryOf,
} from '../workbench/jobs.ts';

export interface ListedJob extends Omit<JobSummary, 'status'> {
  readonly status: Job['status'] | 'running';
  /** All that a search looks at, in lower case. */
  readonly searched: string;
  /** An old job's log is unpacked only when it is opened. */
  readonly readLog: () => readonly LoggedStatement[];
}

function listed(job: JobSummary, readLog: ListedJob['readLog']): ListedJob {
  const { id, title, text, databases, variables } = job;
  return {
    ...job,
    readLog,
    searched: [id, title, text, ...databases, ...variables.flat()].join(' ').toLowerCase(),
  };
}

export function archivedJobs(pages: readonly StoredDocument<ArchivePage>[]): ListedJob[] {
  return pages.flatMap(({ value: page }) =>
    summariesIn(page).map((job, index) => listed(job, () => logIn(page, index))),
  );
}

/** Newest first, each once. `running` has the ids of the unfinished jobs that this tab is still running. */
export function allJobs(
  archived: readonly ListedJob[],
  recent: readonly StoredDocument<Job>[],
  running: ReadonlySet<string>,
): ListedJob[] {
  const jobs = new Map<string, ListedJob>();
  for (const job of [
    ...archived,
    ...recent.map((stored) => listed(summaryOf(stored), () => stored.value.statements)),
  ]) {
    if (job.status !== 'unfinished') jobs.set(job.id, job);
    else if (!jobs.has(job.id)) jobs.set(job.id, running.has(job.id) ? { ...job, status: 'running' } : job);
  }
  return [...jobs.values()].sort((first, second) => second.startedAt - first.startedAt);
}
