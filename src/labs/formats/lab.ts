import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { isBase64 } from './base64.ts';
import type { JsonFormat } from './versioned-json.ts';

/** The most rows that one check compares. */
export const MAX_CHECKED_ROWS = 10_000;

const text = (limit: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.maxLength(limit, `it is longer than ${limit} characters`));

const list = <T>(item: v.GenericSchema<T>, limit: number): v.GenericSchema<T[]> =>
  v.pipe(v.array(item), v.maxLength(limit, `there are more than ${limit}`));

export const Id = v.pipe(
  v.string(),
  v.regex(/^[\p{L}\p{N}-]{1,80}$/u, 'an id has 1 to 80 letters, digits and hyphens'),
);

export const WorkspacePath = v.pipe(
  text(1000),
  v.regex(/^(file:\/\/)?(\/[^/\p{Cc}]+)+$/u, 'a path starts with / (HDFS) or file:/// (the local disk)'),
  v.check((path) => !/\/\.\.?(\/|$)/.test(path), 'a path may not go through . or ..'),
);

export const TableAspect = v.picklist(['table', 'columns', 'storage', 'partitions', 'reads']);

const Probe = v.variant('kind', [
  v.object({ kind: v.literal('rows') }),
  v.object({
    kind: TableAspect,
    table: v.pipe(text(300), v.regex(/^(\w+\.)?\w+$/, 'a table is named as t or db.t')),
  }),
  v.object({ kind: v.literal('files'), path: WorkspacePath }),
]);

/** Something to look at after a step. Whatever it is, what is seen is a table of text. */
export type Probe = v.InferOutput<typeof Probe>;

const Observation = v.object({
  columns: list(v.object({ name: text(1000), isNumeric: v.boolean() }), 1000),
  rows: list(v.array(v.nullable(v.string())), MAX_CHECKED_ROWS),
});
export type Observation = v.InferOutput<typeof Observation>;

const Check = v.object({
  probe: Probe,
  /** The columns, by position, whose order is asked for. Rows that tie in them may come either way. */
  orderedBy: list(v.pipe(v.number(), v.integer(), v.minValue(0)), 1000),
  expected: v.pipe(
    Observation,
    v.check(({ columns, rows }) => rows.every((row) => row.length === columns.length), 'a row is cut short'),
  ),
});
export type Check = v.InferOutput<typeof Check>;

const Step = v.object({
  id: Id,
  title: text(200),
  /** Markdown, as are the hints. */
  text: text(20_000),
  hints: list(text(5000), 20),
  points: v.pipe(v.number(), v.minValue(0), v.maxValue(1000)),
  /** Empty for a step that is only to be read. */
  checks: list(Check, 20),
  /** A later step changes what its checks look at. */
  isFleeting: v.optional(v.boolean()),
});
export type Step = v.InferOutput<typeof Step>;

const LabSchema = v.object({
  id: Id,
  title: text(200),
  introduction: text(20_000),
  files: list(
    v.object({ path: WorkspacePath, base64: v.pipe(v.string(), v.check(isBase64, 'it is not base64')) }),
    500,
  ),
  setup: text(200_000),
  steps: v.pipe(
    list(Step, 100),
    v.minLength(1, 'there are none'),
    v.check((steps) => new Set(steps.map(({ id }) => id)).size === steps.length, 'two have the same id'),
  ),
});

/** All that a student gets. */
export type Lab = v.InferOutput<typeof LabSchema>;

export const LAB_FORMAT: JsonFormat<Lab> = {
  format: 'skep-lab',
  version: 2,
  noun: 'lab file',
  origin: 'A lab file is made by skep lab build, and its name ends in .lab.json.',
  maxBytes: 50e6,
  schema: LabSchema,
};

export function labFileName({ id }: Pick<Lab, 'id'>): string {
  return `${id}.lab.json`;
}

/** Names a lab with its starting point. Work carries over to a build that changes only text and checks. */
export function editionOf({ id, files, setup }: Lab): string {
  return `${id}-${digestOf([files, setup])}`;
}

const fingerprints = new WeakMap<Step, string>();

/** Changes when a step's checks do. */
export function fingerprintOf(step: Step): string {
  if (!fingerprints.has(step)) fingerprints.set(step, digestOf(step.checks));
  return fingerprints.get(step)!;
}

function digestOf(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 12);
}

export function checkedSteps({ steps }: Lab): Step[] {
  return steps.filter(({ checks }) => checks.length > 0);
}
