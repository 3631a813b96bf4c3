import * as v from 'valibot';
import { Id } from './lab.ts';
import type { JsonFormat } from './versioned-json.ts';

/** The calls of a connection, apart from statements and undo, that change a workspace. */
export const REPLAYED_CALLS = [
  'files.upload',
  'files.write',
  'files.createFolder',
  'files.move',
  'files.copy',
  'files.concatenate',
  'files.setPermissions',
  'files.trash',
  'files.restore',
  'files.purge',
  'files.delete',
  'files.dfs',
  'files.unpack',
  'imports.create',
  'history.createCheckpoint',
  'history.restoreCheckpoint',
  'history.deleteCheckpoint',
] as const;
export type ReplayedCall = (typeof REPLAYED_CALLS)[number];

const Name = v.pipe(v.string(), v.maxLength(200));
const Statement = { session: Name, text: v.string() };

const Action = v.variant('kind', [
  /** `change` names what it changed, so that an undo can refer to it. */
  v.object({ kind: v.literal('statement'), ...Statement, change: v.optional(Name) }),
  v.object({
    kind: v.literal('call'),
    method: v.picklist(REPLAYED_CALLS),
    /** A file's bytes stand in them as `{ base64, name }`. */
    args: v.array(v.unknown()),
    /** For a call on the trash: the paths of each deletion in it, newest first. */
    trash: v.optional(v.array(v.array(v.string()))),
    change: v.optional(Name),
  }),
  /** A command line. Those of one `terminal` share their variables and functions. */
  v.object({
    kind: v.literal('shell'),
    id: Name,
    terminal: Name,
    user: Name,
    directory: v.string(),
    /** What each session of `hive` and `beeline` starts with. */
    settings: v.array(v.tuple([v.string(), v.string()])),
    text: v.string(),
    changes: v.array(Name),
    /** It changed nothing, so it is handed in only if its query was checked. */
    isInert: v.optional(v.boolean()),
  }),
  /** A query whose result was made into a file, at the moment when it was run. The file may be uploaded later. */
  v.object({
    kind: v.literal('export'),
    ...Statement,
    format: v.picklist(['csv', 'plain-csv', 'json', 'parquet', 'xlsx']),
  }),
  /** A worksheet's variable leaves the session. */
  v.object({ kind: v.literal('unset'), session: Name, variable: v.string() }),
  /** Something was done that is not in the submission. */
  v.object({ kind: v.literal('gap'), reason: Name }),
  v.object({ kind: v.picklist(['undo', 'redo']), changes: v.array(Name) }),
  /** The query that answers a step, at the moment when it was run. `line` is the id of the command line that ran it. */
  v.object({ kind: v.literal('answer'), step: Id, ...Statement, line: v.optional(Name) }),
  /** The moment when Check was pressed. */
  v.object({ kind: v.literal('check'), step: Id }),
]);
export type Action = v.InferOutput<typeof Action>;

const SubmissionSchema = v.object({
  lab: Id,
  edition: Name,
  student: v.pipe(Name, v.trim(), v.nonEmpty('the name is empty')),
  actions: v.pipe(v.array(Action), v.maxLength(20_000, 'there are more than 20000')),
});

/** What a student did, in order. It holds no score. */
export type Submission = v.InferOutput<typeof SubmissionSchema>;

export const SUBMISSION_FORMAT: JsonFormat<Submission> = {
  format: 'skep-submission',
  version: 2,
  noun: 'submission',
  origin: 'A submission is saved by Hand in, and its name ends in .submission.json.',
  maxBytes: 20e6,
  schema: SubmissionSchema,
};
