import type { Call, Expression, Literal, Operation } from '../../plan/expression.ts';
import type { HiveType } from '../../types/type.ts';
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
import { onceForEachDay, onceForEachRun, soleTimestampOf } from './remember.ts';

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
  #isRemembering = false;

  /** `inputFor` finds the input that holds an expression's values: a column's, or those worked out beforehand. */
  constructor(inputs: readonly Input[], inputFor: (expression: Expression) => number | undefined) {
    this.#inputs = inputs;
    this.#inputFor = inputFor;
  }

  emit(expression: Expression): Operand {
    const input = this.#inputFor(expression);
    if (input !== undefined) return this.#read(input, expression.type);
    const timestamp = !this.#isRemembering && soleTimestampOf(expression);
    if (!timestamp) return this.#compute(expression);
    this.#isRemembering = true;
    const operand = onceForEachRun(this.source, expression, this.emit(timestamp), () =>
      this.#compute(expression),
    );
    this.#isRemembering = false;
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

  #read(index: number, type: HiveType): Operand {
    const input = this.#inputs[index]!;
    const [values, nulls, codes] = [`values${index}`, `nulls${index}`, `codes${index}`];
    if (!this.#declared.has(index)) {
      this.#declared.add(index);
      this.source.prepare(
        `const { values: ${values}, nulls: ${nulls}, codes: ${codes} } = inputs[${index}]; // ${shapeOf(input)}`,
      );
    }
    const at = input.codes ? `${codes}[i]` : 'i';
    const value = this.source.define(`${values}[${at}]${input.values instanceof Uint8Array ? ' === 1' : ''}`);
    if (Array.isArray(input.values)) return { value, isNull: `(${value} === null)`, wide: mayBeWide(type) };
    return { value, isNull: input.nulls ? this.source.define(`${nulls}[${at}] === 1`) : NEVER, wide: false };
  }

  #literal({ value }: Literal): Operand {
    if (value === null) return { value: 'null', isNull: 'true', wide: false };
    return {
      value: this.source.constant(value, typeof value),
      isNull: NEVER,
      wide: typeof value === 'bigint',
    };
  }

  #call({ name, args, type, body, takesNulls, volatile }: Call): Operand {
    const { source } = this;
    const operands = args.map((argument) => this.emit(argument));
    const values = operands.map((operand) => (takesNulls ? valueOrNull(operand) : operand.value));
    const call = `${source.callee(name, body)}(${values.join(', ')})`;
    if (takesNulls) return emitGuardedCall(source, type, NEVER, call);
    return emitGuardedCall(
      source,
      type,
      anyNull(operands),
      volatile ? call : onceForEachDay(source, call, args, operands),
    );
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
        return { ...operand, value: `(!${operand.value})` };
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
