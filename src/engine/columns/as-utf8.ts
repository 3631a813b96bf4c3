import { encodeTexts, NULL_END, takeRanges } from './byte-ranges.ts';
import { withRoom } from './scratch.ts';
import { Utf8Text } from './utf8-text.ts';
import { type Dictionary, type Utf8Vector, utf8Vector, valuesOf, type Vector } from './vector.ts';

/** The entries of a growing dictionary that have been encoded as UTF-8 so far. */
class Encoded {
  readonly #all = new Utf8Text();
  #starts = new Int32Array(0);
  #ends = new Int32Array(0);
  #count = 0;

  extendTo(texts: Dictionary): Utf8Vector {
    const all = this.#all;
    const starts = (this.#starts = withRoom(this.#starts, texts.length));
    const ends = (this.#ends = withRoom(this.#ends, texts.length));
    for (let at = this.#count; at < texts.length; at++) {
      const text = texts[at] as string | null;
      starts[at] = all.clear().start;
      ends[at] = text === null ? NULL_END : all.keep(all.appendString(text));
    }
    this.#count = texts.length;
    return all.keptAs(starts.subarray(0, texts.length), ends.subarray(0, texts.length));
  }
}

const encodedDictionaries = new WeakMap<Dictionary, Encoded>();

/** A dictionary's entries as UTF-8, one row for each. An entry is encoded only once while its dictionary lives. */
export function entriesAsUtf8(dictionary: Dictionary): Utf8Vector {
  if (!encodedDictionaries.has(dictionary)) encodedDictionaries.set(dictionary, new Encoded());
  return encodedDictionaries.get(dictionary)!.extendTo(dictionary);
}

/** Any vector of text as bytes. */
export function asUtf8(vector: Vector): Utf8Vector {
  if (vector.kind === 'utf8') return vector;
  if (vector.kind !== 'dictionary') {
    const texts = valuesOf(vector) as Dictionary;
    const ranges = encodeTexts(texts);
    return utf8Vector(
      ranges,
      ranges.bytes.length === texts.reduce((sum, text) => sum + (text?.length ?? 0), 0),
    );
  }
  const entries = entriesAsUtf8(vector.dictionary);
  return utf8Vector(takeRanges(entries, vector.codes), entries.isAscii);
}
