import { addExact, exactOf, multiplyExact, wrapToBigint } from '../../types/exact.ts';
import type { Exact } from '../../types/value.ts';
import { ByteReader, unzigzag } from '../binary/byte-reader.ts';
import { checkedCount, ensure } from '../binary/damage.ts';
import { Exacts } from '../binary/exacts.ts';

/** The bit widths that a run may have, in the order of their codes. */
export const WIDTHS = [...Array.from({ length: 24 }, (_, code) => code + 1), 26, 28, 30, 32, 40, 48, 56, 64];
export const RUN = { shortRepeat: 0, direct: 1, patchedBase: 2, delta: 3 } as const;
export const MAX_RUN = 512;
export const MIN_REPEAT = 3;

/** The widest values that fit in 32 bits together with the rest of the byte before them. */
const NARROW_BITS = 24;

/** Decodes one stream of run-length encoded integers. Each method appends one run. */
class IntegerDecoder {
  readonly out: Exacts;
  length = 0;
  readonly #reader: ByteReader;
  readonly #signed: boolean;

  constructor(stream: Uint8Array, count: number, signed: boolean) {
    this.out = new Exacts(checkedCount(count, MAX_RUN * stream.length));
    this.#reader = new ByteReader(stream);
    this.#signed = signed;
  }

  version1(): void {
    const control = this.#reader.byte();
    if (control < 128) {
      const step = (this.#reader.byte() << 24) >> 24;
      this.#progression(this.#varint(), step, control + MIN_REPEAT);
    } else {
      for (let i = control; i < 256; i++) this.out.set(this.length++, this.#varint());
    }
  }

  version2(): void {
    const header = this.#reader.byte();
    const kind = header >> 6;
    if (kind === RUN.shortRepeat) {
      const value = this.#reader.integer(((header >> 3) & 7) + 1, false);
      this.#progression(this.#signed ? unzigzag(value) : value, 0, (header & 7) + MIN_REPEAT);
      return;
    }
    const widthCode = (header >> 1) & 31;
    const count = (((header & 1) << 8) | this.#reader.byte()) + 1;
    if (kind === RUN.direct) this.#direct(WIDTHS[widthCode]!, count);
    else if (kind === RUN.patchedBase) this.#patchedBase(WIDTHS[widthCode]!, count);
    else this.#delta(widthCode === 0 ? 0 : WIDTHS[widthCode]!, count);
  }

  #varint(): Exact {
    return this.#signed ? this.#reader.zigzag() : this.#reader.varint();
  }

  #progression(first: Exact, step: Exact, count: number): void {
    const { out, length } = this;
    ensure(length + count <= out.numbers.length, 'a column has more values than rows');
    if (step === 0 && typeof first === 'number') out.numbers.fill(first, length, length + count);
    else {
      out.set(length, wrapToBigint(first));
      for (let at = length + 1; at < length + count; at++) out.setSum(at, at - 1, step);
    }
    this.length += count;
  }

  /** Undoes the zigzag on the two words of each value, which has 32 bits or more. */
  #directWords(width: number, count: number): void {
    const { out } = this;
    const { bytes, view } = this.#reader;
    const size = width / 8;
    ensure(this.length + count <= out.numbers.length, 'a column has more values than rows');
    for (let i = 0, at = this.#reader.skip(size * count); i < count; i++, at += size) {
      let high = 0;
      for (let byte = 0; byte < size - 4; byte++) high = (high << 8) | bytes[at + byte]!;
      const low = view.getInt32(at + size - 4);
      const sign = -(low & 1);
      out.setWords(this.length++, ((low >>> 1) | (high << 31)) ^ sign, (high >>> 1) ^ sign);
    }
  }

