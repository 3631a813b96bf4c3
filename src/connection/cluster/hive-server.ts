import { HiveError } from '../../engine/errors.ts';
import type { Field } from '../../engine/values.ts';
import { type Failure, failureOf } from '../failure.ts';
import type { JdbcUrl, Pairs } from '../jdbc-url.ts';

/**
 * One HiveServer2, reached directly from Node or through the bridge from a page. Sessions and operations are known by
 * ids. Arguments and answers survive JSON, and a call that fails rejects with a `ClusterError`.
 */
export interface HiveServer {
  open(login: ClusterLogin): Promise<OpenedSession>;
  /** Gives the operation, which may still be running. */
  start(session: string, request: OperationRequest): Promise<string>;
  /** The server may keep this waiting for a few seconds while the operation runs. */
  poll(operation: string): Promise<OperationStatus>;
  /** The next rows, or the first again. A page may be short anywhere: only an empty one marks the end. */
  fetch(operation: string, rowCount: number, from: 'next' | 'first'): Promise<Page>;
  cancel(operation: string): Promise<void>;
  release(operation: string): Promise<void>;
  close(session: string): Promise<void>;
}

/** What is left out is taken from the server's address. */
export interface ClusterLogin {
  readonly user?: string;
  readonly password?: string;
  readonly database?: string;
  readonly settings?: Pairs;
  readonly variables?: Pairs;
}

export interface OpenedSession {
  readonly id: string;
  readonly user: string;
  readonly database: string;
  /** Such as `Apache Hive (version 3.1.3)`. */
  readonly product: string;
}

/** The last three answer as JDBC's `DatabaseMetaData` does, and take `database` as a LIKE pattern. */
export type OperationRequest =
  | { readonly kind: 'statement'; readonly text: string }
  | { readonly kind: 'databases' }
  | { readonly kind: 'tables' | 'columns'; readonly database: string };

export interface OperationStatus {
  readonly state: 'running' | 'succeeded' | 'failed' | 'stopped';
  /** The lines since the last poll. */
  readonly log: readonly string[];
  /** From 0 to 1, if the server tells. */
  readonly fraction?: number;
  readonly failure?: Failure;
  /** Once it has succeeded, if it has rows. */
  readonly columns?: readonly Field[];
}

/** What a JSON number cannot hold exactly is text, as are decimals, dates and complex values. BINARY is Base64. */
export type PageCell = string | number | boolean | null;

/** Column by column, so that those of one name stay apart. */
export type Page = readonly (readonly PageCell[])[];

/**
 * - `refused`: the server answered with an error.
 * - `login`: the server wants another user or password.
 * - `unreachable`: no session could be opened.
 * - `expired`: the session or operation had ended before the call, which therefore did nothing.
 * - `lost`: the call got no answer, so nobody knows what it did. Its session has ended.
 */
export type Trouble = 'refused' | 'login' | 'unreachable' | 'expired' | 'lost';

export class ClusterError extends HiveError {
  readonly trouble: Trouble;
  readonly failure: Failure;

  constructor(trouble: Trouble, failure: Failure) {
    super(failure.headline, failure);
    this.trouble = trouble;
    this.failure = failure;
  }

  static from(error: unknown): ClusterError {
    return error instanceof ClusterError ? error : new ClusterError('refused', failureOf(error));
  }
}

/** A user who is named beside the address replaces the one in it, password and all. */
export function loginFor(
  { parameters, database, settings, variables }: JdbcUrl,
  given: ClusterLogin = {},
): ClusterLogin {
  const named = parameters.get('user');
  const isAnother = Boolean(given.user && named && given.user !== named);
  return {
    user: given.user || named,
    password: given.password || (isAnother ? undefined : parameters.get('password')),
    database: given.database ?? database,
    settings: [...settings, ...(given.settings ?? [])],
    variables: [...variables, ...(given.variables ?? [])],
  };
}
