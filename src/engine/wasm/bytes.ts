// Code for comparing and searching bytes. It reads whole words and vectors, so it may read past their end.
import { ByteLanes, LANES } from './lanes.ts';
import type { Body } from './routine.ts';
import { type I32, i32, type I64, i64 } from './values.ts';

export interface Bytes {
  readonly address: I32;
  readonly length: I32;
}

/** The bytes that `eachWord` visits in one round. Most short texts then take the same path, which is easy to predict. */
export const WORD_PAIR = 16;

/** Visits the words, with their offsets, in pairs. The last pair is filled up with zeros, and may be nothing else. */
export function eachWord(
  body: Body,
  { address, length }: Bytes,
  visit: (word: I64, offset: I32) => void,
): void {
  const size = body.variable(length.max(0));
  const whole = body.variable(size.and(-WORD_PAIR));
  const visitPair = (offset: I32, masks?: readonly I64[]): void =>
    [offset, offset.plus(8)].forEach((at, half) => {
      const word = address.plus(at).load64();
      visit(masks ? word.and(masks[half]!) : word, at);
    });
  body.each(0, whole, visitPair, WORD_PAIR);
  const part = body.variable(i64(1n).shiftLeft(size.and(7).shiftLeft(3).widen()).minus(1n));
  const isFirstWhole = body.variable(i32(0).minus(size.shiftRight(3).and(1)).widen());
  visitPair(whole, [part.or(isFirstWhole), part.and(isFirstWhole)]);
}

/** Copies whole vectors, so it may overwrite what follows the copy. */
export function copyBytes(body: Body, { address, length }: Bytes, target: I32): void {
  body.store(target, ByteLanes.load(address));
  body.each(LANES, length, (at) => body.store(target.plus(at), ByteLanes.load(address.plus(at))), LANES);
}

/** How many bytes are the same at two addresses. Any number from `most` up means all of `most`. */
function commonPrefix(body: Body, a: I32, b: I32, most: I32): I32 {
  const same = body.variable(i32(0));
  body.loop((exit) => {
    const differences = body.variable(a.plus(same).load64().xor(b.plus(same).load64()));
    body.set(same, same.plus(differences.trailingZeros().lowHalf().shiftRight(3)));
    exit(differences.differsFrom(0n).or(same.isAtLeast(most)));
  });
  return same;
}

export function holdsAt(body: Body, address: I32, part: Bytes): I32 {
  return commonPrefix(body, address, part.address, part.length).isAtLeast(part.length);
}

/** Gives the address of the first match from `from` on, or `end` if there is none before that. */
export type Search = (from: I32, end: I32) => I32;

/** A search for bytes that are not empty. It tests the first, middle and last of them at 16 places at once. */
export function searchFor(body: Body, part: Bytes): Search {
  const tests = [i32(0), part.length.shiftRight(1), part.length.minus(1)].map((place) => {
    const offset = body.variable(place);
    return { offset, byte: body.variable(ByteLanes.of(part.address.plus(offset).loadByte())) };
  });
  return (from, end) => {
    const last = body.variable(end.minus(part.length));
    const [at, place] = [body.variable(from), body.variable(from)];
    body.block((found) => {
      body.loop((exhausted) => {
        exhausted(at.isAbove(last));
        const passed = tests.map(({ offset, byte }) => ByteLanes.load(at.plus(offset)).equals(byte));
        const candidates = body.variable(passed.reduce((all, each) => all.and(each)).topBits());
        body.loop((next) => {
          next(candidates.isZero());
          body.set(place, at.plus(candidates.trailingZeros()));
          exhausted(place.isAbove(last));
          found(part.length.isBelow(tests.length + 1));
          found(holdsAt(body, place, part));
          body.set(candidates, candidates.and(candidates.minus(1)));
        });
        body.set(at, at.plus(LANES));
      });
      body.set(place, end);
    });
    return place;
  };
}

/** Makes searches that give each place of one byte in turn, from a start on. They compare 32 bytes once for all. */
export function scannerFor(body: Body, byte: I32): (start: I32) => Search {
  const sought = body.variable(ByteLanes.of(byte));
  const placesAt = (address: I32): I32 => {
    const [low, high] = [address, address.plus(LANES)].map((at) =>
      ByteLanes.load(at).equals(sought).topBits(),
    );
    return low!.or(high!.shiftLeft(LANES));
  };
  return (start) => {
    const [block, places] = [body.variable(start), body.variable(placesAt(start))];
    return (_, end) => {
      body.loop((exit) => {
        exit(places.or(block.plus(2 * LANES).isAtLeast(end)));
        body.set(block, block.plus(2 * LANES));
        body.set(places, placesAt(block));
      });
      const place = body.variable(body.variable(block.plus(places.trailingZeros())).min(end));
      body.set(places, places.and(places.minus(1)));
      return place;
    };
  };
}

/** A search for the first byte that passes a test. */
export function searchWhere(body: Body, isSought: (byte: I32) => I32): Search {
  return (from, end) => {
    const at = body.variable(from);
    body.loop((exit) => {
      exit(at.isAtLeast(end));
      exit(isSought(body.variable(at.loadByte())));
      body.set(at, at.plus(1));
    });
    return at;
  };
}

/** The characters in UTF-8: all bytes but those of the form 10xxxxxx. */
export function countCharacters(body: Body, text: Bytes): I32 {
  const count = body.variable(text.length);
  eachWord(body, text, (loaded) => {
    const word = body.variable(loaded);
    const marks = word.and(word.shiftLeft(1n).xor(-1n)).shiftRight(7n).and(0x0101010101010101n);
    // The product adds the marks up in its top byte.
    body.set(count, count.minus(marks.times(0x0101010101010101n).shiftRight(56n).lowHalf()));
  });
  return count;
}
