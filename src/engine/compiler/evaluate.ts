import { Batch } from '../columns/batch.ts';
import { Scratch } from '../columns/scratch.ts';
import {
  type BoxedVector,
  type Dictionary,
  dictionaryVector,
  type NumericVector,
  valueAt,
  type Vector,
} from '../columns/vector.ts';
import { positionOf } from '../plan/columns.ts';
import { allOf, conjunctsOf } from '../plan/conditions.ts';
import { type Column, columnsIn, type Expression, literal, type Operation } from '../plan/expression.ts';
import { casterFor } from '../types/cast.ts';
import { INT, isText } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import { withoutFreeCasts } from './emit/cast.ts';
import { keyColumnsOf, LONGEST_TEXT } from './emit/remember.ts';
import { findEntryExpressions } from './entry-table.ts';
import { compileValues, entryTableFor, RowLoop } from './row-loop.ts';
import { selectionTemplate } from './templates/selection.ts';
import { findVectorCalls, utf8TestFor } from './vector-calls.ts';

export type Evaluator = (batch: Batch) => Vector;

/** Text made from one dictionary column keeps that column's codes. */
function compileByEntry(expression: Expression, column: Column, columns: readonly Column[]): Evaluator {
  const position = positionOf(column, columns);
  const table = entryTableFor(expression, column);
  const rowByRow = compileValues(expression, columns);
  let keepsNull = true;
  return (batch) => {
    const vector = batch.column(position);
    if (vector.kind !== 'dictionary' || !keepsNull) return rowByRow(batch);
    const answers = table.answersFor(vector.dictionary, batch.length) as BoxedVector | undefined;
    if (answers) keepsNull = answers.values[0] === null;
    return answers && keepsNull
      ? dictionaryVector(vector.codes, answers.values as Dictionary)
      : rowByRow(batch);
  };
}

/** The size limit of a dictionary of computed texts. Each entry also counts `CHARACTERS_PER_ENTRY`. */
const MOST_CHARACTERS = 1 << 24;
const CHARACTERS_PER_ENTRY = 32;
const TRIAL_ROWS = 1 << 15;

/**
 * Text made from values that repeat becomes a dictionary. It gains an entry whenever the kernel's memo has no answer,
 * and is given up if that is so for most rows. Long text gives it up too, as no operator counts a dictionary's memory.
 */
function compileByMemo(expression: Expression, columns: readonly Column[]): Evaluator {
  const dictionary: (string | null)[] = [null];
  let [characters, rows] = [0, 0];
  const body = (text: string): number => {
    characters += text.length > LONGEST_TEXT ? Infinity : text.length + CHARACTERS_PER_ENTRY;
    return characters > MOST_CHARACTERS ? 0 : dictionary.push(text) - 1;
  };
  const codesOf = compileValues(
    { kind: 'call', name: 'add entry', args: [expression], type: INT, body },
    columns,
  );
  const rowByRow = compileValues(expression, columns);
  const positions = Array.from(columnsIn([expression]).values(), (column) => positionOf(column, columns));
  const hasMemoKeys = (batch: Batch): boolean =>
    positions.every((position) => /^(numeric|dictionary)$/.test(batch.formOf(position)));
  let pays = true;
  return (batch) => {
    if (!pays || !hasMemoKeys(batch)) return rowByRow(batch);
    const { values } = codesOf(batch) as NumericVector;
    const fits = characters <= MOST_CHARACTERS;
    pays = fits && ((rows += batch.length) < TRIAL_ROWS || dictionary.length * 2 < rows);
    return fits ? dictionaryVector(values as Int32Array, dictionary) : rowByRow(batch);
  };
}

/** A CASE that chooses among fixed texts is computed as a choice among their codes. */
function compileLabels(choice: Operation, columns: readonly Column[]): Evaluator | undefined {
  const isResult = (at: number): boolean => at % 2 === 1 || at === choice.args.length - 1;
  const dictionary: Value[] = [null];
  const args: Expression[] = [];
  for (const [at, argument] of choice.args.entries()) {
    if (!isResult(at)) args.push(argument);
    else if (argument.kind === 'literal') args.push(literal(dictionary.push(argument.value) - 1, INT));
    else return undefined;
  }
  const codes = compileValues({ ...choice, args, type: INT }, columns);
  return (batch) =>
    dictionaryVector((codes(batch) as NumericVector).values as Int32Array, dictionary as Dictionary);
}

