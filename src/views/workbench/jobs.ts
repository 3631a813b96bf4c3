import type { LocalConnection } from '../../connection/connection.ts';
import { withoutPasswords } from '../../connection/passwords.ts';
import type { Outcome } from '../../connection/queries.ts';
import { Shelf } from '../../connection/shelf.ts';
import { notifyFailure } from '../../ui/notifications.ts';
import { perWorkspace } from './connection.ts';

export const JOBS_SHELF = 'jobs';
const KEPT_JOBS = 500;

/** What is kept of a statement once its rows are gone. */
export interface LoggedStatement extends Omit<Outcome, 'result'> {
  readonly text: string;
  readonly rowCount?: number;
}

/** One press of Execute. */
export interface Job {
  readonly title: string;
  readonly text: string;
  /** A job stays `unfinished` if its tab is closed while it runs. */
  readonly status: Outcome['status'] | 'unfinished';
  readonly startedAt: number;
  /** The cluster that it ran on. Absent for this browser. */
  readonly server?: string;
  readonly milliseconds?: number;
  readonly statements: readonly LoggedStatement[];
}

export function loggedStatement(text: string, { result, ...outcome }: Outcome): LoggedStatement {
  return { ...outcome, text, rowCount: result?.hasMore ? undefined : result?.rowCount };
}

function withoutJobPasswords(job: Job): Job {
  const statements = job.statements.map(({ text, log, failure, ...rest }) => ({
    ...rest,
    text: withoutPasswords(text),
    log: log.map(withoutPasswords),
    failure: failure && { ...failure, headline: withoutPasswords(failure.headline) },
  }));
  return { ...job, text: withoutPasswords(job.text), statements };
}

class JobHistory {
  /** The unfinished jobs that this tab is still running. */
  readonly running = new Set<string>();
  readonly #shelf: Shelf<Job>;
  #writes: Promise<unknown>;

  constructor(connection: LocalConnection) {
    this.#shelf = new Shelf(connection, JOBS_SHELF);
    this.#writes = Promise.resolve();
    this.#write(() => this.#forgetOldest());
  }

  record(id: string, job: Job): void {
    if (job.status === 'unfinished') this.running.add(id);
    this.#write(async () => {
      await this.#shelf.update(id, () => withoutJobPasswords(job));
      if (job.status !== 'unfinished') this.running.delete(id);
    });
  }

  /** One at a time, so that a job's start cannot overwrite its end. */
  #write(write: () => Promise<void>): void {
    this.#writes = this.#writes
      .then(write)
      .catch((error) => notifyFailure('The job was not kept in JOBS', error));
  }

  async #forgetOldest(): Promise<void> {
    const oldest = (await this.#shelf.list()).slice(0, -KEPT_JOBS);
    if (oldest.length > 0) await this.#shelf.remove(...oldest.map(({ id }) => id));
  }
}

export const jobHistoryOf = perWorkspace((connection) => new JobHistory(connection));
