// A batch as one plain buffer, to be spilled or sent to another thread. The layout is never stored for long.
import { asUtf8 } from './as-utf8.ts';
import { Batch } from './batch.ts';
import { type ByteRanges, decodeTexts, encodeTexts, longestOf, NULL_END } from './byte-ranges.ts';
import { withRoom } from './scratch.ts';
import { joinSections, type Section, SectionReader } from './sections.ts';
import { packRanges } from './utf8.ts';
import { flattenValues, rebuildValues } from './value-codec.ts';
import {
  allocateCodes,
  boxedVector,
  type Codes,
  type DictionaryVector,
  dictionaryVector,
  distinctDictionaries,
  int64Vector,
  type Numbers,
  numericVector,
  utf8Vector,
  type Vector,
} from './vector.ts';

const KINDS = ['numeric', 'int64', 'dictionary', 'utf8', 'boxed'] as const;

const NO_NULLS = new Uint8Array(0);

/** Text goes as the bytes of its values, one after another, and each one's length plus 1, or 0 for NULL. */
function textSections(ranges: ByteRanges): Section[] {
  const { starts, ends, length } = ranges;
  const sizes = allocateCodes(longestOf(ranges) + 2, length);
  let [first, end, isPacked] = [-1, -1, true];
  for (let row = 0; row < length; row++) {
    if (ends[row]! < starts[row]!) continue;
    sizes[row] = ends[row]! - starts[row]! + 1;
    if (first < 0) first = starts[row]!;
    else if (starts[row] !== end) isPacked = false;
    end = ends[row]!;
  }
  return [sizes, isPacked ? ranges.bytes.subarray(first, end) : packRanges(ranges).bytes];
}

function readText(sections: SectionReader): ByteRanges {
  const sizes = sections.next();
  const { length } = sizes;
  const [starts, ends] = [new Int32Array(length), new Int32Array(length)];
  for (let row = 0, at = 0; row < length; row++) {
    starts[row] = at;
    ends[row] = sizes[row] === 0 ? NULL_END : (at += sizes[row]! - 1);
  }
  return { bytes: sections.next() as Uint8Array, starts, ends, length };
}

/** For each entry of the dictionary at hand, its new code. All 0 between calls. */
let newCodes = new Int32Array(0);

/** The same rows with a dictionary of only the entries that they use. */
function withUsedEntries({ codes, dictionary }: DictionaryVector): DictionaryVector {
  const renumbered = (newCodes = withRoom(newCodes, dictionary.length));
  const used = [0];
  const own = allocateCodes(Math.min(dictionary.length, codes.length + 1), codes.length);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row]!;
    if (code !== 0) own[row] = renumbered[code]! ||= used.push(code) - 1;
  }
  for (const code of used) renumbered[code] = 0;
  const entries = used.map((code) => dictionary[code] ?? null);
  if (distinctDictionaries.has(dictionary)) distinctDictionaries.add(entries);
  return dictionaryVector(own, entries);
}

/** Text whose values hardly repeat within the batch travels as bytes, which need no decoding. */
function portableForm(vector: Vector): Vector {
  if (vector.kind === 'dictionary') {
    const own = withUsedEntries(vector);
    return 4 * own.dictionary.length > own.codes.length ? asUtf8(own) : own;
  }
  const isText = vector.kind === 'boxed' && typeof vector.values.find((value) => value !== null) === 'string';
  return isText ? asUtf8(vector) : vector;
}

function sectionsOf(vector: Vector): Section[] {
  switch (vector.kind) {
    case 'numeric':
      return [vector.values, vector.nulls ?? NO_NULLS];
    case 'int64':
      return [vector.words, vector.nulls ?? NO_NULLS];
    case 'dictionary':
      return [vector.codes, ...textSections(encodeTexts(vector.dictionary))];
    case 'utf8':
      return textSections(vector);
    case 'boxed': {
      const { tags, numbers, binary, texts } = flattenValues(vector.values);
      return [tags, numbers, binary, ...textSections(encodeTexts(texts))];
    }
  }
}

/** Whether UTF-8 text is known to be ASCII, or a dictionary to have no equal entries. */
function flagOf(vector: Vector): boolean {
  if (vector.kind === 'dictionary') return distinctDictionaries.has(vector.dictionary);
  return vector.kind === 'utf8' && vector.isAscii;
}

function readNulls(sections: SectionReader): Uint8Array | null {
  const nulls = sections.next() as Uint8Array;
  return nulls.length > 0 ? nulls : null;
}

function readVector(kind: Vector['kind'], flag: boolean, sections: SectionReader): Vector {
  switch (kind) {
    case 'numeric':
      return numericVector(sections.next() as Numbers, readNulls(sections));
    case 'int64':
      return int64Vector(sections.next() as Int32Array, readNulls(sections));
    case 'dictionary': {
      const vector = dictionaryVector(sections.next() as Codes, decodeTexts(readText(sections)));
      if (flag) distinctDictionaries.add(vector.dictionary);
      return vector;
    }
    case 'utf8':
      return utf8Vector(readText(sections), flag);
    case 'boxed':
      return boxedVector(
        rebuildValues({
          tags: sections.next() as Uint8Array,
          numbers: sections.next() as Float64Array,
          binary: sections.next() as Uint8Array,
          texts: decodeTexts(readText(sections)),
        }),
      );
  }
}

/** A buffer of its own that holds only the batch's rows. */
export function encodeBatch(batch: Batch): Uint8Array<ArrayBuffer> {
  const vectors = batch.columns().map(portableForm);
  const forms = vectors.map((vector) => 2 * KINDS.indexOf(vector.kind) + Number(flagOf(vector)));
  return joinSections([Int32Array.of(batch.length), new Uint8Array(forms), ...vectors.flatMap(sectionsOf)]);
}

/** The same values, though text may come in another form. Numbers and UTF-8 text stay in `bytes`, uncopied. */
export function decodeBatch(bytes: Uint8Array): Batch {
  const sections = new SectionReader(bytes);
  const length = sections.next()[0]!;
  const vectors = Array.from(sections.next(), (form) =>
    readVector(KINDS[form >> 1]!, form % 2 === 1, sections),
  );
  return new Batch(length, vectors);
}
