import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import type { Exact } from '../../types/value.ts';

const utf8 = new TextEncoder();
/** Up to here, copying in a loop beats making a `subarray`. */
const SHORT_BYTES = 64;

/** Maps 0, -1, 1, -2 to 0, 1, 2, 3, so that small numbers of either sign are short. */
export function zigzag(value: Exact): Exact {
  if (typeof value === 'number' && Math.abs(value) < 2 ** 52) return value < 0 ? -2 * value - 1 : 2 * value;
  return value < 0 ? -2n * BigInt(value) - 1n : 2n * BigInt(value);
}

/** The bits that a number of at least zero needs. */
export function bitLength(value: Exact): number {
  return value < 2 ** 32 ? 32 - Math.clz32(Number(value)) : value.toString(2).length;
}

function complement(value: Exact): Exact {
  return typeof value === 'number' ? -1 - value : ~value;
}

/** The fewest bytes that hold a number in two's complement. */
export function signedLength(value: Exact): number {
  return (bitLength(value < 0 ? complement(value) : value) >> 3) + 1;
}

/** A growing buffer; the counterpart of `ByteReader`. */
export class ByteWriter {
  length = 0;
  #bytes = new Uint8Array(64);
  #view = new DataView(this.#bytes.buffer);

  /** What has been written, not copied. */
  get written(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  /** Makes room for some bytes, and says where they start. */
  #claim(length: number): number {
    const start = this.length;
    this.length += length;
    if (this.length > this.#bytes.length) {
      const grown = new Uint8Array(2 * this.length);
      grown.set(this.#bytes);
      this.#bytes = grown;
      this.#view = new DataView(grown.buffer);
    }
    return start;
  }

  byte(value: number): this {
    const at = this.#claim(1);
    this.#bytes[at] = value;
    return this;
  }

  bytes(bytes: Uint8Array): this {
    const at = this.#claim(bytes.length);
    this.#bytes.set(bytes, at);
    return this;
  }

  /** Value `index` of some ranges, without its length. */
  range({ bytes, starts, ends }: ByteRanges, index: number): this {
    const [start, end] = [starts[index]!, ends[index]!];
    if (end - start > SHORT_BYTES) return this.bytes(bytes.subarray(start, end));
    const shift = this.#claim(end - start) - start;
    for (let at = start; at < end; at++) this.#bytes[at + shift] = bytes[at]!;
    return this;
  }

  /** UTF-8, without its length. */
  text(text: string): this {
    const start = this.#claim(3 * text.length);
    const bytes = this.#bytes;
    // For short ASCII, a loop is several times faster than a call to the encoder.
    let i = 0;
    for (; i < text.length && text.charCodeAt(i) < 0x80; i++) bytes[start + i] = text.charCodeAt(i);
    this.length = start + (i === text.length ? i : utf8.encodeInto(text, bytes.subarray(start)).written);
    return this;
  }

  int32(value: number, littleEndian = false): this {
    return this.patchInt32(this.#claim(4), value, littleEndian);
  }

  /** Fills in a length that was not known when its place was written. */
  patchInt32(at: number, value: number, littleEndian = false): this {
    this.#view.setInt32(at, value, littleEndian);
    return this;
  }

  float32(value: number, littleEndian = false): this {
    const at = this.#claim(4);
    this.#view.setFloat32(at, value, littleEndian);
    return this;
  }

  float64(value: number, littleEndian = false): this {
    const at = this.#claim(8);
    this.#view.setFloat64(at, value, littleEndian);
    return this;
  }

  int64LittleEndian(value: Exact): this {
    if (typeof value === 'number') return this.int32(value, true).int32(Math.floor(value / 2 ** 32), true);
    const at = this.#claim(8);
    this.#view.setBigInt64(at, value, true);
    return this;
  }

  /** Big-endian, in two's complement. */
  integer(value: Exact, length: number): this {
    const start = this.#claim(length);
    for (let at = this.length - 1; at >= start; at--) {
      this.#bytes[at] = typeof value === 'number' ? value : Number(value & 0xffn);
      value = typeof value === 'number' ? Math.floor(value / 256) : value >> 8n;
    }
    return this;
  }

  varint(value: Exact): this {
    while (value >= 0x80) {
      this.byte((typeof value === 'number' ? value : Number(value & 0x7fn)) | 0x80);
      value = typeof value === 'number' ? Math.floor(value / 128) : value >> 7n;
    }
    return this.byte(Number(value));
  }

  zigzag(value: Exact): this {
    return this.varint(zigzag(value));
  }

  vlong(value: Exact): this {
    if (value >= -112 && value <= 127) return this.byte(Number(value));
    const magnitude = value < 0 ? complement(value) : value;
    const length = (bitLength(magnitude) + 7) >> 3;
    return this.byte((value < 0 ? -120 : -112) - length).integer(magnitude, length);
  }
}

/** The bytes that `ByteWriter.text` writes. */
export function utf8Length(text: string): number {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) >= 0x80) return encodeUtf8(text).length;
  return text.length;
}
