import type { Batch } from '../../columns/batch.ts';
import { valueAt, type Vector } from '../../columns/vector.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { isDateOrTimestamp } from '../../types/coercion.ts';
import type { Note } from '../../types/error.ts';
import { impossibleTimeOutcome, isImpossibleTime } from '../../types/impossible-time.ts';
import { plainPrinterFor } from '../../types/print.ts';
import { type Field, type HiveType, isText, sameType, typeName } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

const LONGEST_EXAMPLE = 60;

interface Losses {
  count: number;
  first?: Value;
}

/** Blank text is how a file says that a value is missing, so its NULL is no surprise. */
function countNulls(given: Vector, stored: Vector, length: number, losses: Losses): void {
  if (stored.kind === 'numeric' && stored.nulls === null) return;
  for (let row = 0; row < length; row++) {
    if (valueAt(stored, row) !== null) continue;
    const value = valueAt(given, row);
    if (value === null || value === '') continue;
    losses.count++;
    losses.first ??= value;
  }
}

/** Hive cuts text to the length of a CHAR or VARCHAR. */
function countCuts(given: Vector, stored: Vector, length: number, losses: Losses): void {
  for (let row = 0; row < length; row++) {
    const text = valueAt(given, row) as string | null;
    const kept = valueAt(stored, row) as string | null;
    if (text === null || kept!.length === text.length || kept!.length >= text.trimEnd().length) continue;
    losses.count++;
    losses.first ??= text;
  }
}

function countImpossibleTimes(given: Vector, type: HiveType, length: number, losses: Losses): void {
  const isImpossible = (text: Value): boolean => text !== null && isImpossibleTime(text as string, type);
  if (given.kind === 'dictionary' && given.dictionary.length < length && !given.dictionary.some(isImpossible))
    return;
  for (let row = 0; row < length; row++) {
    if (!isImpossible(valueAt(given, row))) continue;
    losses.count++;
    losses.first ??= valueAt(given, row);
  }
}

function describeMisfits(
  table: string,
  { name, type }: Field,
  from: HiveType,
  { count, first }: Losses,
): string {
  const example = `'${plainPrinterFor(from)(first!).slice(0, LONGEST_EXAMPLE)}'`;
  const what =
    count === 1
      ? `1 value, ${example}, does`
      : `${count.toLocaleString('en-US')} values, the first of them ${example}, do`;
  return `${table}.${name}: ${what} not fit ${typeName(type).toUpperCase()}`;
}

function impossibleTimeNote(table: string, field: Field, from: HiveType, losses: Losses): Note {
  const outcome = impossibleTimeOutcome(losses.first as string, field.type);
  return { cause: 'impossible-time', message: `${describeMisfits(table, field, from, losses)}. ${outcome}` };
}

function lossNote(table: string, field: Field, from: HiveType, losses: Losses): Note {
  const [{ name, type }, { first }] = [field, losses];
  const misfit = describeMisfits(table, field, from, losses);
  if (isText(type)) return { cause: 'value-cut', message: `${misfit} and lost the end.` };
  const letters = (text: string): string => text.toLowerCase().replace(/\W|_/g, '');
  const advice =
    typeof first === 'string' && letters(first) === letters(name)
      ? " That looks like a header row: give the table it comes from TBLPROPERTIES ('skip.header.line.count'='1')."
      : '';
  return {
    cause: isText(from) ? 'text-became-null' : 'value-became-null',
    message: `${misfit} and became NULL.${advice}`,
  };
}

/** Converts values to the types of the columns that will hold them, and counts those that do not fit. */
export class Conversion {
  readonly #values: readonly Expression[];
  readonly #fields: readonly Field[];
  readonly #evaluate: (batch: Batch) => Batch;
  readonly #cast: (batch: Batch) => Batch;
  /** By position, for the values that are not of their column's type. */
  readonly #losses = new Map<number, Losses>();
  /** Likewise, for text that becomes a time. */
  readonly #impossibleTimes = new Map<number, Losses>();

  /** There is one of `values` for each of `fields`; they read the columns of `input`. */
  constructor(values: readonly Expression[], fields: readonly Field[], input: readonly Column[]) {
    this.#values = values;
    this.#fields = fields;
    const given = values.map(({ type }) => newColumn('given', type));
    const casts = fields.map(({ type }, at): Expression => {
      const column = given[at]!;
      if (sameType(column.type, type)) return column;
      if (!isText(type) || (type.kind !== 'string' && isText(column.type)))
        this.#losses.set(at, { count: 0 });
      if (isText(column.type) && isDateOrTimestamp(type)) this.#impossibleTimes.set(at, { count: 0 });
      return { kind: 'cast', args: [column], type };
    });
    this.#evaluate = compileProjection(values, input);
    this.#cast = compileProjection(casts, given);
  }

  convert(batch: Batch): Batch {
    const given = this.#evaluate(batch);
    const stored = this.#cast(given);
    for (const [at, losses] of this.#losses) {
      const count = isText(this.#fields[at]!.type) ? countCuts : countNulls;
      count(given.column(at), stored.column(at), batch.length, losses);
    }
    for (const [at, losses] of this.#impossibleTimes)
      countImpossibleTimes(given.column(at), this.#fields[at]!.type, batch.length, losses);
    return stored;
  }

  notes(table: string): Note[] {
    const worded = (all: ReadonlyMap<number, Losses>, word: typeof lossNote): Note[] =>
      [...all]
        .filter(([, { count }]) => count > 0)
        .map(([at, losses]) => word(table, this.#fields[at]!, this.#values[at]!.type, losses));
    return [...worded(this.#losses, lossNote), ...worded(this.#impossibleTimes, impossibleTimeNote)];
  }
}
