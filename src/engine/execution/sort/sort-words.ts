import {
  type Codes,
  type NumericVector,
  numericVector,
  type Vector,
  valuesOf,
} from '../../columns/vector.ts';
import type { SortKey } from '../../plan/plan.ts';
import { comparatorFor } from '../../types/compare.ts';
import { type HiveType, isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Checkpoint } from '../context.ts';
import { sortTexts } from './text-order.ts';

/** For each row, an unsigned number of `bits` bits. Any sort key becomes a few of these, the most significant first. */
export interface Word {
  readonly values: Int32Array;
  readonly bits: number;
}

const WORD_RANGE = 2 ** 32;

function bitsOf(largest: number): number {
  return 32 - Math.clz32(largest);
}

/** The least and greatest of the values that are not NULL; undefined unless all are integers. */
function integerBounds({ values, nulls }: NumericVector): [number, number] | undefined {
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    if (nulls !== null && nulls[row] === 1) continue;
    const value = values[row]!;
    if (Math.floor(value) !== value) return undefined;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return min > max ? [0, 0] : [min, max];
}

/** Counts from the first value in the order, so that only as many bits are sorted as the values span. */
function integerWords({ values, nulls }: NumericVector, [min, max]: [number, number], key: SortKey): Word[] {
  const largest = max - min + (nulls ? 1 : 0);
  const [origin, sign] = key.descending ? [max, -1] : [min, 1];
  const [first, ofNull] = nulls && key.nullsFirst ? [1, 0] : [0, largest];
  const low = new Int32Array(values.length);
  const high = largest >= WORD_RANGE ? new Int32Array(values.length) : null;
  for (let row = 0; row < values.length; row++) {
    const place = nulls !== null && nulls[row] === 1 ? ofNull : (values[row]! - origin) * sign + first;
    low[row] = place;
    if (high !== null) high[row] = place / WORD_RANGE;
  }
  if (!high) return [{ values: low, bits: bitsOf(largest) }];
  return [
    { values: high, bits: bitsOf(largest / WORD_RANGE) },
    { values: low, bits: 32 },
  ];
}

/** The bits of a double sort as it does, once those of a negative one are inverted and the sign is flipped. */
function doubleWords({ values, nulls }: NumericVector, key: SortKey): Word[] {
  const [high, low] = [new Int32Array(values.length), new Int32Array(values.length)];
  const view = new DataView(new ArrayBuffer(8));
  const direction = key.descending ? -1 : 0;
  const ofNull = key.nullsFirst ? 0 : -1;
  for (let row = 0; row < values.length; row++) {
    view.setFloat64(0, values[row]! + 0);
    if (Number.isNaN(values[row])) view.setBigInt64(0, 0x7ff8n << 48n);
    const negative = view.getInt32(0) >> 31;
    const isNull = nulls !== null && nulls[row] === 1;
    high[row] = isNull ? ofNull : view.getInt32(0) ^ (negative | 0x80000000) ^ direction;
    low[row] = isNull ? ofNull : view.getInt32(4) ^ negative ^ direction;
  }
  return [high, low].map((half) => ({ values: half, bits: 32 }));
}

function numberWords(vector: NumericVector, key: SortKey): Word[] {
  const bounds = integerBounds(vector);
  const fits = bounds && bounds[1] - bounds[0] < Number.MAX_SAFE_INTEGER;
  return fits ? integerWords(vector, bounds, key) : doubleWords(vector, key);
}

/** Each value's place among the distinct values. */
async function rank(
  type: HiveType,
  values: readonly Value[],
  checkpoint: Checkpoint,
): Promise<NumericVector> {
  const nulls = new Uint8Array(values.length);
  const present = new Int32Array(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    if (values[row] === null) nulls[row] = 1;
    else present[count++] = row;
  }
  const order = present.subarray(0, count);
  const compare = comparatorFor(type);
  if (isText(type)) await sortTexts(values as string[], order, checkpoint);
  else order.sort((a, b) => compare(values[a]!, values[b]!));
  const differ = isText(type) ? (a: Value, b: Value) => a !== b : (a: Value, b: Value) => compare(a, b) !== 0;
  const ranks = new Int32Array(values.length);
  for (let at = 1, place = 0; at < count; at++) {
    if (differ(values[order[at - 1]!]!, values[order[at]!]!)) place++;
    ranks[order[at]!] = place;
  }
  return numericVector(ranks, count < values.length ? nulls : null);
}

function lookUp({ values, bits }: Word, codes: Codes): Word {
  const found = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) found[row] = values[codes[row]!]!;
  return { values: found, bits };
}

/** Words that order the rows as the key does, and are equal exactly where its values are. */
export async function sortWords(vector: Vector, key: SortKey, checkpoint: Checkpoint): Promise<Word[]> {
  const { type } = key.expression;
  if (vector.kind === 'numeric') return numberWords(vector, key);
  if (vector.kind === 'boxed' || vector.dictionary.length > vector.codes.length) {
    return numberWords(await rank(type, valuesOf(vector), checkpoint), key);
  }
  const entryWords = numberWords(await rank(type, vector.dictionary, checkpoint), key);
  return entryWords.map((word) => lookUp(word, vector.codes));
}
