// The functions of text that take a whole vector of UTF-8 at once. `column-forms.test.ts` compares each with its ordinary body.
import { allocateRanges, NULL_END, totalBytes } from '../../columns/byte-ranges.ts';
import { integerRoutine, withNulls } from '../../columns/text-routine.ts';
import { extentOf, packRanges } from '../../columns/utf8.ts';
import { Utf8Text } from '../../columns/utf8-text.ts';
import { type Utf8Vector, utf8Vector, type Vector } from '../../columns/vector.ts';
import { memoized } from '../../types/memoized.ts';
import { countCharacters, holdsAt, searchFor } from '../../wasm/bytes.ts';
import { queryHeap, READ_AHEAD } from '../../wasm/heap.ts';
import { ByteLanes, LANES } from '../../wasm/lanes.ts';
import { Routine } from '../../wasm/routine.ts';
import { type I32, i32 } from '../../wasm/values.ts';
import type { VectorBody } from '../definition.ts';

const countRoutine = integerRoutine('countCharacters', (body) => (text) => countCharacters(body, text));

function byteLengths({ starts, ends, length }: Utf8Vector): Int32Array {
  const lengths = new Int32Array(length);
  for (let row = 0; row < length; row++) lengths[row] = Math.max(-1, ends[row]! - starts[row]!);
  return lengths;
}

export const byteLengthOnVector = (texts: Utf8Vector): Vector => withNulls(byteLengths(texts), 'integers');

export function lengthOnVector(texts: Utf8Vector): Vector {
  return texts.isAscii ? byteLengthOnVector(texts) : withNulls(countRoutine(texts, []), 'integers');
}

const locateRoutine = integerRoutine('locate', (body, constant) => {
  const search = searchFor(body, constant(0));
  return ({ address, end }) => {
    const [at, place] = [search(address, end), body.variable(i32(0))];
    body.when(at.isBelow(end), () =>
      body.set(place, countCharacters(body, { address, length: at.minus(address) }).plus(1)),
    );
    return place;
  };
});

/** `instr`, for a part that is not empty. */
export function locatorOnVector(part: string): VectorBody {
  return (texts) => withNulls(locateRoutine(texts, [part]), 'integers');
}

/** A routine grows with the pieces of its pattern. */
const MOST_PIECES = 8;

/** By the number of pieces between the first and the last. */
const likeRoutines = memoized((count) =>
  integerRoutine('like', (body, constant) => {
    const [first, last] = [constant(0), constant(1)];
    const middle = Array.from({ length: Number(count) }, (_, at) => constant(2 + at));
    const searches = middle.map((piece) => searchFor(body, piece));
    return ({ address, end }) => {
      const matches = body.variable(i32(0));
      const [at, lastStart] = [
        body.variable(address.plus(first.length)),
        body.variable(end.minus(last.length)),
      ];
      body.block((fails) => {
        fails(at.isAbove(lastStart));
        body.when(first.length, () => fails(holdsAt(body, address, first).isZero()));
        body.when(last.length, () => fails(holdsAt(body, lastStart, last).isZero()));
        for (const [index, search] of searches.entries()) {
          body.set(at, search(at, lastStart).plus(middle[index]!.length));
          fails(at.isAbove(lastStart));
        }
        body.set(matches, i32(1));
      });
      return matches;
    };
  }),
);

/** LIKE, for a pattern that is fixed pieces with `%` between them. */
export function piecesMatcherOnVector(pieces: readonly string[]): VectorBody | undefined {
  const middle = pieces.slice(1, -1).filter((piece) => piece !== '');
  if (pieces.length === 1 || middle.length > MOST_PIECES) return undefined;
  const constants = [pieces[0]!, pieces.at(-1)!, ...middle];
  return (texts) => withNulls(likeRoutines(String(middle.length))(texts, constants), 'booleans');
}

const [LETTERS, CASE_BIT] = [26, 0x20];
const CASE_CHUNK_BYTES = 1 << 16;

const caseRoutine = new Routine<[text: number, length: number, first: number]>(
  'changeCase',
  (body, text, length, first) => {
    const [firsts, letters, caseBits] = [first, LETTERS, CASE_BIT].map((byte) =>
      body.variable(ByteLanes.of(byte)),
    );
    const change = (at: I32): void => {
      const bytes = body.variable(ByteLanes.load(at));
      body.store(at, bytes.xor(bytes.minus(firsts!).isBelow(letters!).and(caseBits!)));
    };
    body.each(text, text.plus(length), change, LANES);
    return length;
  },
);

/** Changes the case of the 26 letters from `first` on, in a vector of ASCII. */
export function caseChangerOnVector(first: string): VectorBody {
  return (texts) => {
    if (!texts.isAscii) return undefined;
    const isDense = extentOf(texts)[0] === 0 && texts.bytes.length <= 2 * totalBytes(texts);
    const ranges = isDense ? texts : packRanges(texts);
    const bytes = isDense ? new Uint8Array(texts.bytes.length) : ranges.bytes;
    const heap = queryHeap();
    const chunk = heap.scratch(CASE_CHUNK_BYTES + READ_AHEAD);
    for (let from = 0; from < bytes.length; from += CASE_CHUNK_BYTES) {
      const length = Math.min(CASE_CHUNK_BYTES, bytes.length - from);
      heap.write(chunk, ranges.bytes, from, from + length);
      heap.run(caseRoutine, chunk, length, first.charCodeAt(0));
      bytes.set(heap.bytes.subarray(chunk, chunk + length), from);
    }
    return utf8Vector({ ...ranges, bytes }, true);
  };
}

/** For a function whose result is a part of its text: the parts stay where they are in the bytes. */
export function cutterOnVector(cut: (out: Utf8Text, text: Utf8Text) => Utf8Text): VectorBody {
  return (texts) => {
    const [text, out] = [Utf8Text.over(texts), new Utf8Text()];
    const cuts = allocateRanges(texts.bytes, texts.length);
    const [{ starts, ends }, { starts: cutStarts, ends: cutEnds }] = [texts, cuts];
    for (let row = 0; row < texts.length; row++) {
      text.start = starts[row]!;
      text.end = ends[row]!;
      cutEnds[row] = text.end < text.start ? NULL_END : cut(out, text).end;
      cutStarts[row] = out.start;
    }
    return utf8Vector(cuts, texts.isAscii);
  };
}
