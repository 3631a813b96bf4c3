import { Batch } from '../columns/batch.ts';
import { nullsAt } from '../columns/take.ts';
import { type Codes, constantVector, lengthOf, type Vector } from '../columns/vector.ts';
import { positionOf } from '../plan/columns.ts';
import { isOperation } from '../plan/conditions.ts';
import { argumentsOf, type Column, columnsIn, type Expression } from '../plan/expression.ts';
import { ExpressionEmitter } from './emit/expression.ts';
import { shapeOf, utf8RowsOf } from './emit/inputs.ts';
import { EntryTable, findEntryExpressions } from './entry-table.ts';
import { compileKernel, type Input, type Kernel } from './kernel.ts';
import type { Template } from './templates/template.ts';
import { vectorTemplate } from './templates/vector.ts';
import { compileVectorCall, findVectorCalls } from './vector-calls.ts';

/** Rows picked from a longer vector miss the processor's cache, and only a plain copy lets those misses overlap. */
const MOST_READ_IN_PLACE = 1 << 17;

function inputOf(vector: Vector, codes: Codes | null = null): Input {
  if (vector.kind === 'dictionary')
    return { values: vector.dictionary, nulls: null, codes: vector.codes, isDictionary: true };
  if (vector.kind !== 'utf8')
    return { values: vector.values, nulls: 'nulls' in vector ? vector.nulls : null, codes };
  return { values: utf8RowsOf(vector), nulls: null, codes: null };
}

function columnInput(batch: Batch, position: number): Input {
  const slot = batch.peek(position);
  const isReadInPlace =
    slot.kind === 'selection' &&
    !slot.mayMiss &&
    'values' in slot.source &&
    slot.source.values.length <= MOST_READ_IN_PLACE;
  return isReadInPlace ? inputOf(slot.source, slot.rows) : inputOf(batch.borrow(position));
}

/** For a column that is only tested for NULL. An outer join's missing rows tell that without a copy of the values. */
function nullsInput(batch: Batch, position: number): Input {
  const slot = batch.peek(position);
  if (slot.kind !== 'selection' || !slot.mayMiss || !('nulls' in slot.source))
    return columnInput(batch, position);
  const nulls = nullsAt(slot.source.nulls, slot.rows);
  return { values: nulls, nulls, codes: null };
}

/** The columns whose values an expression reads, which a test for NULL does not. */
function valuesReadBy(expression: Expression): number[] {
  if (expression.kind === 'column') return [expression.id];
  const isNullTest = isOperation(expression, 'isnull') || isOperation(expression, 'isnotnull');
  const args = argumentsOf(expression);
  return isNullTest && args[0]!.kind === 'column' ? [] : args.flatMap(valuesReadBy);
}

export function entryTableFor(expression: Expression, column: Column): EntryTable {
  let loop: RowLoop<Vector> | undefined;
  return new EntryTable(expression.type, (entries) => {
    loop ??= new RowLoop<Vector>([expression], [column], vectorTemplate(expression));
    return loop.run(new Batch(lengthOf(entries), [entries]));
  });
}

/** Computes an expression by one loop over the rows, or by a vector call if it is one. */
export function compileValues(expression: Expression, columns: readonly Column[]): (batch: Batch) => Vector {
  if (expression.kind === 'literal')
    return (batch) => constantVector(expression.type, expression.value, batch.length);
  if (expression.kind === 'column') {
    const position = positionOf(expression, columns);
    return (batch) => batch.column(position);
  }
  const call = compileVectorCall(expression, columns, (argument) => compileArgument(argument, columns));
  const loop = new RowLoop<Vector>(
    [expression],
    columns,
    vectorTemplate(expression),
    call && argumentsOf(expression),
  );
  return (batch) => call?.(batch) ?? loop.run(batch);
}

function compileArgument(expression: Expression, columns: readonly Column[]): (batch: Batch) => Vector {
  if (expression.kind !== 'column') return compileValues(expression, columns);
  const position = positionOf(expression, columns);
  return (batch) => batch.borrow(position);
}

interface VectorCall {
  readonly expression: Expression;
  readonly compute: (batch: Batch) => Vector | undefined;
}

interface Lookup {
  readonly expression: Expression;
  readonly position: number;
  readonly table: EntryTable;
}

/** Runs a kernel template over batches, compiling it once for each shape of input. */
export class RowLoop<Result, State = undefined> {
  readonly #template: Template;
  readonly #columnIds: readonly number[];
  readonly #readers: readonly ((batch: Batch) => Input)[];
  readonly #lookups: readonly Lookup[];
  readonly #vectorCalls: readonly VectorCall[];
  readonly #variants = new Map<string, { kernel: Kernel; constants: readonly unknown[] }>();

  /**
   * `expressions` are those that the template emits; `columns` are those of the batches to come. Vector calls are
   * looked for in `parts`.
   */
  constructor(
    expressions: readonly Expression[],
    columns: readonly Column[],
    template: Template,
    parts = expressions,
  ) {
    const used = [...columnsIn(expressions).values()];
    this.#template = template;
    this.#columnIds = used.map(({ id }) => id);
    const withValues = new Set(expressions.flatMap(valuesReadBy));
    this.#readers = used.map((column) => {
      const [read, position] = [
        withValues.has(column.id) ? columnInput : nullsInput,
        positionOf(column, columns),
      ];
      return (batch) => read(batch, position);
    });
    this.#lookups = expressions.flatMap(findEntryExpressions).map(({ expression, column }) => ({
      expression,
      position: positionOf(column, columns),
      table: entryTableFor(expression, column),
    }));
    this.#vectorCalls = parts.flatMap(findVectorCalls).map((expression) => ({
      expression,
      compute: compileVectorCall(expression, columns, (argument) => compileArgument(argument, columns))!,
    }));
  }

  run(batch: Batch, state?: State, length: number = batch.length): Result {
    const inputs = this.#readers.map((read) => read(batch));
    const lookedUp: Expression[] = [];
    let signature = '';
    for (const { expression, position, table } of this.#lookups) {
      // Dictionary columns have just been gathered, and others are of no use here.
      const vector = batch.peek(position);
      const answers = vector.kind === 'dictionary' && table.answersFor(vector.dictionary, length);
      signature += answers ? '+' : '-';
      if (!answers) continue;
      inputs.push(inputOf(answers, vector.codes));
      lookedUp.push(expression);
    }
    for (const { expression, compute } of this.#vectorCalls) {
      const values = compute(batch);
      signature += values ? '+' : '-';
      if (!values) continue;
      inputs.push(inputOf(values));
      lookedUp.push(expression);
    }
    for (const input of inputs) signature += shapeOf(input);
    let variant = this.#variants.get(signature);
    if (!variant) this.#variants.set(signature, (variant = this.#compile(inputs, lookedUp)));
    return variant.kernel(inputs, variant.constants, length, state) as Result;
  }

  #compile(
    inputs: readonly Input[],
    lookedUp: readonly Expression[],
  ): { kernel: Kernel; constants: unknown[] } {
    const indexes = new Map([...this.#columnIds, ...lookedUp].map((key, index) => [key, index]));
    const emitter = new ExpressionEmitter(inputs, (each) =>
      indexes.get(each.kind === 'column' ? each.id : each),
    );
    this.#template(emitter);
    return { kernel: compileKernel(emitter.source.text), constants: emitter.source.constants };
  }
}
