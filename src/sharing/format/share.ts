import * as v from 'valibot';
import {
  DATABASE,
  PARTITION,
  PATH,
  TABLE,
  TIME,
  USER_FUNCTION,
} from '../../connection/local/backup/metastore-schema.ts';

const MAX_ENTRIES = 100_000;

const COUNT = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const TEXTS = v.map(v.string(), v.string());

const ENTRY = v.object({
  path: PATH,
  kind: v.picklist(['file', 'directory']),
  owner: v.string(),
  group: v.string(),
  mode: COUNT,
  modified: TIME,
  replication: COUNT,
  /** A file's place in `contents`. Copies have the same one. */
  content: v.optional(COUNT),
});

/** What a session has that no statement of the script gives it. */
const SESSION = v.object({
  variables: TEXTS,
  userFunctions: v.map(v.string(), USER_FUNCTION),
  functions: TEXTS,
  resources: v.array(v.object({ type: v.literal('file'), path: v.string() })),
});

export const MANIFEST = v.object({
  document: v.object({
    kind: v.picklist(['worksheet', 'notebook']),
    title: v.string(),
    text: v.string(),
    database: v.string(),
    variables: v.array(v.tuple([v.string(), v.string()])),
  }),
  settings: TEXTS,
  session: SESSION,
  databases: v.array(DATABASE),
  tables: v.array(v.object({ table: TABLE, partitions: v.array(PARTITION) })),
  /** Each directory comes before what it holds. */
  entries: v.pipe(v.array(ENTRY), v.maxLength(MAX_ENTRIES)),
  /** A size for bytes that follow the manifest, in this order, or the name of a built-in sample. */
  contents: v.array(v.union([COUNT, v.string()])),
});

export type SharedEntry = v.InferOutput<typeof ENTRY>;
export type SharedSession = v.InferOutput<typeof SESSION>;

/** A script with all that it needs. */
export interface Share extends Omit<v.InferOutput<typeof MANIFEST>, 'contents'> {
  readonly contents: readonly Uint8Array[];
}

export function hasTooManyEntries(count: number): boolean {
  return count > MAX_ENTRIES;
}
