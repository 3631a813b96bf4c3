import { type Vector, valuesOf } from '../engine/batches.ts';
import type { TimestampForm } from '../engine/file-formats.ts';
import { type Exact, type HiveType, nanosOf, partsOf, secondsOf, type Value } from '../engine/values.ts';

/** pyarrow and pandas turn INT96 into 64 bits of nanoseconds, which wrap around outside the years 1677 to 2262. */
const MAX_INT96_SECONDS = 9_223_372_035;

type Visitor = (value: Value) => void;

/** Calls `visit` with each timestamp in a value. Nothing for a type that Parquet stores no timestamp of. */
function timestampVisitor(type: HiveType, visit: Visitor): Visitor | undefined {
  if (type.kind === 'timestamp' || type.kind === 'timestamplocaltz')
    return (value) => value !== null && visit(value);
  const parts = type.kind === 'uniontype' ? [] : partsOf(type).map((part) => timestampVisitor(part, visit));
  if (!parts.some(Boolean)) return undefined;
  const visitParts: Visitor = (values) => parts.forEach((part, at) => part?.((values as Value[])[at]!));
  if (type.kind === 'struct') return (value) => value !== null && visitParts(value);
  const visitItem = type.kind === 'map' ? visitParts : parts[0]!;
  return (items) => {
    for (const item of (items ?? []) as Iterable<Value>) visitItem(item);
  };
}

/** Finds the form in which every reader of Parquet gets a column's timestamps exactly. */
export class TimestampSurvey {
  #visit: Visitor | undefined;
  #hasFarYears = false;
  #hasNanos = false;

  /** Nothing for a column without timestamps. */
  static of(type: HiveType): TimestampSurvey | undefined {
    const survey = new TimestampSurvey();
    survey.#visit = timestampVisitor(type, (moment) => {
      survey.#hasFarYears ||= Math.abs(secondsOf(moment as Exact)) > MAX_INT96_SECONDS;
      survey.#hasNanos ||= nanosOf(moment as Exact) % 1000 !== 0;
    });
    return survey.#visit && survey;
  }

  add(vector: Vector): void {
    for (const value of valuesOf(vector)) this.#visit!(value);
  }

  /** INT96 where it will do, since Hive 3 reads no other. */
  get form(): TimestampForm | 'text' {
    if (!this.#hasFarYears) return 'int96';
    return this.#hasNanos ? 'text' : 'micros';
  }
}
