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
    change: v.optional(Name),
  }),
  v.object({ kind: v.picklist(['undo', 'redo']), changes: v.array(Name) }),
  /** The query that answers a step, at the moment when it was run. */
  v.object({ kind: v.literal('answer'), step: Id, ...Statement }),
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
  version: 1,
  noun: 'submission',
  origin: 'A submission is saved by Hand in, and its name ends in .submission.json.',
  maxBytes: 20e6,
  schema: SubmissionSchema,
};
