import { asUtf8 } from '../../columns/as-utf8.ts';
import type { Batch } from '../../columns/batch.ts';
import { viewOf } from '../../columns/byte-ranges.ts';
import { boxedVector, storageFor, type Utf8Vector, valuesOf, type Vector } from '../../columns/vector.ts';
import { numberAt } from '../../columns/words.ts';
import { type HiveType, isText } from '../../types/type.ts';
import { fingerprint } from '../keys/value-encoder.ts';

const NULL_HASH = 0x5bd1e995;

const double = new Float64Array(1);
const doubleBits = new Int32Array(double.buffer);

function mix(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** A number goes by its nearest double and its low 32 bits, which are the same in every form of a column. */
function mixNumber(hash: number, nearest: number, low: number): number {
  if (Number.isNaN(nearest)) return hash;
  // Adding 0 makes -0 the same key as 0.
  double[0] = nearest + 0;
  return mix(mix(mix(hash, doubleBits[0]!), doubleBits[1]!), low);
}

function mixNumbers(vector: Vector, hashes: Int32Array): void {
  if (vector.kind !== 'numeric' && vector.kind !== 'int64') {
    valuesOf(vector).forEach((value, row) => {
      const low = typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : Number(value) | 0;
      hashes[row] =
        value === null ? mix(hashes[row]!, NULL_HASH) : mixNumber(hashes[row]!, Number(value), low);
    });
    return;
  }
  const { nulls } = vector;
  for (let row = 0; row < hashes.length; row++) {
    const hash = hashes[row]!;
    if (nulls !== null && nulls[row] === 1) hashes[row] = mix(hash, NULL_HASH);
    else if (vector.kind === 'numeric')
      hashes[row] = mixNumber(hash, vector.values[row]!, vector.values[row]! | 0);
    else hashes[row] = mixNumber(hash, numberAt(vector.words, row), vector.words[2 * row]!);
  }
}

function mixTexts({ bytes, starts, ends }: Utf8Vector, hashes: Int32Array): void {
  const view = viewOf(bytes);
  for (let row = 0; row < hashes.length; row++) {
    const end = ends[row]!;
    let at = starts[row]!;
    let hash = mix(hashes[row]!, Math.max(-1, end - at));
    for (; at + 4 <= end; at += 4) hash = mix(hash, view.getInt32(at, true));
    for (; at < end; at++) hash = mix(hash, bytes[at]!);
    hashes[row] = hash;
  }
}

/** A hash for each row, which is equal wherever `KeyIndex` finds the keys equal. Another seed gives unrelated hashes. */
export function hashRows(keys: Batch, types: readonly HiveType[], seed: number): Int32Array {
  const hashes = new Int32Array(keys.length).fill(mix(NULL_HASH, seed));
  types.forEach((type, index) => {
    const vector = keys.column(index);
    if (storageFor(type)) mixNumbers(vector, hashes);
    else mixTexts(asUtf8(isText(type) ? vector : boxedVector(valuesOf(vector).map(fingerprint))), hashes);
  });
  for (let row = 0; row < hashes.length; row++) hashes[row] = mix(hashes[row]!, seed);
  return hashes;
}
