import type { StoredDocument } from '../../connection/documents.ts';
import type { Outcome, Variables } from '../../connection/queries.ts';

export const JOBS_SHELF = 'jobs';
export const ARCHIVE_SHELF = 'job-archive';
/** So many old jobs make a page of the archive, and at least so many of the newest stay out of it. */
export const PAGE_JOBS = 200;

/** Both parts are JSON arrays in one order, gzipped and in Base64. The list of jobs needs only the first. */
export interface ArchivePage {
  readonly format: 1;
  readonly summaries: string;
  readonly logs: string;
}

/** What is kept of a statement once its rows are gone. */
export interface LoggedStatement extends Omit<Outcome, 'result'> {
  readonly text: string;
  readonly rowCount?: number;
}

/** One press of Execute. */
export interface Job {
  readonly title: string;
  readonly text: string;
  /** The database and the variables that it started with. Version 1 kept neither. */
  readonly database?: string;
  readonly variables?: Variables;
  /** A job stays `unfinished` if its tab is closed while it runs. */
  readonly status: Outcome['status'] | 'unfinished';
  readonly startedAt: number;
  /** The cluster that it ran on. Absent for this browser. */
  readonly server?: string;
  readonly milliseconds?: number;
  readonly statements: readonly LoggedStatement[];
}

/** A job without its log. */
export interface JobSummary extends Omit<Job, 'statements' | 'database'> {
  readonly id: string;
  /** The one that it started in, and then any that it went on to USE. */
  readonly databases: readonly string[];
  readonly variables: Variables;
}

/** Each statement has the database that it left the session in, which tells where a job of version 1 started. */
export function summaryOf({ id, value }: Pick<StoredDocument<Job>, 'id' | 'value'>): JobSummary {
  const { statements, database, variables = [], ...job } = value;
  const databases = new Set([database, ...statements.map((statement) => statement.database)]);
  return { ...job, id, variables, databases: [...databases].filter((name) => name !== undefined) };
}

/** JOBS shows no plans, and they are most of a job's size. */
export function withoutPlans(statement: LoggedStatement): LoggedStatement {
  return { ...statement, stageGraphs: undefined };
}

export function loggedStatement(text: string, { result, ...outcome }: Outcome): LoggedStatement {
  return { ...outcome, text, rowCount: result?.hasMore ? undefined : result?.rowCount };
}