/** A function from a batch with `columns` to the expression's values. */
export function compileExpression(written: Expression, columns: readonly Column[]): Evaluator {
  const expression = withoutFreeCasts(written);
  const isPlain = expression.kind === 'literal' || expression.kind === 'column' || !isText(expression.type);
  if (isPlain) return compileValues(expression, columns);
  const labels =
    expression.kind === 'operation' && expression.operator === 'case' && compileLabels(expression, columns);
  if (labels) return labels;
  const [part] = findEntryExpressions(expression);
  if (part?.expression === expression) return compileByEntry(expression, part.column, columns);
  return (keyColumnsOf(expression, () => false) ? compileByMemo : compileValues)(expression, columns);
}

/** A function from a batch with `columns` to a batch of the expressions. Columns that pass through are not copied. */
export function compileProjection(
  expressions: readonly Expression[],
  columns: readonly Column[],
): (batch: Batch) => Batch {
  const parts = expressions
    .map(withoutFreeCasts)
    .map((each) => (each.kind === 'column' ? positionOf(each, columns) : compileExpression(each, columns)));
  return (batch) => batch.project(parts.map((part) => (typeof part === 'number' ? part : part(batch))));
}

/** The terms of an AND. Two neighbours that read the same lone column, as the ends of a range do, make one. */
function termsOf(condition: Expression): Expression[] {
  const terms: Expression[] = [];
  let single: Expression | undefined;
  for (const term of conjunctsOf(condition)) {
    const both = single && allOf([single, term]);
    const isPair = both !== undefined && columnsIn([both]).size === 1;
    terms[isPair ? terms.length - 1 : terms.length] = isPair ? both : term;
    single = isPair ? undefined : term;
  }
  return terms;
}

/** Keeps those of the first `count` of `rows` for which a term is true, and returns how many they are. */
type Term = (batch: Batch, rows: Int32Array, count: number) => number;

/** Without `narrowing`, it tests all rows. */
function compileTerm(term: Expression, columns: readonly Column[], narrowing: boolean): Term {
  const loop = new RowLoop<number, Int32Array>([term], columns, selectionTemplate(term, narrowing));
  if (!narrowing || findVectorCalls(term).length === 0)
    return (batch, rows, count) => loop.run(batch, rows, count);
  // A vector call takes all rows of its batch, so it is given a batch of those that are left, if they are few.
  const [isUtf8, onAll] = [utf8TestFor(term, columns), compileTerm(term, columns, false)];
  return (batch, rows, count) => {
    if (!isUtf8(batch) || 2 * count > batch.length) return loop.run(batch, rows, count);
    const left = rows.slice(0, count);
    const kept = onAll(batch.take(left), rows, count);
    for (let at = 0; at < kept; at++) rows[at] = left[rows[at]!]!;
    return kept;
  };
}

/** A function from a batch to the rows for which a condition is true. Each term of an AND tests what the last left. */
export function compilePredicate(
  condition: Expression,
  columns: readonly Column[],
): (batch: Batch) => Int32Array {
  const terms = termsOf(condition).map((term, index) => compileTerm(term, columns, index > 0));
  const scratch = new Scratch();
  return (batch) => {
    const rows = scratch.integers(batch.length);
    let count = batch.length;
    for (let term = 0; term < terms.length && count > 0; term++) count = terms[term]!(batch, rows, count);
    return rows.slice(0, count);
  };
}

const ONE_ROW = new Batch(1, []);

/** The value of an expression that reads no column. */
export function evaluateConstant(expression: Expression): Value {
  if (expression.kind === 'literal') return expression.value;
  if (expression.kind !== 'cast') return valueAt(compileValues(expression, [])(ONE_ROW), 0);
  // A long VALUES list is mostly casts, and a kernel for one would only call the caster.
  const value = evaluateConstant(expression.args[0]);
  return value === null ? null : casterFor(expression.args[0].type, expression.type)(value);
}
