import { quoteName } from '../engine/language.ts';
import { isUserVariable } from '../engine/running.ts';
import type { Watch } from './watch.ts';
import { errorOf, failureOf } from './failure.ts';
import { withoutPasswords } from './passwords.ts';
import type { Outcome, Queries, StatementProgress, Variables } from './queries.ts';

/** What a script's names mean: the part of a session that belongs to one worksheet, job or saved query. */
export interface Scope {
  readonly database: string;
  readonly variables: Variables;
}

const CONF = 'hiveconf:';

/** These mean the same in every database, and may be how a script makes its own again. */
const NEEDS_NO_DATABASE =
  /^(?:use|set|reset|dfs|add|(?:create|drop|alter)\s+(?:database|schema)|show\s+(?:databases|schemas))\b/i;

const NOT_RUN = { notes: [], log: [], fileEvents: [], milliseconds: 0 };

/** False for a setting that Hive itself reads, such as `hiveconf:mapreduce.job.reduces`. */
export function isOwnVariable(name: string): boolean {
  return !name.startsWith(CONF) || isUserVariable(name.slice(CONF.length));
}

export function assignmentOf([name, value]: Variables[number]): string {
  return `SET ${name.startsWith(CONF) ? name : `hivevar:${name}`}=${value}`;
}

export function holdsPassword(variable: Variables[number]): boolean {
  const assignment = assignmentOf(variable);
  return withoutPasswords(assignment) !== assignment;
}

export function stoppedOutcome(database: string): Outcome {
  return { ...NOT_RUN, status: 'stopped', database };
}

/**
 * One scope's use of a shared session, from its first statement to `leave`. It enters by ordinary USE and SET
 * statements, so it works on a cluster too, and a lab's journal can replay it.
 */
export class ScopedSession {
  /** The scope's database, which its statements may change. */
  database: string;
  readonly #queries: Queries;
  readonly #session: string;
  readonly #given: Variables;
  #sessionDatabase?: string;
  /** The session's variables before the scope's were set, and after. */
  #before?: ReadonlyMap<string, string>;
  #entered?: ReadonlyMap<string, string>;

  constructor(queries: Queries, session: string, { database, variables }: Scope) {
    this.#queries = queries;
    this.#session = session;
    this.database = database;
    this.#given = variables;
  }

  /** Like `Queries.execute`. If the scope's database is missing, a statement fails rather than run in another. */
  async execute(statement: string, watch?: Watch<StatementProgress>): Promise<Outcome> {
    const { database } = this;
    const refusal = await this.#enter(watch);
    if (refusal && !(this.#entered && refusal.failure && NEEDS_NO_DATABASE.test(statement)))
      return { ...refusal, log: [], database };
    const outcome = await this.#queries.execute(this.#session, statement, watch);
    this.#sessionDatabase = outcome.database;
    if (outcome.status === 'succeeded' && (!refusal || /^use\b/i.test(statement)))
      this.database = outcome.database;
    return { ...outcome, database: this.database };
  }

  /** For work that uses the session by itself, such as an export. Rejects if the scope cannot be entered. */
  async enter(): Promise<void> {
    const refusal = await this.#enter();
    if (refusal?.failure) throw errorOf(refusal.failure);
  }

  /** The variables to which the scope's statements have given a new value. A password stays in the session, unstored. */
  async assigned(): Promise<Variables> {
    const entered = this.#entered;
    if (!entered) return [];
    const { variables } = await this.#queries.describeSession(this.#session);
    return variables.filter(
      ([name, value]) => isOwnVariable(name) && entered.get(name) !== value && !holdsPassword([name, value]),
    );
  }

  /** Takes the scope's variables out of the session. Only the built-in engine can: Hive cannot unset one. */
  async leave(): Promise<void> {
    const before = this.#before;
    if (!before) return;
    const names = new Set([...this.#given, ...(await this.assigned())].map(([name]) => name));
    for (const name of names) {
      const value = before.get(name);
      if (value !== undefined) await this.#queries.execute(this.#session, assignmentOf([name, value]));
      else if (name.startsWith(CONF))
        await this.#queries.execute(this.#session, `RESET ${name.slice(CONF.length)}`);
      else await this.#queries.unsetVariable!(this.#session, name);
    }
  }

  /** Gives the outcome of whatever stood in the way, such as a cluster that cannot be reached. */
  async #enter(watch?: Watch<StatementProgress>): Promise<Outcome | undefined> {
    try {
      return (await this.#setVariables(watch)) ?? (await this.#useDatabase(watch));
    } catch (error) {
      return { ...NOT_RUN, status: 'failed', failure: failureOf(error), database: this.database };
    }
  }

  async #setVariables(watch?: Watch<StatementProgress>): Promise<Outcome | undefined> {
    if (this.#entered) return undefined;
    const { database, variables } = await this.#queries.describeSession(this.#session);
    this.#sessionDatabase = database;
    const before = (this.#before ??= new Map(variables));
    const missing = this.#given.filter(([name, value]) => before.get(name) !== value);
    for (const variable of missing) {
      const outcome = await this.#prepare(assignmentOf(variable), watch);
      if (outcome.status !== 'succeeded') return outcome;
    }
    this.#entered =
      missing.length > 0 ? new Map((await this.#queries.describeSession(this.#session)).variables) : before;
    return undefined;
  }

  async #useDatabase(watch?: Watch<StatementProgress>): Promise<Outcome | undefined> {
    if (this.#sessionDatabase === this.database) return undefined;
    const outcome = await this.#prepare(`USE ${quoteName(this.database)}`, watch);
    this.#sessionDatabase = outcome.database;
    if (outcome.status === 'succeeded') return undefined;
    const explanation = `The statement is to run in ${this.database}, which cannot be used. Create it again, or choose another database above the list of tables.`;
    return { ...outcome, failure: outcome.failure && { headline: outcome.failure.headline, explanation } };
  }

  /** The user did not write the statement, so its log and the places in it are of no use. */
  async #prepare(statement: string, watch?: Watch<StatementProgress>): Promise<Outcome> {
    const { status, failure, result, database, isOnCluster } = await this.#queries.execute(
      this.#session,
      statement,
      {
        signal: watch?.signal,
        onProgress: (progress) => progress.kind === 'turn' && watch?.onProgress?.(progress),
      },
    );
    if (result) await this.#queries.release(result.id);
    const unplaced = failure && { ...failure, span: undefined, fix: undefined };
    return { ...NOT_RUN, status, failure: unplaced, database, isOnCluster };
  }
}
