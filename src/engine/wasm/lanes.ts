// WebAssembly's 128-bit vectors, taken as 16 bytes.
import { type Code, unsigned, VALUE_TYPES } from './binary.ts';
import { atOffset, Expression, I32, i32 } from './values.ts';

export const LANES = 16;

const vectorOpcode = (opcode: number): Code => [0xfd, unsigned(opcode)];

/** A comparison gives all ones in the lanes where it holds. */
export class ByteLanes extends Expression {
  readonly type = VALUE_TYPES.v128;

  static load(address: I32): ByteLanes {
    return new ByteLanes([address.code, vectorOpcode(0x00), atOffset(0)]);
  }

  /** The same byte in every lane. */
  static of(byte: I32 | number): ByteLanes {
    return new ByteLanes([i32(byte).code, vectorOpcode(0x0f)]);
  }

  #binary(opcode: number): (other: ByteLanes) => ByteLanes {
    return (other) => new ByteLanes([this.code, other.code, vectorOpcode(opcode)]);
  }

  readonly equals = this.#binary(0x23);
  /** Unsigned. */
  readonly isBelow = this.#binary(0x26);
  readonly and = this.#binary(0x4e);
  readonly or = this.#binary(0x50);
  readonly xor = this.#binary(0x51);
  readonly minus = this.#binary(0x71);

  /** The top bit of each lane, the first lane's lowest. */
  topBits(): I32 {
    return new I32([this.code, vectorOpcode(0x64)]);
  }
}
