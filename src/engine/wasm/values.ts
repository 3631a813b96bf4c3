// Expressions of WebAssembly, as typed TypeScript objects: `a.plus(1).times(b)` is the code that computes it.
// The numbers are the opcodes of the specification's "Index of Instructions".
import { type Code, signed, unsigned, VALUE_TYPES } from './binary.ts';

export abstract class Expression {
  abstract readonly type: number;
  readonly code: Code;

  constructor(code: Code) {
    this.code = code;
  }

  /** An expression of the same type. */
  withCode(code: Code): this {
    return new (this.constructor as new (code: Code) => this)(code);
  }
}

export function i32(value: I32 | number): I32 {
  return typeof value === 'number' ? new I32([0x41, signed(BigInt(value | 0))]) : value;
}

export function i64(value: I64 | bigint): I64 {
  return typeof value === 'bigint' ? new I64([0x42, signed(BigInt.asIntN(64, value))]) : value;
}

/** Both values are computed, so there is no branch to mispredict. */
export function select<Value extends Expression>(condition: I32, ifTrue: Value, ifFalse: Value): Value {
  return ifTrue.withCode([ifTrue.code, ifFalse.code, condition.code, 0x1b]);
}

/** What follows a load or a store: no promise of alignment, and an offset that is added to the address. */
export const atOffset = (offset: number): Code => [0, unsigned(offset)];

/** A 32-bit integer, a condition (true unless 0) or an address. Comparisons are signed, and give 0 or 1. */
export class I32 extends Expression {
  readonly type = VALUE_TYPES.i32;

  #binary(opcode: number): (other: I32 | number) => I32 {
    return (other) => new I32([this.code, i32(other).code, opcode]);
  }

  readonly equals = this.#binary(0x46);
  readonly differsFrom = this.#binary(0x47);
  readonly isBelow = this.#binary(0x48);
  readonly isAbove = this.#binary(0x4a);
  readonly isAtLeast = this.#binary(0x4e);
  readonly isAboveUnsigned = this.#binary(0x4b);
  readonly plus = this.#binary(0x6a);
  readonly minus = this.#binary(0x6b);
  readonly times = this.#binary(0x6c);
  readonly dividedBy = this.#binary(0x6d);
  readonly and = this.#binary(0x71);
  readonly or = this.#binary(0x72);
  readonly xor = this.#binary(0x73);
  readonly shiftLeft = this.#binary(0x74);
  /** Fills with zeros. */
  readonly shiftRight = this.#binary(0x76);
  readonly rotateLeft = this.#binary(0x77);

  isZero(): I32 {
    return new I32([this.code, 0x45]);
  }

  leadingZeros(): I32 {
    return new I32([this.code, 0x67]);
  }

  trailingZeros(): I32 {
    return new I32([this.code, 0x68]);
  }

  min(other: I32 | number): I32 {
    return select<I32>(this.isBelow(other), this, i32(other));
  }

  max(other: I32 | number): I32 {
    return select<I32>(this.isAbove(other), this, i32(other));
  }

  widen(): I64 {
    return new I64([this.code, 0xac]);
  }

  /** The address of an item in the array that starts here. */
  item(index: I32, itemBytes: number): I32 {
    return this.plus(index.times(itemBytes));
  }

  loadByte(offset = 0): I32 {
    return new I32([this.code, 0x2d, atOffset(offset)]);
  }

  load32(offset = 0): I32 {
    return new I32([this.code, 0x28, atOffset(offset)]);
  }

  load64(offset = 0): I64 {
    return new I64([this.code, 0x29, atOffset(offset)]);
  }

  /** A double that holds a whole number, as that number. */
  loadWholeDouble(): I64 {
    return new I64([this.code, 0x2b, atOffset(0), 0xfc, 0x06]);
  }
}

export class I64 extends Expression {
  readonly type = VALUE_TYPES.i64;

  #binary(opcode: number): (other: I64 | bigint) => I64 {
    return (other) => new I64([this.code, i64(other).code, opcode]);
  }

  #comparison(opcode: number): (other: I64 | bigint) => I32 {
    return (other) => new I32([this.code, i64(other).code, opcode]);
  }

  readonly equals = this.#comparison(0x51);
  readonly differsFrom = this.#comparison(0x52);
  readonly isAbove = this.#comparison(0x55);
  readonly isAboveUnsigned = this.#comparison(0x56);
  readonly isBelow = this.#comparison(0x53);
  readonly minus = this.#binary(0x7d);
  /** Unsigned. */
  readonly dividedBy = this.#binary(0x80);
  readonly times = this.#binary(0x7e);
  readonly and = this.#binary(0x83);
  readonly or = this.#binary(0x84);
  readonly xor = this.#binary(0x85);
  readonly shiftLeft = this.#binary(0x86);
  /** Fills with zeros. */
  readonly shiftRight = this.#binary(0x88);
  readonly rotateLeft = this.#binary(0x89);

  trailingZeros(): I64 {
    return new I64([this.code, 0x7a]);
  }

  lowHalf(): I32 {
    return new I32([this.code, 0xa7]);
  }
}
