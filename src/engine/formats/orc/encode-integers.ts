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
function progressionLength(values: ArrayLike<Exact>, start: number): number {
  const limit = Math.min(values.length, start + MAX_RUN);
  const step = Number(values[start + 1]) - Number(values[start]);
  let end = start;
  // Below 2^52, differences are exact.
  while (end < limit && Math.abs(Number(values[end])) < 2 ** 52) {
    if (end > start && Number(values[end]) - Number(values[end - 1]) !== step) break;
    end++;
  }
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

function writeDirect(out: ByteWriter, values: readonly Exact[]): void {
  if (values.length === 0) return;
  const width = alignedWidth(bitLength(values.reduce((a, b) => (a > b ? a : b))));
  writeHeader(out, RUN.direct, WIDTHS.indexOf(width), values.length);
  if (width >= 8) {
    for (const value of values) out.integer(value, width / 8);
    return;
  }
  for (let i = 0; i < values.length; ) {
    let byte = 0;
    for (let bits = 0; bits < 8; bits += width) byte = (byte << width) | Number(values[i++] ?? 0);
    out.byte(byte);
  }
}

/** Version 2 of ORC's run-length encoding. */
export function encodeIntegers(values: ArrayLike<Exact>, signed: boolean): Uint8Array {
  const out = new ByteWriter();
  let literals: Exact[] = [];
  for (let at = 0; at < values.length; ) {
    const first = signed ? zigzag(values[at]!) : values[at]!;
    const count = at + MIN_PROGRESSION <= values.length ? progressionLength(values, at) : 0;
    if (count >= MIN_PROGRESSION || literals.length === MAX_RUN) {
      writeDirect(out, literals);
      literals = [];
    }
    if (count >= MIN_PROGRESSION) {
      writeProgression(out, first, Number(values[at + 1]) - Number(values[at]), count);
      at += count;
    } else {
      literals.push(first);
      at++;
    }
  }
  writeDirect(out, literals);
  return out.written;
}
