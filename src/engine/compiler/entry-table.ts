import { concatenate } from '../columns/concatenate.ts';
import { boxedVector, type Dictionary, type Vector, valuesOf } from '../columns/vector.ts';
import { argumentsOf, type Column, type Expression } from '../plan/expression.ts';
import { type HiveType, isText } from '../types/type.ts';
import type { Value } from '../types/value.ts';

/** An expression of one text column, which can be worked out once for each entry of a dictionary. */
export interface EntryExpression {
  readonly expression: Expression;
  readonly column: Column;
}

/** The largest parts of an expression that depend on one text column and nothing else. */
export function findEntryExpressions(root: Expression): EntryExpression[] {
  const found: EntryExpression[] = [];
  const visit = (expression: Expression): Column | 'nothing' | 'more' => {
    if (expression.kind === 'column') return isText(expression.type) ? expression : 'more';
    const foundBefore = found.length;
    let reads: Column | 'nothing' | 'more' =
      expression.kind === 'call' && expression.volatile ? 'more' : 'nothing';
    for (const argument of argumentsOf(expression)) {
      const other = visit(argument);
      if (reads === 'nothing') reads = other;
      else if (other === 'more' || (other !== 'nothing' && reads !== 'more' && other.id !== reads.id))
        reads = 'more';
    }
    if (typeof reads === 'object') found.splice(foundBefore, Infinity, { expression, column: reads });
    return reads;
  };
  visit(root);
  return found;
}

/** Limits the dictionary entries computed for one batch, so that a large dictionary does not delay Stop. */
const MOST_ENTRIES_PER_ROW = 4;

interface Progress {
  /** The answers for the first `size` entries. */
  answers?: Vector;
  size: number;
  /** How many rows were computed one by one because the entries' answers were not ready. */
  rowsSpent: number;
}

/** Caches an expression's result for each entry of each dictionary that it meets. */
export class EntryTable {
  readonly #type: HiveType;
  readonly #compute: (entries: Vector) => Vector;
  readonly #progress = new WeakMap<Dictionary, Progress>();

  constructor(type: HiveType, compute: (entries: Vector) => Vector) {
    this.#type = type;
    this.#compute = compute;
  }

  /** An answer for every entry, or undefined while it is cheaper to compute the `rows` at hand. */
  answersFor(dictionary: Dictionary, rows: number): Vector | undefined {
    let progress = this.#progress.get(dictionary);
    if (!progress) this.#progress.set(dictionary, (progress = { size: 0, rowsSpent: 0 }));
    const missing = dictionary.length - progress.size;
    if (missing === 0) return progress.answers;
    progress.rowsSpent += rows;
    if (progress.rowsSpent < missing) return undefined;
    const end = Math.min(dictionary.length, progress.size + rows * MOST_ENTRIES_PER_ROW);
    try {
      progress.answers = this.#extend(
        progress.answers,
        this.#compute(boxedVector(dictionary.slice(progress.size, end))),
      );
    } catch {
      // The entry that threw may be one that no row uses, so from now on compute row by row.
      progress.rowsSpent = -Infinity;
      return undefined;
    }
    progress.size = end;
    if (end < dictionary.length) return undefined;
    progress.rowsSpent = 0;
    return progress.answers;
  }

  /** Boxed answers grow in place, so that text answers can serve as a dictionary in their turn. */
  #extend(answers: Vector | undefined, more: Vector): Vector {
    if (answers?.kind !== 'boxed') return concatenate(this.#type, answers ? [answers, more] : [more]);
    for (const value of valuesOf(more)) (answers.values as Value[]).push(value);
    return answers;
  }
}