  #direct(width: number, count: number): void {
    if (this.#signed && width >= 32) return this.#directWords(width, count);
    const { out, length } = this;
    unpack(this.#reader, width, count, out, length);
    const { numbers } = out;
    for (let at = length; this.#signed && at < length + count; at++) {
      if (width <= NARROW_BITS) numbers[at] = (numbers[at]! >> 1) ^ -(numbers[at]! & 1);
      else out.set(at, unzigzag(out.get(at)));
    }
    this.length += count;
  }

  /** Narrow offsets from a base, and a list of patches that restore the high bits of the few wide ones. */
  #patchedBase(width: number, count: number): void {
    const { out, length } = this;
    const [third, fourth] = [this.#reader.byte(), this.#reader.byte()];
    const baseBytes = (third >> 5) + 1;
    const signAndBase = BigInt(this.#reader.integer(baseBytes, false));
    const magnitude = BigInt.asUintN(8 * baseBytes - 1, signAndBase);
    const base = exactOf(magnitude === signAndBase ? magnitude : -magnitude);
    unpack(this.#reader, width, count, out, length);

    const patchWidth = WIDTHS[third & 31]!;
    const entryWidth = WIDTHS.find((bits) => bits >= patchWidth + (fourth >> 5) + 1);
    ensure(entryWidth, 'a run of integers cannot be decoded');
    const entries = new Exacts(fourth & 31);
    unpack(this.#reader, entryWidth, entries.numbers.length, entries, 0);
    for (let i = 0, at = length; i < entries.numbers.length; i++) {
      const entry = BigInt(entries.get(i));
      at += Number(entry >> BigInt(patchWidth));
      out.set(at, addExact(out.get(at), exactOf(BigInt.asUintN(patchWidth, entry) << BigInt(width))));
    }
    for (let at = length; at < length + count; at++) out.setSum(at, at, base);
    this.length += count;
  }

  /** The first step has a sign, which the others share. With a width of 0, all steps are the same. */
  #delta(width: number, count: number): void {
    const { out, length } = this;
    const first = this.#varint();
    const step = this.#reader.zigzag();
    this.#progression(first, step, width === 0 ? count : 2);
    if (width === 0) return;
    unpack(this.#reader, width, count - 2, out, length + 2);
    const sign = step < 0 ? -1 : 1;
    for (; this.length < length + count; this.length++) {
      const at = this.length;
      out.setSum(at, at - 1, multiplyExact(sign, out.get(at)));
    }
  }
}

function unpackNarrow(
  bytes: Uint8Array,
  offset: number,
  width: number,
  out: Float64Array,
  start: number,
  end: number,
): void {
  const mask = (1 << width) - 1;
  for (let at = start, buffer = 0, buffered = 0; at < end; at++) {
    for (; buffered < width; buffered += 8) buffer = (buffer << 8) | bytes[offset++]!;
    buffered -= width;
    out[at] = (buffer >> buffered) & mask;
  }
}

/** Reads big-endian values of `width` bits into `out`, from `start` on. */
function unpack(reader: ByteReader, width: number, count: number, out: Exacts, start: number): void {
  const end = start + count;
  ensure(count >= 0 && end <= out.numbers.length, 'a column has more values than rows');
  if (width <= NARROW_BITS) {
    unpackNarrow(reader.bytes, reader.skip(Math.ceil((width * count) / 8)), width, out.numbers, start, end);
  } else if (width % 8 === 0) {
    for (let at = start; at < end; at++) out.set(at, reader.integer(width / 8, false));
  } else {
    for (let at = start, value = 0, buffered = 0; at < end; at++, value %= 1 << buffered) {
      for (; buffered < width; buffered += 8) value = value * 256 + reader.byte();
      buffered -= width;
      out.numbers[at] = Math.floor(value / (1 << buffered));
    }
  }
}

export function decodeIntegers(stream: Uint8Array, count: number, signed: boolean, version: 1 | 2): Exacts {
  const decoder = new IntegerDecoder(stream, count, signed);
  while (decoder.length < count) {
    if (version === 1) decoder.version1();
    else decoder.version2();
  }
  ensure(decoder.length === count, 'a column has more values than rows');
  return decoder.out;
}
