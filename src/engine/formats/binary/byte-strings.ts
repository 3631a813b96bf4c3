import { ByteIndex } from '../../columns/byte-index.ts';
import { allocateRanges, type ByteRanges, decodeTexts, encodeTexts } from '../../columns/byte-ranges.ts';
import { TextBuilder } from '../../columns/text-builder.ts';
import { checkedUtf8Vector, packRanges } from '../../columns/utf8.ts';
import { allocateCodes, boxedVector, dictionaryVector, valuesOf, type Vector } from '../../columns/vector.ts';
import { joinBytes } from '../../types/bytes.ts';
import { type HiveType, STRING } from '../../types/type.ts';
import { ByteReader } from './byte-reader.ts';
import { convertVector } from './evolution.ts';

/** A block of text stays bytes if nearly all of so many first values differ. */
const TRIAL = { values: 4096, share: 0.97 };

/** Values of the given lengths, lying one after another. */
export function consecutiveRanges(bytes: Uint8Array, lengths: ArrayLike<number>): ByteRanges {
  const reader = new ByteReader(bytes);
  const ranges = allocateRanges(bytes, lengths.length);
  for (let i = 0; i < lengths.length; i++) {
    ranges.starts[i] = reader.skip(lengths[i]!);
    ranges.ends[i] = reader.offset;
  }
  return ranges;
}

export function joinRanges(values: readonly Uint8Array[]): ByteRanges {
  return consecutiveRanges(
    joinBytes(values),
    values.map((value) => value.length),
  );
}

/** Strings or BINARY values, none of them NULL, lying one after another. */
export function encodeByteStrings(vector: Vector): ByteRanges {
  if (vector.kind === 'utf8') return packRanges(vector);
  const values = valuesOf(vector);
  return typeof values[0] === 'string' ? encodeTexts(values as string[]) : joinRanges(values as Uint8Array[]);
}

function binaryVector({ bytes, starts, ends, length }: ByteRanges): Vector {
  // A copy, so that one small value does not keep a whole block alive.
  const valueAt = (i: number): Uint8Array => new Uint8Array(bytes.subarray(starts[i], ends[i]));
  return boxedVector(Array.from({ length }, (_, i) => (ends[i]! < starts[i]! ? null : valueAt(i))));
}

function hardlyRepeats(ranges: ByteRanges): boolean {
  if (ranges.length < TRIAL.values) return false;
  const index = new ByteIndex();
  index.encode(ranges, new Int32Array(TRIAL.values), true, 0, TRIAL.values);
  const { size } = index;
  index.release();
  return size > TRIAL.share * TRIAL.values;
}

/** A column of BINARY, or of any kind of text. */
export function byteStringVector(type: HiveType, ranges: ByteRanges): Vector {
  if (type.kind === 'binary') return binaryVector(ranges);
  const asBytes = hardlyRepeats(ranges) ? checkedUtf8Vector(ranges) : undefined;
  return convertVector(asBytes ?? TextBuilder.buildOne(ranges), STRING, type, 'position');
}

/** As `byteStringVector`, for the entries of a file's own dictionary, which are known to differ. */
export function entriesVector(type: HiveType, ranges: ByteRanges): Vector {
  if (type.kind === 'binary') return binaryVector(ranges);
  const codes = allocateCodes(ranges.length + 1, ranges.length);
  for (let i = 0; i < codes.length; i++) codes[i] = i + 1;
  return convertVector(dictionaryVector(codes, [null, ...decodeTexts(ranges)]), STRING, type, 'position');
}
