import { decodeText, viewOf } from '../../columns/byte-ranges.ts';
import { exactOf } from '../../types/exact.ts';
import type { Exact } from '../../types/value.ts';
import { Damage, ensure } from './damage.ts';

const MAX_VARINT_BITS = 140n;
/** Holds a decimal of a thousand digits. */
const MAX_INTEGER_BYTES = 512;

/** Undoes the mapping of 0, -1, 1, -2 to 0, 1, 2, 3. */
export function unzigzag(value: Exact): Exact {
  if (typeof value === 'bigint') return exactOf((value >> 1n) ^ -(value & 1n));
  if (value <= 0x7fffffff) return (value >> 1) ^ -(value & 1);
  return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

/** Reading went past the last byte. */
export class EndOfBytes extends Damage {
  override readonly message = 'it ends in the middle of a value';
}

/** A cursor over bytes that never reads past their end. */
export class ByteReader {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  offset = 0;
  #end: number;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.#end = bytes.length;
  }

  get remaining(): number {
    return this.#end - this.offset;
  }

  /** Turns to another stretch of the bytes, which is cheaper than a new reader. */
  narrow(start: number, end: number): this {
    this.offset = start;
    this.#end = end;
    return this;
  }

  /** Steps over some bytes, and says where they start. */
  skip(length: number): number {
    const start = this.offset;
    if (!(length >= 0 && start + length <= this.#end)) throw new EndOfBytes();
    this.offset = start + length;
    return start;
  }

  byte(): number {
    return this.bytes[this.skip(1)]!;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.offset);
  }

  text(length: number): string {
    return decodeText(this.take(length));
  }

  int32(littleEndian = false): number {
    return this.view.getInt32(this.skip(4), littleEndian);
  }

  float32(littleEndian = false): number {
    return this.view.getFloat32(this.skip(4), littleEndian);
  }

  float64(littleEndian = false): number {
    return this.view.getFloat64(this.skip(8), littleEndian);
  }

  int64LittleEndian(): Exact {
    const at = this.skip(8);
    const value = this.view.getInt32(at + 4, true) * 2 ** 32 + this.view.getUint32(at, true);
    return Number.isSafeInteger(value) ? value : this.view.getBigInt64(at, true);
  }

  /** A big-endian integer of any length; in two's complement if it is signed. */
  integer(length: number, signed: boolean): Exact {
    const { bytes } = this;
    const start = this.skip(length);
    const sign = signed && length > 0 && bytes[start]! >= 0x80 ? -1 : 0;
    let value = sign;
    for (let at = start; at < this.offset; at++) value = value * 256 + bytes[at]!;
    if (Math.abs(value) < 2 ** 52) return value;
    ensure(length <= MAX_INTEGER_BYTES, 'a number is too long');
    let wide = BigInt(sign);
    for (let at = start; at < this.offset; at++) wide = (wide << 8n) + BigInt(bytes[at]!);
    return exactOf(wide);
  }

  /** Seven bits to a byte, lowest first, as in Protocol Buffers. */
  varint(): Exact {
    let value = this.byte();
    if (value < 0x80) return value;
    value -= 0x80;
    for (let weight = 128; weight < 2 ** 49; weight *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
    let wide = BigInt(value);
    for (let shift = 49n; shift < MAX_VARINT_BITS; shift += 7n) {
      const byte = this.byte();
      wide |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return exactOf(wide);
    }
    throw new Damage('a number is too long');
  }

  zigzag(): Exact {
    return unzigzag(this.varint());
  }

  /** Hadoop's variable-length long: one byte if small, else a byte for sign and length, and the magnitude. */
  vlong(): Exact {
    const first = (this.byte() << 24) >> 24;
    if (first >= -112) return first;
    if (first >= -120) return this.integer(-112 - first, false);
    const complement = this.integer(-120 - first, false);
    return complement < 2 ** 52 ? -1 - Number(complement) : exactOf(~BigInt(complement));
  }

  vint(): number {
    return Number(this.vlong());
  }
}
