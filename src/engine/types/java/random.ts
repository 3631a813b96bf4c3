import type { Exact } from '../value.ts';

const HALF = 2 ** 24;
const [MULTIPLIER_HIGH, MULTIPLIER_LOW] = [0x5de, 0xece66d];

/** The generator that `java.util.Random` specifies. Its 48 bits are kept in two halves, whose products stay exact. */
export class JavaRandom {
  #high: number;
  #low: number;

  constructor(seed: Exact) {
    const bits = Number(BigInt.asUintN(48, BigInt(seed)));
    this.#high = Math.floor(bits / HALF) ^ MULTIPLIER_HIGH;
    this.#low = (bits % HALF) ^ MULTIPLIER_LOW;
  }

  #next(bits: number): number {
    const low = this.#low * MULTIPLIER_LOW + 11;
    this.#high =
      (this.#high * MULTIPLIER_LOW + this.#low * MULTIPLIER_HIGH + Math.floor(low / HALF)) & (HALF - 1);
    this.#low = low & (HALF - 1);
    return (this.#high << (bits - 24)) | (this.#low >>> (48 - bits));
  }

  nextDouble(): number {
    return (this.#next(26) * 2 ** 27 + this.#next(27)) / 2 ** 53;
  }
}
