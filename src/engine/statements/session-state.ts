import type { Hdfs } from '../hdfs/hdfs.ts';
import { DEFAULT_DATABASE, DEFAULT_USER } from '../metastore/defaults.ts';
import type { Table, UserFunction } from '../metastore/model.ts';
import { uniqueId } from '../storage/unique-id.ts';
import type { ResourceType } from '../syntax/tree/create.ts';

export const SCRATCH_ROOT = '/tmp/hive/_sessions';
const SCRATCH_LIFETIME = 30 * 24 * 3600 * 1000;

/** All that a session remembers. It survives `postMessage`, so a new worker can carry on from it. */
export interface SessionState {
  readonly id: string;
  readonly user: string;
  readonly database: string;
  /** Those that differ from their defaults. */
  readonly settings: ReadonlyMap<string, string>;
  /** By their full names: `hivevar:x`, `system:x`. */
  readonly variables: ReadonlyMap<string, string>;
  /** By `database.table`. */
  readonly temporaryTables: ReadonlyMap<string, Table>;
  /** The temporary macros and functions in JavaScript. */
  readonly userFunctions: ReadonlyMap<string, UserFunction>;
  /** The Java class of each temporary function. */
  readonly functions: ReadonlyMap<string, string>;
  /** What ADD JAR and ADD FILE have named. */
  readonly resources: readonly { readonly type: ResourceType; readonly path: string }[];
}

/** A statement's own copy, which the session takes over if it commits. Its maps are replaced, never changed. */
export type SessionDraft = { -readonly [Key in keyof SessionState]: SessionState[Key] };

export function newSessionState(): SessionState {
  return {
    id: uniqueId(),
    user: DEFAULT_USER,
    database: DEFAULT_DATABASE,
    settings: new Map(),
    variables: new Map(),
    temporaryTables: new Map(),
    userFunctions: new Map(),
    functions: new Map(),
    resources: [],
  };
}

/** Holds the files of the session's temporary tables. */
export function scratchDirectory({ id }: SessionState): string {
  return `${SCRATCH_ROOT}/${id}`;
}

/** What a host knows of the sessions that use a workspace. */
export interface SessionSurvey {
  /** The ids of sessions that are known to be open. */
  readonly present: ReadonlySet<string>;
  /** A session that is not `present` counts as ended, unless it has written since this time. */
  readonly cutoff: number;
}

/** A closed tab never ends its session. Without a survey, its temporary tables go after a month untouched. */
export function removeAbandonedScratch(hdfs: Hdfs, survey?: SessionSurvey): void {
  const cutoff = survey?.cutoff ?? hdfs.clock() - SCRATCH_LIFETIME;
  for (const scratch of hdfs.stat(SCRATCH_ROOT) ? hdfs.list(SCRATCH_ROOT) : []) {
    if (survey?.present.has(scratch.name)) continue;
    const entries = [scratch, ...hdfs.walk(scratch.path)];
    if (entries.every(({ modified }) => modified < cutoff)) hdfs.delete(scratch.path, { recursive: true });
  }
}

export function withoutEntry<T>(map: ReadonlyMap<string, T> | undefined, ...keys: string[]): Map<string, T> {
  return new Map([...(map ?? [])].filter(([key]) => !keys.includes(key)));
}
