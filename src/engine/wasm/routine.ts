import { type Code, encodeModule, unsigned, VALUE_TYPES } from './binary.ts';
import { atOffset, type Expression, I32, i32 } from './values.ts';

const [BLOCK, LOOP, IF, ELSE, END, BRANCH_IF, RETURN] = [0x02, 0x03, 0x04, 0x05, 0x0b, 0x0d, 0x0f];
const [LOCAL_GET, LOCAL_SET] = [0x20, 0x21];
const [STORE_BYTE, COPY, FILL] = [0x3a, [0xfc, 0x0a, 0, 0], [0xfc, 0x0b, 0]];
const NO_RESULT = 0x40;
const STORES: Readonly<Record<number, Code>> = {
  [VALUE_TYPES.i32]: [0x36],
  [VALUE_TYPES.i64]: [0x37],
  [VALUE_TYPES.v128]: [0xfd, 0x0b],
};

export type Variable<Value extends Expression> = Value & { readonly index: number };

/** Leaves a block if the condition holds; without one, at once. */
export type Exit = (condition?: I32) => void;

/** The statements of a WebAssembly function, which TypeScript writes by calling these methods in order. */
export class Body {
  readonly #code: Code[] = [];
  readonly #localTypes: number[] = [];
  readonly #parameterCount: number;
  #depth = 0;

  constructor(parameterCount: number) {
    this.#parameterCount = parameterCount;
  }

  /** Computes a value now. An expression that is not put in a variable is computed again at each use. */
  variable<Value extends Expression>(value: Value): Variable<Value> {
    const index = this.#parameterCount + this.#localTypes.push(value.type) - 1;
    const variable = Object.assign(value.withCode([LOCAL_GET, unsigned(index)]), { index });
    this.set(variable, value);
    return variable;
  }

  set<Value extends Expression>({ index }: Variable<Value>, value: Value): void {
    this.#code.push([value.code, LOCAL_SET, unsigned(index)]);
  }

  store(address: I32, value: Expression, offset = 0): void {
    this.#code.push([address.code, value.code, STORES[value.type]!, atOffset(offset)]);
  }

  storeByte(address: I32, value: I32 | number, offset = 0): void {
    this.#code.push([address.code, i32(value).code, STORE_BYTE, atOffset(offset)]);
  }

  /** A call out of the routine, which pays only for more than a few words. So is `fill`. */
  copy(target: I32, source: I32, bytes: I32): void {
    this.#code.push([target.code, source.code, bytes.code, COPY]);
  }

  fill(target: I32, byte: number, bytes: I32): void {
    this.#code.push([target.code, i32(byte).code, bytes.code, FILL]);
  }

  when(condition: I32, then: () => void, otherwise?: () => void): void {
    this.#nest([condition.code, IF], () => {
      then();
      if (!otherwise) return;
      this.#code.push([ELSE]);
      otherwise();
    });
  }

  block(statements: (exit: Exit) => void): void {
    this.#nest([BLOCK], statements);
  }

  /** Repeats the statements until they exit. */
  loop(statements: (exit: Exit) => void): void {
    this.block((exit) =>
      this.#nest([LOOP], (repeat) => {
        statements(exit);
        repeat();
      }),
    );
  }

  /** Counts from `from` to just below `to`. */
  each(from: I32 | number, to: I32, statements: (counter: I32) => void, step = 1): void {
    const counter = this.variable(i32(from));
    this.when(counter.isBelow(to), () =>
      this.#nest([LOOP], (repeat) => {
        statements(counter);
        this.set(counter, counter.plus(step));
        repeat(counter.isBelow(to));
      }),
    );
  }

  return(value: I32): void {
    this.#code.push([value.code, RETURN]);
  }

  encode(name: string, result: I32): Uint8Array<ArrayBuffer> {
    return encodeModule(name, this.#parameterCount, this.#localTypes, [this.#code, result.code]);
  }

  /** A branch names its target by how many blocks lie between them. */
  #nest(opening: Code, statements: (branch: Exit) => void): void {
    const depth = ++this.#depth;
    this.#code.push([opening, NO_RESULT]);
    statements((condition = i32(1)) =>
      this.#code.push([condition.code, BRANCH_IF, unsigned(this.#depth - depth)]),
    );
    this.#code.push([END]);
    this.#depth--;
  }
}

/** A function of 32-bit integers that is compiled to WebAssembly at first use. A `Heap` runs it. */
export class Routine<Parameters extends number[]> {
  readonly name: string;
  readonly #write: (body: Body, ...parameters: { [At in keyof Parameters]: I32 }) => I32;
  #module?: WebAssembly.Module;

  /** `write` is called once, with an expression for each parameter that it declares, and gives the result. */
  constructor(name: string, write: (body: Body, ...parameters: { [At in keyof Parameters]: I32 }) => I32) {
    this.name = name;
    this.#write = write;
  }

  get module(): WebAssembly.Module {
    if (this.#module) return this.#module;
    const body = new Body(this.#write.length - 1);
    const parameters = Array.from({ length: this.#write.length - 1 }, (_, at) => new I32([LOCAL_GET, at]));
    const result = this.#write(body, ...(parameters as { [At in keyof Parameters]: I32 }));
    return (this.#module = new WebAssembly.Module(body.encode(this.name, result)));
  }
}
