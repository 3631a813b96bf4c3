import * as v from 'valibot';
import type { ReadOptions } from '../connection/imports.ts';
import { refusal } from './refusal.ts';

const COUNT = v.pipe(v.number(), v.integer(), v.minValue(0));

const OPTIONS = v.partial(
  v.strictObject({
    format: v.picklist(['CSV', 'JSON', 'XML', 'xlsx', 'Parquet', 'ORC', 'Avro']),
    encoding: v.string(),
    delimiter: v.pipe(v.string(), v.nonEmpty()),
    quote: v.pipe(v.string(), v.maxLength(1)),
    escape: v.pipe(v.string(), v.maxLength(1)),
    comment: v.string(),
    part: v.string(),
    skipRows: COUNT,
    header: v.boolean(),
    secondRow: v.picklist(['data', 'skip', 'names', 'join']),
    skipFooter: COUNT,
    longRows: v.picklist(['keep', 'skip']),
    trim: v.boolean(),
    missingAsNull: v.boolean(),
    convertText: v.picklist(['none', 'mixed', 'all']),
    decimalMark: v.picklist(['.', ',']),
    dateOrder: v.picklist(['dmy', 'mdy', 'ymd']),
    firstYear: v.pipe(COUNT, v.minValue(1000), v.maxValue(9900)),
  }),
);

/** The options that are set. A misspelt one is refused, since ignoring it would misread the file. */
export function checkedOptions(options: ReadOptions): ReadOptions {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const { success, output, issues } = v.safeParse(OPTIONS, given);
  if (success) return output;
  throw refusal(
    `the option ${v.getDotPath(issues[0])} is wrong (${issues[0].message})`,
    `The options are ${Object.keys(OPTIONS.entries).join(', ')}.`,
  );
}

const EDIT = v.optional(v.strictObject({ name: v.optional(v.string()), type: v.optional(v.string()) }));
const TARGET = v.object({ path: v.string(), table: v.string(), columns: v.optional(v.array(EDIT)) });

/** Callers in JavaScript have no compiler to tell them. */
export function checkTarget(request: unknown): void {
  const [issue] = v.safeParse(TARGET, request).issues ?? [];
  if (!issue) return;
  throw refusal(
    `${v.getDotPath(issue) ?? 'the request'} is wrong (${issue.message})`,
    "Write, for example, { path: '/data/a.csv', table: 'a', columns: [{ name: 'id', type: 'int' }] }.",
  );
}

export function isTextOption(key: string): boolean {
  return ![2000, true].some((value) => v.is(OPTIONS, { [key]: value }));
}
