import { asUtf8, entriesAsUtf8 } from '../../columns/as-utf8.ts';
import { asIntegers, fillNulls, integerBounds } from '../../columns/integers.ts';
import { slice } from '../../columns/take.ts';
import {
  type Codes,
  type Int64Vector,
  lengthOf,
  type NumericVector,
  numericVector,
  valuesOf,
  type Vector,
} from '../../columns/vector.ts';
import type { SortKey } from '../../plan/plan.ts';
import { comparatorFor } from '../../types/compare.ts';
import { MICROS_PER_SECOND } from '../../types/moment.ts';
import { type HiveType, isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Checkpoint } from '../context.ts';
import { KeyIndex } from '../keys/key-index.ts';
import { mergeSort } from './merge-sort.ts';
import { sortTexts } from './text-order.ts';

/** For each row, an unsigned number of `bits` bits. Any sort key becomes a few of these, the most significant first. */
export interface Word {
  readonly values: Int32Array;
  readonly bits: number;
  /** A mask of the bits that come from a window's PARTITION BY. */
  readonly partitionBits?: number;
}

/** Counts from the first value in the order, so that only as many bits are sorted as the values span. */
function integerWord(values: Int32Array, nulls: Uint8Array | null, key: SortKey): Word | undefined {
  const [min, max] = integerBounds(values, nulls);
  const largest = Math.max(0, max - min + (nulls ? 1 : 0));
  if (largest >= 2 ** 32) return undefined;
  const bits = 32 - Math.clz32(largest);
  if (!nulls && !key.descending && min >= 0 && max < 2 ** bits) return { values, bits };
  const first = nulls && key.nullsFirst ? 1 : 0;
  // Inverting the bits reverses the order.
  const flip = key.descending ? -1 : 0;
  const origin = ((key.descending ? ~max : min) - first) | 0;
  const places = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) places[row] = (values[row]! ^ flip) - origin;
  if (nulls) fillNulls(places, nulls, key.nullsFirst ? 0 : largest | 0);
  return { values: places, bits };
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

function int64Words({ words, nulls }: Int64Vector, key: SortKey): Word[] {
  const length = words.length / 2;
  const [high, low] = [new Int32Array(length), new Int32Array(length)];
  const direction = key.descending ? -1 : 0;
  for (let row = 0; row < length; row++) {
    high[row] = words[2 * row + 1]! ^ 0x80000000 ^ direction;
    low[row] = words[2 * row]! ^ direction;
  }
  const halves = [high, low].map((values) => ({ values, bits: 32 }));
  if (!nulls) return halves;
  // Every pattern of 64 bits is a value, so NULL needs a bit of its own.
  const first = Number(key.nullsFirst);
  return [{ values: new Int32Array(nulls).map((isNull) => isNull ^ first), bits: 1 }, ...halves];
}

function numberWords(vector: NumericVector, key: SortKey): Word[] {
  // Most timestamps are whole seconds, and those fit in one word.
  const unit =
    key.expression.type.kind === 'timestamp' && vector.values instanceof Float64Array ? MICROS_PER_SECOND : 1;
  const integers = asIntegers(vector.values, (length) => new Int32Array(length), unit);
  const word = integers && integerWord(integers, vector.nulls, key);
  return word ? [word] : doubleWords(vector, key);
}

/** As `sortTexts`, for any type. */
async function sortValues(
  type: HiveType,
  values: readonly Value[],
  order: Int32Array,
  checkpoint: Checkpoint,
): Promise<Uint8Array> {
  const compare = comparatorFor(type);
  await mergeSort(order, (a, b) => compare(values[a]!, values[b]!), checkpoint);
  return new Uint8Array(order.length).map((_, at) =>
    Number(at > 0 && compare(values[order[at - 1]!]!, values[order[at]!]!) === 0),
  );
}

/** Each value's place among the distinct values. */
async function rank(type: HiveType, vector: Vector, checkpoint: Checkpoint): Promise<NumericVector> {
  const texts = isText(type) ? asUtf8(vector) : undefined;
  const values = texts ? [] : valuesOf(vector);
  const length = lengthOf(vector);
  const nulls = new Uint8Array(length);
  const present = new Int32Array(length);
  let count = 0;
  for (let row = 0; row < length; row++) {
    if (texts ? texts.ends[row]! < texts.starts[row]! : values[row] === null) nulls[row] = 1;
    else present[count++] = row;
  }
  const order = present.subarray(0, count);
  const ties = await (texts
    ? sortTexts(texts, order, checkpoint)
    : sortValues(type, values, order, checkpoint));
  const ranks = new Int32Array(length);
  for (let at = 1, place = 0; at < count; at++) ranks[order[at]!] = place += 1 - ties[at]!;
  return numericVector(ranks, count < length ? nulls : null);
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
  if (vector.kind === 'int64') return int64Words(vector, key);
  if (vector.kind !== 'dictionary' || vector.dictionary.length > vector.codes.length)
    return numberWords(await rank(type, vector, checkpoint), key);
  const entryWords = numberWords(await rank(type, entriesAsUtf8(vector.dictionary), checkpoint), key);
  return entryWords.map((word) => lookUp(word, vector.codes));
}

const ROWS_BETWEEN_CHECKPOINTS = 1 << 16;

/** Words that are equal exactly where the values are. Text and 64-bit ids are cheaper to number than to sort. */
export async function groupingWords(vector: Vector, key: SortKey, checkpoint: Checkpoint): Promise<Word[]> {
  if (vector.kind !== 'utf8' && vector.kind !== 'int64') return sortWords(vector, key, checkpoint);
  const [index, ids] = [new KeyIndex([key.expression.type]), new Int32Array(lengthOf(vector))];
  for (let from = 0; from < ids.length; from += ROWS_BETWEEN_CHECKPOINTS) {
    const to = Math.min(ids.length, from + ROWS_BETWEEN_CHECKPOINTS);
    ids.set(index.insert([slice(vector, from, to)], to - from), from);
    await checkpoint();
  }
  const bits = 32 - Math.clz32(index.size);
  index.release();
  return [{ values: ids, bits }];
}
