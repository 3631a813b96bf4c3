import type { Call, Column, Expression, Literal, Operation } from '../../plan/expression.ts';
import { type HiveType, isFloating } from '../../types/type.ts';
import type { Input } from '../kernel.ts';
import { Source } from '../source.ts';
import { emitArithmetic } from './arithmetic.ts';
import { emitCast } from './cast.ts';
import { emitComparison, emitIn } from './comparison.ts';
import { emitCase, emitCoalesce, emitConnective } from './logic.ts';
import {
  anyNull,
  type Emitter,
  emitGuardedCall,
  mayBeWide,
  NEVER,
  type Operand,
  valueOrNull,
} from './operand.ts';
import { emitOncePerRun, emitRemembered, type Key, keyColumnsOf, needsOnlyLastAnswer } from './remember.ts';

/** All that generated code assumes of an input. Each shape gets its own kernel, which stays monomorphic. */
export function shapeOf({ values, nulls, codes }: Input): string {
  const width = Array.isArray(values) ? 0 : (values as Uint8Array).BYTES_PER_ELEMENT;
  return `v${width}${nulls ? 'n' : ''}${codes ? `c${codes.BYTES_PER_ELEMENT}` : ''}`;
}

export class ExpressionEmitter implements Emitter {
  readonly source = new Source();
  readonly #inputs: readonly Input[];
  readonly #inputFor: (expression: Expression) => number | undefined;
  readonly #declared = new Set<number>();
  /** How many keys the innermost open memo has. Within it, only a part with fewer gains by another. */
  #openKeys = Infinity;

  /** `inputFor` finds the input that holds an expression's values: a column's, or those worked out beforehand. */
  constructor(inputs: readonly Input[], inputFor: (expression: Expression) => number | undefined) {
    this.#inputs = inputs;
    this.#inputFor = inputFor;
  }

  emit(expression: Expression): Operand {
    const input = this.#inputFor(expression);
    if (input !== undefined) return this.#read(input, expression.type);
    const columns = keyColumnsOf(expression, (part) => this.#inputFor(part) !== undefined);
    if (!columns || columns.length >= this.#openKeys) return this.#compute(expression);
    const keys = columns.map((column) => this.#keyOf(column));
    if (!keys.every((key) => key !== undefined)) return this.#compute(expression);
    const outer = this.#openKeys;
    this.#openKeys = keys.length;
    const remember = needsOnlyLastAnswer(expression, columns) ? emitOncePerRun : emitRemembered;
    const operand = remember(this.source, expression, keys, () => this.#compute(expression));
    this.#openKeys = outer;
    return operand;
  }

  #compute(expression: Expression): Operand {
    switch (expression.kind) {
      case 'column':
        throw new Error(`Column ${expression.name}#${expression.id} is not among the inputs`);
      case 'literal':
        return this.#literal(expression);
      case 'cast':
        return emitCast(this, expression);
      case 'call':
        return this.#call(expression);
      case 'operation':
        return this.#operation(expression);
    }
  }

  /** The names of an input's arrays, and of row `i`'s place in them. */
  #declare(index: number): Input & Record<'names', { values: string; nulls: string; at: string }> {
    const input = this.#inputs[index]!;
    const [values, nulls, codes] = [`values${index}`, `nulls${index}`, `codes${index}`];
    if (!this.#declared.has(index)) {
      this.#declared.add(index);
      this.source.prepare(
        `const { values: ${values}, nulls: ${nulls}, codes: ${codes} } = inputs[${index}]; // ${shapeOf(input)}`,
      );
    }
    return { ...input, names: { values, nulls, at: input.codes ? `${codes}[i]` : 'i' } };
  }

  #read(index: number, type: HiveType): Operand {
    const { names, ...input } = this.#declare(index);
    const { values, nulls, at } = names;
    const isBoolean = input.values instanceof Uint8Array;
    const value = this.source.define(`${values}[${at}]${isBoolean ? ' === 1' : ''}`);
    if (Array.isArray(input.values)) return { value, isNull: `(${value} === null)`, wide: mayBeWide(type) };
    if (!input.nulls) return { value, isNull: NEVER, wide: false };
    // A condition seldom needs the test, so for a BOOLEAN it is made only where it is used.
    const test = `(${nulls}[${at}] === 1)`;
    return {
      value,
      isNull: isBoolean ? test : this.source.define(test),
      wide: false,
      isFalseIfNull: isBoolean,
    };
  }

  #keyOf(column: Column): Key | undefined {
    const { names, ...input } = this.#declare(this.#inputFor(column)!);
    const { values, nulls, at } = names;
    if (Array.isArray(input.values))
      return input.codes ? { number: at, isWhole: true, list: values } : undefined;
    const [value, isNull] = [`${values}[${at}]`, input.nulls ? `${nulls}[${at}] === 1` : NEVER];
    // No whole number is a half. Among fractions, NULL and the zero that only seems equal to 0 are never found.
    return isFloating(column.type)
      ? { number: `${isNull} || Object.is(${value}, -0) ? NaN : ${value}`, isWhole: false }
      : { number: input.nulls ? `${isNull} ? 0.5 : ${value}` : value, isWhole: true };
  }

  #literal({ value }: Literal): Operand {
    if (value === null) return { value: 'null', isNull: 'true', wide: false };
    return {
      value: this.source.constant(value, typeof value),
      isNull: NEVER,
      wide: typeof value === 'bigint',
    };
  }

  #call({ name, args, type, body, takesNulls }: Call): Operand {
    const { source } = this;
    const operands = args.map((argument) => this.emit(argument));
    const values = operands.map((operand) => (takesNulls ? valueOrNull(operand) : operand.value));
    const call = `${source.callee(name, body)}(${values.join(', ')})`;
    return emitGuardedCall(source, type, takesNulls ? NEVER : anyNull(operands), call);
  }

  #operation(operation: Operation): Operand {
    switch (operation.operator) {
      case '+':
      case '-':
      case '*':
      case '/':
      case '%':
        return emitArithmetic(this, operation);
      case '=':
      case '<>':
      case '<':
      case '<=':
      case '>':
      case '>=':
      case '<=>':
        return emitComparison(this, operation);
      case 'in':
        return emitIn(this, operation);
      case 'and':
      case 'or':
        return emitConnective(this.source, operation.operator, operation.args, (term) => this.emit(term));
      case 'not': {
        const operand = this.emit(operation.args[0]!);
        return { value: `(!${operand.value})`, isNull: operand.isNull, wide: false };
      }
      case 'isnull':
        return { value: this.emit(operation.args[0]!).isNull, isNull: NEVER, wide: false };
      case 'isnotnull':
        return { value: `(!${this.emit(operation.args[0]!).isNull})`, isNull: NEVER, wide: false };
      case 'case':
        return emitCase(this, operation);
      case 'coalesce':
        return emitCoalesce(this, operation);
    }
  }
}
