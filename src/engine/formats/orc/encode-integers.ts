import { int64Vector } from '../../columns/vector.ts';
import { numberAt, setWords } from '../../columns/words.ts';
import type { Exact } from '../../types/value.ts';
import { ByteWriter, bitLength, zigzag } from '../binary/byte-writer.ts';
import { MAX_RUN, MIN_REPEAT, RUN, WIDTHS } from './decode-integers.ts';

const MAX_SHORT_REPEAT = 10;
/** A shorter progression is not worth breaking a run of literals for. */
const MIN_PROGRESSION = 6;

/** Values that never straddle a byte compress better, and unpack faster. */
function alignedWidth(bits: number): number {
  return bits <= 2 ? Math.max(bits, 1) : bits <= 4 ? 4 : 8 * Math.ceil(bits / 8);
}

/** How many values from `start` on go up or down in equal steps. */
function progressionLength(words: Int32Array, start: number, signed: boolean): number {
  const limit = Math.min(words.length / 2, start + MAX_RUN);
  if (start + MIN_PROGRESSION > limit) return 0;
  const step = numberAt(words, start + 1) - numberAt(words, start);
  // Below 2^52, differences are exact.
  const least = signed ? 1 - 2 ** 52 : 0;
  let end = start;
  for (let value = numberAt(words, start); end < limit; end++, value += step)
    if (value < least || value >= 2 ** 52 || numberAt(words, end) !== value) break;
  return end - start;
}

function writeHeader(out: ByteWriter, kind: number, widthCode: number, count: number): void {
  out.byte((kind << 6) | (widthCode << 1) | ((count - 1) >> 8)).byte(count - 1);
}

function writeProgression(out: ByteWriter, first: Exact, step: number, count: number): void {
  if (step === 0 && count <= MAX_SHORT_REPEAT) {
    const length = Math.ceil(bitLength(first) / 8) || 1;
    out.byte(((length - 1) << 3) | (count - MIN_REPEAT)).integer(first, length);
  } else {
    writeHeader(out, RUN.delta, 0, count);
    out.varint(first).zigzag(step);
  }
}

function zigzagWords(words: Int32Array): Int32Array {
  const mapped = new Int32Array(words.length);
  for (let at = 0; at < words.length; at += 2) {
    const sign = words[at + 1]! >> 31;
    mapped[at] = (words[at]! << 1) ^ sign;
    mapped[at + 1] = ((words[at + 1]! << 1) | (words[at]! >>> 31)) ^ sign;
  }
  return mapped;
}

/** The values `start` to `end` of some unsigned ones. */
function writeDirect(out: ByteWriter, words: Int32Array, start: number, end: number): void {
  if (start === end) return;
  let [low, high] = [0, 0];
  for (let row = start; row < end; row++) {
    low |= words[2 * row]!;
    high |= words[2 * row + 1]!;
  }
  const width = alignedWidth(high === 0 ? 32 - Math.clz32(low) : 64 - Math.clz32(high));
  writeHeader(out, RUN.direct, WIDTHS.indexOf(width), end - start);
  for (let row = start; row < end; ) {
    if (width >= 8) {
      for (let shift = width - 8; shift >= 0; shift -= 8)
        out.byte(words[2 * row + (shift >> 5)]! >> (shift & 31));
      row++;
    } else {
      let byte = 0;
      for (let bits = 0; bits < 8; bits += width, row++)
        byte = (byte << width) | (row < end ? words[2 * row]! : 0);
      out.byte(byte);
    }
  }
}

/** Version 2 of ORC's run-length encoding, for integers that are held as pairs of words. */
export function encodeWords(words: Int32Array, signed: boolean): Uint8Array {
  const out = new ByteWriter();
  const unsigned = signed ? zigzagWords(words) : words;
  const length = words.length / 2;
  let written = 0;
  for (let at = 0; at < length; ) {
    const count = progressionLength(words, at, signed);
    if (count >= MIN_PROGRESSION || at - written === MAX_RUN) {
      writeDirect(out, unsigned, written, at);
      written = at;
    }
    if (count >= MIN_PROGRESSION) {
      const first = numberAt(words, at);
      writeProgression(out, signed ? zigzag(first) : first, numberAt(words, at + 1) - first, count);
      written = at += count;
    } else at++;
  }
  writeDirect(out, unsigned, written, length);
  return out.written;
}

export function encodeIntegers(values: ArrayLike<Exact>, signed: boolean): Uint8Array {
  const { values: wide, words } = int64Vector(new Int32Array(2 * values.length));
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (typeof value === 'number') setWords(words, at, value);
    else wide[at] = value;
  }
  return encodeWords(words, signed);
}
