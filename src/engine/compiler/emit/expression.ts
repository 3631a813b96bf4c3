import type { Call, Expression, Literal, Operation } from '../../plan/expression.ts';
import { exactOf } from '../../types/exact.ts';
import { isText } from '../../types/type.ts';
import type { Input } from '../kernel.ts';
import { Source } from '../source.ts';
import { emitArithmetic } from './arithmetic.ts';
import { emitAsBytes, emitByteCall, isMadeOfBytes, takesBytes } from './bytes.ts';
import { emitCast, withoutFreeCasts } from './cast.ts';
import { emitComparison, emitIn } from './comparison.ts';
import { InputReader } from './inputs.ts';
import { emitAsInt64, isInt64Arithmetic } from './int64.ts';
import { emitCase, emitCoalesce, emitConnective } from './logic.ts';
import { anyNull, emitGuardedCall, type Emitter, NEVER, type Operand, valueOrNull } from './operand.ts';
import {
  comesInRuns,
  emitOncePerRun,
  emitRemembered,
  isCoarse,
  keyColumnsOf,
  resolutionOf,
} from './remember.ts';

export class ExpressionEmitter implements Emitter {
  readonly source = new Source();
  readonly #inputs: readonly Input[];
  readonly #inputFor: (expression: Expression) => number | undefined;
  readonly #readers = new Map<number, InputReader>();
  readonly #areBytes = new Map<Expression, boolean>();
  readonly #areInt64 = new Map<Expression, boolean>();
  /** The number of key columns of the enclosing memo. A part inside it gets its own memo only if it has fewer. */
  #openKeys = Infinity;

  /** `inputFor` finds the input that holds an expression's values: a column's, or those worked out beforehand. */
  constructor(inputs: readonly Input[], inputFor: (expression: Expression) => number | undefined) {
    this.#inputs = inputs;
    this.#inputFor = inputFor;
  }

  emit(expression: Expression): Operand {
    const input = this.#readerOf(expression);
    if (input) return input.read(expression.type);
    const columns = keyColumnsOf(expression, (part) => this.#inputFor(part) !== undefined);
    if (!columns || columns.length >= this.#openKeys) return this.#compute(expression);
    const keys = columns.map((column) =>
      this.#readerOf(column)!.key(column.type, resolutionOf(expression, column)),
    );
    if (!keys.every((key) => key !== undefined)) return this.#compute(expression);
    const outer = this.#openKeys;
    this.#openKeys = keys.length;
    const { source } = this;
    const compute = (): Operand => this.#compute(expression);
    const remembered = (): Operand => emitRemembered(source, expression, keys, compute);
    const first = columns[0]!;
    const operand = comesInRuns(expression, columns)
      ? emitOncePerRun(
          source,
          expression,
          this.#readerOf(first)!.key(first.type, 1)!,
          isCoarse(resolutionOf(expression, first)) ? remembered : compute,
        )
      : remembered();
    this.#openKeys = outer;
    return operand;
  }

  nullTest(expression: Expression): string {
    const input = this.#readerOf(withoutFreeCasts(expression));
    if (input) return input.nullTest;
    return (this.isBytes(expression) ? this.emitBytes(expression) : this.emit(expression)).isNull;
  }

  isBytes(written: Expression): boolean {
    const expression = withoutFreeCasts(written);
    if (!isText(expression.type)) return false;
    const input = this.#readerOf(expression);
    if (input) return input.form === 'bytes';
    if (!this.#areBytes.has(expression)) this.#areBytes.set(expression, isMadeOfBytes(this, expression));
    return this.#areBytes.get(expression)!;
  }

  emitBytes(written: Expression): Operand {
    const expression = withoutFreeCasts(written);
    const input = this.#readerOf(expression);
    return input?.hasBytes ? input.readBytes() : emitAsBytes(this, expression);
  }

  isInt64(written: Expression): boolean {
    const expression = withoutFreeCasts(written);
    const input = this.#readerOf(expression);
    if (input) return input.form === 'int64';
    if (!this.#areInt64.has(expression)) this.#areInt64.set(expression, isInt64Arithmetic(this, expression));
    return this.#areInt64.get(expression)!;
  }

  emitInt64(written: Expression): Operand {
    const expression = withoutFreeCasts(written);
    const input = this.#readerOf(expression);
    return input?.form === 'int64' ? input.readStored() : emitAsInt64(this, expression);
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
        if (this.isInt64(expression)) return this.#narrowed(expression);
        return !isText(expression.type) && takesBytes(this, expression)
          ? emitByteCall(this, expression)
          : this.#call(expression);
      case 'operation':
        return this.isInt64(expression) ? this.#narrowed(expression) : this.#operation(expression);
    }
  }

  #readerOf(expression: Expression): InputReader | undefined {
    const index = this.#inputFor(expression);
    if (index === undefined) return undefined;
    if (!this.#readers.has(index))
      this.#readers.set(index, new InputReader(this.#inputs[index]!, index, this.source));
    return this.#readers.get(index);
  }

  #narrowed(expression: Expression): Operand {
    const { value, isNull } = this.emitInt64(expression);
    return {
      value: this.source.define(`${this.source.callee('exact', exactOf)}(${value})`),
      isNull,
      wide: true,
    };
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
        return { value: this.nullTest(operation.args[0]!), isNull: NEVER, wide: false };
      case 'isnotnull':
        return { value: `(!${this.nullTest(operation.args[0]!)})`, isNull: NEVER, wide: false };
      case 'case':
        return emitCase(this, operation, (each) => this.emit(each));
      case 'coalesce':
        return emitCoalesce(this, operation, (each) => this.emit(each));
    }
  }
}
