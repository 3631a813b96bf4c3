import type { Batch } from '../../columns/batch.ts';
import { valueAt, valuesOf, type Vector } from '../../columns/vector.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { type NumberChange, storedNumberChanges } from '../../types/changed-number.ts';
import { isImpossibleTime } from '../../types/impossible-time.ts';
import { signs } from '../../types/signs.ts';
import { type Field, type HiveType, isDateOrTimestamp, isText, sameType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { ConversionLoss } from '../facts.ts';

interface Losses {
  count: number;
  first?: Value;
}

/** Blank text is how a file says that a value is missing, so its NULL is no surprise. */
function countNulls(given: Vector, stored: Vector, length: number, losses: Losses): void {
  if ('nulls' in stored && stored.nulls === null) return;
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
  const [texts, keptTexts] = [valuesOf(given), valuesOf(stored)];
  for (let row = 0; row < length; row++) {
    const text = texts[row] as string | null;
    const kept = keptTexts[row] as string | null;
    if (text === null || kept!.length === text.length || kept!.length >= text.trimEnd().length) continue;
    losses.count++;
    losses.first ??= text;
  }
}

function countImpossibleTimes(given: Vector, type: HiveType, length: number, losses: Losses): void {
  const isImpossible = (text: Value): boolean => text !== null && isImpossibleTime(text as string, type);
  if (given.kind === 'dictionary' && given.dictionary.length < length && !given.dictionary.some(isImpossible))
    return;
  for (const text of valuesOf(given)) {
    if (!isImpossible(text)) continue;
    losses.count++;
    losses.first ??= text;
  }
}

function countChanges(given: Vector, losses: Losses & NumberChange): void {
  for (const value of valuesOf(given)) {
    if (value === null || !losses.isChanged(value)) continue;
    losses.count++;
    losses.first ??= value;
  }
}

/** Converts values to the types of the columns that will hold them, and counts those that do not fit. */
export class Conversion {
  readonly #values: readonly Expression[];
  readonly #fields: readonly Field[];
  readonly #evaluate: (batch: Batch) => Batch;
  readonly #cast: (batch: Batch) => Batch;
  /** The values that did not fit their column's type, by column position. */
  readonly #losses = new Map<number, Losses>();
  /** The texts such as `2020-02-30` that were rolled over into a time, by column position. */
  readonly #impossibleTimes = new Map<number, Losses>();
  /** Likewise, for numbers that may become others. */
  readonly #changes: [number, Losses & NumberChange][] = [];
  readonly #overflowsBefore = signs.overflow;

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
      for (const change of storedNumberChanges(column.type, type))
        this.#changes.push([at, { ...change, count: 0 }]);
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
    for (const [at, losses] of this.#changes)
      if (losses.outcome !== 'wrapped' || signs.overflow !== this.#overflowsBefore)
        countChanges(given.column(at), losses);
    return stored;
  }

  /** What did not fit, of all the batches so far. */
  losses(table: string): ConversionLoss[] {
    const facts = (
      all: Iterable<[number, Losses & Partial<NumberChange>]>,
      isTime = false,
    ): ConversionLoss[] =>
      [...all].flatMap(([at, { count, first, outcome: change }]) => {
        const [column, from] = [this.#fields[at]!, this.#values[at]!.type];
        const outcome = change ?? (isTime ? 'impossible-time' : isText(column.type) ? 'cut' : 'null');
        return count > 0
          ? { kind: 'conversion-loss', outcome, table, column, from, count, first: first! }
          : [];
      });
    return [...facts(this.#losses), ...facts(this.#changes), ...facts(this.#impossibleTimes, true)];
  }
}
