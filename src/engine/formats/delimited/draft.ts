import { type ByteRanges, takeRanges } from '../../columns/byte-ranges.ts';
import { TextBuilder } from '../../columns/text-builder.ts';
import {
  int64Vector,
  mayBeInt64,
  type Numbers,
  numericVector,
  valuesOf,
  type Vector,
  vectorOf,
} from '../../columns/vector.ts';
import type { Parser } from '../../types/parse.ts';
import type { HiveType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

/** A column's values, and the rows that a learner should hear of. */
export interface DecodedField {
  readonly vector: Vector;
  /** Rows whose text became NULL. */
  readonly misfits: readonly number[];
  /** Rows that lost characters or digits. */
  readonly cut: readonly number[];
  /** Rows whose text names no real time, and became another. */
  readonly impossible?: readonly number[];
}

/** Serves one column of one file. */
export type FieldDecoder = (fields: ByteRanges) => DecodedField;

export const ABSENT = 1;
/** Not in the usual spelling, so left to the general parser. */
export const UNREAD = 2;

/** What a fast pass over the bytes has read. A row's state is 0, ABSENT or UNREAD. */
export interface Draft {
  readonly values: Numbers;
  readonly states: Uint8Array;
  readonly cut?: readonly number[];
  /** Takes the place of `values` if some of them are past 2^53. */
  readonly words?: Int32Array;
}

/** Runs a parser over many fields, once for each distinct text while texts repeat. */
export function bulkParser(parse: Parser): (fields: ByteRanges) => Value[] {
  const builder = new TextBuilder();
  const parsed: Value[] = [null];
  return (fields) => {
    const texts = builder.build(fields);
    if (texts.kind !== 'dictionary')
      return valuesOf(texts).map((text) => (text === null ? null : parse(text as string)));
    while (parsed.length < texts.dictionary.length) parsed.push(parse(texts.dictionary[parsed.length]!));
    const values = new Array<Value>(fields.length);
    for (let row = 0; row < values.length; row++) values[row] = parsed[texts.codes[row]!]!;
    return values;
  };
}

/** Whole numbers take half the memory, and make faster loops, as 32-bit integers. */
function narrowed(values: Float64Array): Numbers {
  const narrow = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    narrow[row] = values[row]!;
    if (narrow[row] !== values[row]) return values;
  }
  return narrow;
}

/** Fills in the rows that the fast pass left unread. */
export function completeDraft(
  { values, states, cut = [], words }: Draft,
  fields: ByteRanges,
  parseAll: (fields: ByteRanges) => Value[],
  type: HiveType,
): DecodedField {
  const unread: number[] = [];
  for (let row = states.indexOf(UNREAD); row >= 0 && row < states.length; row++) {
    if (states[row] === UNREAD) unread.push(row);
  }
  const parsed = unread.length > 0 ? parseAll(takeRanges(fields, unread)) : [];
  for (let i = 0; i < unread.length; i++) {
    states[unread[i]!] = parsed[i] === null ? ABSENT : 0;
    values[unread[i]!] = Number(parsed[i]);
  }
  const misfits = unread.filter((_, i) => parsed[i] === null);
  const nulls = states.includes(ABSENT) ? states : null;
  const read = words ? int64Vector(words, nulls) : numericVector(values, nulls);
  if (parsed.some((value) => typeof value === 'bigint' || (words && value !== null))) {
    const all = [...valuesOf(read)];
    for (const [i, row] of unread.entries()) all[row] = parsed[i]!;
    return { vector: vectorOf(type, all), misfits, cut };
  }
  const narrows = !words && mayBeInt64(type) && values instanceof Float64Array;
  const vector = narrows ? numericVector(narrowed(values), nulls) : read;
  return { vector, misfits, cut };
}

/** For a type with no fast pass. */
export function unreadDraft(values: Numbers, { starts, ends, length }: ByteRanges): Draft {
  const states = new Uint8Array(length);
  for (let row = 0; row < length; row++) states[row] = ends[row]! > starts[row]! ? UNREAD : ABSENT;
  return { values, states };
}
