import type { Note } from '../engine/errors.ts';
import type { NullStory, StageGraph } from '../engine/explanations.ts';
import type { FileEvent } from '../engine/file-system.ts';
import type { Field } from '../engine/values.ts';
import type { Failure } from './failure.ts';
import type { Watch } from './watch.ts';

/** The session that all views share. Each worksheet brings its own database and variables to it: see `ScopedSession`. */
export const MAIN_SESSION = 'main';

/** Sessions are named by the caller and begin at first use; each has its own database and settings. */
export interface Queries {
  /** Runs one statement, after any that the session is still running. It never rejects. */
  execute(session: string, statement: string, watch?: StatementWatch): Promise<Outcome>;
  /** Rows `start` to `end` of a result, with all columns or some. Rejects once the result is gone. */
  fetchRows(
    result: string,
    start: number,
    end: number,
    columns?: { start: number; end: number },
  ): Promise<TextRow[]>;
  /** The plans that made a result. Only the built-in engine has this. */
  fetchStageGraphs?(result: string): Promise<readonly StageGraph[]>;
  /** Why a cell is NULL, if that can be told. Only the built-in engine has this. */
  explainNull?(
    result: string,
    row: number,
    column: number,
    watch?: Watch<never>,
  ): Promise<NullStory | undefined>;
  /** Those of the results that read a table or file which has changed since. Only the built-in engine has this. */
  findOutdated?(results: readonly string[]): Promise<string[]>;
  /** Frees a result's rows, but `findOutdated` knows it until it is released. Only the built-in engine has this. */
  dropRows?(result: string): Promise<void>;
  /** Frees a result's memory. Call it for every result that is no longer shown. */
  release(result: string): Promise<void>;
  describeSession(session: string): Promise<SessionSummary>;
  /** Takes away the variable `hivevar:name`. Only the built-in engine has this. */
  unsetVariable?(session: string, name: string): Promise<void>;
  closeSession(session: string): Promise<void>;
}

interface StatementWatch extends Watch<StatementProgress> {
  /** Skep runs the query for its own ends, so a lab does not take it for the student's answer. */
  readonly isInternal?: boolean;
}

export interface SessionSummary {
  readonly user: string;
  readonly database: string;
  readonly variables: Variables;
}

/** By name: `x` is `${x}` and `${hivevar:x}`, and `hiveconf:x` is another variable. */
export type Variables = readonly (readonly [name: string, value: string])[];

export type StatementProgress =
  /** The statement has begun or ceased to wait behind other work of its session. */
  | { readonly kind: 'turn'; readonly isWaiting: boolean }
  | { readonly kind: 'log'; readonly line: string }
  | { readonly kind: 'work'; readonly done: number; readonly total: number; readonly spilled?: number };

/** Each cell as Hive prints it. */
export type TextRow = (string | null)[];

/** Rows that stay with the engine until they are released. */
export interface ResultHandle {
  readonly id: string;
  readonly columns: readonly Field[];
  readonly rowCount: number;
  /** A cluster has rows beyond `rowCount`, and does not tell how many. */
  readonly hasMore?: boolean;
  /** Enough for the first screen, so that showing it takes no second call. */
  readonly firstRows: readonly TextRow[];
  /** The row at which each reducer's output starts; empty unless several reducers' order reaches the result. */
  readonly reducerStarts: readonly number[];
}

/** Spans are offsets in the statement's text. Except on a cluster, a statement that fails or is stopped has changed nothing. */
export interface Outcome {
  readonly status: 'succeeded' | 'failed' | 'stopped';
  /** Absent for a statement that gives no rows. */
  readonly result?: ResultHandle;
  readonly failure?: Failure;
  /** It is a query that failed only because its rows were too many to keep. They can still be exported. */
  readonly isTooLarge?: boolean;
  /** Of a statement without rows. Rows do not wait for theirs: use `stageGraphsOf`. */
  readonly stageGraphs?: readonly StageGraph[];
  readonly notes: readonly Note[];
  readonly log: readonly string[];
  readonly fileEvents: readonly FileEvent[];
  /** Its step in the history, if it can be undone. */
  readonly step?: string;
  readonly milliseconds: number;
  /** The session's database afterwards. */
  readonly database: string;
  readonly isOnCluster?: boolean;
}

/** The plans that a statement ran, with the rows and time of each operator. Its result must still be held. */
export async function stageGraphsOf(
  { result, stageGraphs = [], isOnCluster }: Outcome,
  queries: Queries,
): Promise<readonly StageGraph[]> {
  return result && !isOnCluster ? ((await queries.fetchStageGraphs?.(result.id)) ?? []) : stageGraphs;
}
