import { fileHeap } from '../wasm/heap.ts';
import { ByteIndex, firstRows } from './byte-index.ts';
import { type ByteRanges, decodeTexts, encodeTexts, takeRanges } from './byte-ranges.ts';
import { withRoom } from './scratch.ts';
import { checkedUtf8Vector } from './utf8.ts';
import {
  allocateCodes,
  boxedVector,
  type Codes,
  type Dictionary,
  dictionaryVector,
  distinctDictionaries,
  type Vector,
} from './vector.ts';

/** Text stops using a dictionary if, among the first `values`, more than `share` are distinct. */
const TRIALS = [
  { values: 1 << 13, share: 0.96 },
  { values: 1 << 15, share: 0.8 },
  { values: 1 << 17, share: 0.5 },
];

/** A dictionary lives as long as its file is read, so it must not grow with the file. */
const MAX_INDEX_BYTES = 32 << 20;

const VALUES_BETWEEN_CHECKS = 0x2000;

const ONLY_NULL = encodeTexts([null]);

const builders = new WeakMap<Dictionary, TextBuilder>();

/** Another dictionary's first `size` entries, as codes of a builder's own. */
interface Translation {
  codes: Int32Array;
  size: number;
}

function translate(codes: Codes, translation: Int32Array, into: Codes): Codes {
  for (let row = 0; row < codes.length; row++) into[row] = translation[codes[row]!]!;
  return into;
}

/**
 * Makes the text vectors of one column of one file straight from UTF-8. They share one growing dictionary, and only
 * a value not seen before becomes a string. Once the values prove not to repeat, they stay bytes.
 */
export class TextBuilder {
  #repeats: { readonly index: ByteIndex; readonly dictionary: (string | null)[] } | undefined;
  #valuesSeen = 0;
  readonly #translations = new WeakMap<Dictionary, Translation>();

  constructor() {
    this.#repeats = { index: new ByteIndex(fileHeap), dictionary: [null] };
    this.#repeats.index.encode(ONLY_NULL, new Int32Array(1), true);
    distinctDictionaries.add(this.#repeats.dictionary);
    builders.set(this.#repeats.dictionary, this);
  }

  /** The builder that made a vector's dictionary, if one did. */
  static of(vector: Vector): TextBuilder | undefined {
    return vector.kind === 'dictionary' ? builders.get(vector.dictionary) : undefined;
  }

  /** One vector with a dictionary of its own. */
  static buildOne(ranges: ByteRanges): Vector {
    const builder = new TextBuilder();
    const vector = builder.build(ranges);
    builder.#dropDictionary();
    return vector;
  }

  build(ranges: ByteRanges): Vector {
    const { length } = ranges;
    const codes = new Int32Array(this.#repeats ? length : 0);
    for (let from = 0; from < length && this.#repeats; from += VALUES_BETWEEN_CHECKS) {
      const to = Math.min(length, from + VALUES_BETWEEN_CHECKS);
      this.#repeats.index.encode(ranges, codes, true, from, to);
      this.#valuesSeen += to - from;
      if (!this.#paysOff(this.#repeats.index)) this.#dropDictionary();
    }
    if (!this.#repeats) return checkedUtf8Vector(ranges) ?? boxedVector(decodeTexts(ranges));
    const { index, dictionary } = this.#repeats;
    this.#extend(decodeTexts(takeRanges(ranges, firstRows(codes, dictionary.length, index.size))));
    const narrow = allocateCodes(dictionary.length, length);
    narrow.set(codes);
    return dictionaryVector(narrow, dictionary);
  }

  /** Text of the same column that another builder has made, in this one's dictionary while that still pays. */
  adopt(vector: Vector): Vector {
    if (!this.#repeats) return vector;
    if (vector.kind !== 'dictionary') return vector.kind === 'utf8' ? this.build(vector) : vector;
    const { index, dictionary } = this.#repeats;
    const translation = this.#translations.get(vector.dictionary) ?? { codes: new Int32Array(0), size: 0 };
    this.#translations.set(vector.dictionary, translation);
    const fresh = vector.dictionary.slice(translation.size);
    translation.codes = withRoom(translation.codes, vector.dictionary.length);
    const codes = translation.codes.subarray(translation.size, (translation.size += fresh.length));
    index.encode(encodeTexts(fresh), codes, true);
    this.#extend(Array.from(firstRows(codes, dictionary.length, index.size), (row) => fresh[row]!));
    const { length } = vector.codes;
    this.#valuesSeen += length;
    if (!this.#paysOff(index)) this.#repeats = undefined;
    const own = translate(vector.codes, translation.codes, allocateCodes(dictionary.length, length));
    return dictionaryVector(own, dictionary);
  }

  #extend(texts: Dictionary): void {
    const { dictionary } = this.#repeats!;
    for (const text of texts) {
      // Different bytes that are not UTF-8 may give the same text.
      if (text!.includes('\ufffd')) distinctDictionaries.delete(dictionary);
      dictionary.push(text);
    }
  }

  #dropDictionary(): void {
    this.#repeats?.index.release();
    this.#repeats = undefined;
  }

  #paysOff({ bytes, size }: ByteIndex): boolean {
    const seen = this.#valuesSeen;
    return (
      bytes <= MAX_INDEX_BYTES && TRIALS.every(({ values, share }) => seen < values || size < seen * share)
    );
  }
}
