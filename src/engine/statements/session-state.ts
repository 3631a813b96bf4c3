import type { Macro } from '../analyzer/context.ts';
import type { Table } from '../metastore/model.ts';
import { uniqueId } from '../storage/unique-id.ts';
import type { ResourceType } from '../syntax/tree/create.ts';

export const DEFAULT_USER = 'maria_dev';
export const DEFAULT_DATABASE = 'default';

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
  readonly macros: ReadonlyMap<string, Macro>;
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
    macros: new Map(),
    functions: new Map(),
    resources: [],
  };
}

/** Holds the files of the session's temporary tables. */
export function scratchDirectory({ id }: SessionState): string {
  return `/tmp/hive/${id}`;
}

export function withoutEntry<T>(map: ReadonlyMap<string, T> | undefined, ...keys: string[]): Map<string, T> {
  return new Map([...(map ?? [])].filter(([key]) => !keys.includes(key)));
}
