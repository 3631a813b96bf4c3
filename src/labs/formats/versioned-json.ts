import * as v from 'valibot';
import { HiveError } from '../../engine/errors.ts';

export interface JsonFormat<T> {
  /** What its `format` field says. */
  readonly format: string;
  readonly version: number;
  /** What users call it. */
  readonly noun: string;
  /** Where a good one comes from. */
  readonly origin: string;
  readonly maxBytes: number;
  readonly schema: v.GenericSchema<unknown, T>;
}

const Envelope = v.object({ format: v.string(), version: v.pipe(v.number(), v.integer(), v.minValue(1)) });

export function writeJson<T>({ format, version }: JsonFormat<T>, content: T): string {
  return `${JSON.stringify({ format, version, ...content })}\n`;
}

export function checkSize({ noun, maxBytes }: JsonFormat<unknown>, size: number): void {
  if (size > maxBytes)
    throw new HiveError(`This is too large for a ${noun}: the limit is ${maxBytes / 1e6} MB`);
}

/** Refuses, with a `HiveError`, anything that is not a sound file of the format. */
export function readJson<T>(format: JsonFormat<T>, text: string): T {
  const { noun, origin: explanation } = format;
  checkSize(format, text.length);
  const parsed = v.safeParse(v.pipe(v.string(), v.trim(), v.parseJson()), text);
  if (!parsed.success || !v.is(Envelope, parsed.output) || parsed.output.format !== format.format)
    throw new HiveError(`This is not a ${noun}, or it was cut short`, { explanation });
  if (parsed.output.version > format.version)
    throw new HiveError(`This ${noun} was made by a newer Skep`, { explanation: 'Update Skep to open it.' });
  const content = v.safeParse(format.schema, parsed.output, { abortEarly: true });
  if (content.success) return content.output;
  throw new HiveError(`This ${noun} is damaged: ${describeIssue(content.issues[0])}`, { explanation });
}

export function describeIssue(issue: v.BaseIssue<unknown>): string {
  return [v.getDotPath(issue), issue.message].filter(Boolean).join(': ').slice(0, 300);
}
