import type { LocalConnection } from '../../connection/connection.ts';
import { withoutPasswords } from '../../connection/passwords.ts';
import { holdsPassword } from '../../connection/scope.ts';
import { Shelf } from '../../connection/shelf.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { perWorkspace } from './connection.ts';
import { ARCHIVE_SHELF, type ArchivePage, JOBS_SHELF, type Job, PAGE_JOBS, withoutPlans } from './jobs.ts';

function withoutJobPasswords(job: Job): Job {
  const statements = job.statements.map(withoutPlans).map(({ text, log, failure, ...rest }) => ({
    ...rest,
    text: withoutPasswords(text),
    log: log.map(withoutPasswords),
    failure: failure && { ...failure, headline: withoutPasswords(failure.headline) },
  }));
  const variables = job.variables?.filter((variable) => !holdsPassword(variable));
  return { ...job, text: withoutPasswords(job.text), variables, statements };
}

class JobHistory {
  /** The unfinished jobs that this tab is still running. */
  readonly running = new Set<string>();
  readonly #shelf: Shelf<Job>;
  readonly #archive: Shelf<ArchivePage>;
  #writes: Promise<unknown> = Promise.resolve();
  #finished = 0;

  constructor(connection: LocalConnection) {
    this.#shelf = new Shelf(connection, JOBS_SHELF);
    this.#archive = new Shelf(connection, ARCHIVE_SHELF);
  }

  record(id: string, job: Job): void {
    if (job.status === 'unfinished') this.running.add(id);
    this.#write(async () => {
      await this.#shelf.update(id, () => withoutJobPasswords(job));
      if (job.status === 'unfinished') return;
      this.running.delete(id);
      // The job is kept either way, and the next round tries again.
      if (this.#finished++ % PAGE_JOBS === 0) await Promise.allSettled([this.#archiveOldest()]);
    });
  }

  /** One at a time, so that a job's start cannot overwrite its end. */
  #write(write: () => Promise<void>): void {
    this.#writes = this.#writes
      .then(write)
      .catch((error) => notifyFailure('The job was not kept in JOBS', error));
  }

  async #archiveOldest(): Promise<void> {
    if ((await this.#shelf.list()).length < 2 * PAGE_JOBS) return;
    const { archiveOldJobs } = await import('./job-archive.ts');
    await archiveOldJobs(this.#shelf, this.#archive);
  }
}

export const jobHistoryOf = perWorkspace((connection) => new JobHistory(connection));
