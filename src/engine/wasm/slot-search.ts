// The order of work in which every kind of hash table looks up its rows.
import { type Body, Routine } from './routine.ts';
import { type FillScreen, HEADER, MOST_CANDIDATES, type Seeking } from './slot-table.ts';
import { type I32, i32 } from './values.ts';

/** Rows are looked up this many at a time, so that the cache misses of their slots overlap. */
const STRIDE = 128;

/** What a kind of table does for one row. */
export interface RowSteps {
  readonly hashOf: (row: I32) => I32;
  /** Loads something from the places that the search will read first. */
  readonly touch: (hash: I32) => I32;
  /** Stores the row's id as its result. */
  readonly search: (row: I32, hash: I32) => void;
}

/** A screen has a byte for each slot, in which a hash's next three bits choose one. */
function readScreen(body: Body, header: I32): (hash: I32) => { byte: I32; bit: I32 } {
  const [screen, shift] = [HEADER.screen, HEADER.shift].map((at) => body.variable(header.load32(at)));
  const bitShift = body.variable(shift!.minus(3));
  return (hash) => ({ byte: screen!.plus(hash.shiftRight(shift!)), bit: hash.shiftRight(bitShift).and(7) });
}

/** `entryOf` gives 0 for a slot that is free. */
export function fillScreenRoutine(
  slotBytes: number,
  entryOf: (slot: I32) => I32,
  hashOf: (slot: I32) => I32,
): FillScreen {
  return new Routine('fillScreen', (body, header) => {
    const placeOf = readScreen(body, header);
    const mark = (slot: I32): void => {
      const { byte, bit } = placeOf(body.variable(hashOf(slot)));
      const address = body.variable(byte);
      body.storeByte(address, address.loadByte().or(entryOf(slot).differsFrom(0).shiftLeft(bit)));
    };
    body.each(header.load32(HEADER.slots), body.variable(header.load32(HEADER.end)), mark, slotBytes);
    return header;
  });
}

type EachRow = (step: (row: I32) => void) => void;

/** Looks up the rows `from` to `to`, a stride at a time. A row's result holds its hash until it holds its id. */
export function lookUpRows(
  body: Body,
  { header, results, from, to }: Record<'header' | 'results' | 'from' | 'to', I32>,
  seeking: Seeking,
  { hashOf, touch, search }: RowSteps,
): void {
  const resultOf = (row: I32): I32 => results.item(row, 4);

  function hashAll(start: I32, end: I32): EachRow {
    body.each(start, end, (row) => body.store(resultOf(row), hashOf(row)));
    return (step) => body.each(start, end, step);
  }

  /** The rows that the screen stops get -1, and the others are listed. */
  function hashAndScreen(start: I32, end: I32): EachRow {
    const placeOf = readScreen(body, header);
    const list = body.variable(header.plus(HEADER.candidates));
    const next = body.variable(list);
    body.each(start, end, (row) => {
      const hash = body.variable(hashOf(row));
      const { byte, bit } = placeOf(hash);
      const passes = body.variable(byte.loadByte().shiftRight(bit).and(1));
      body.store(resultOf(row), hash.or(passes.minus(1)));
      body.store(next, row);
      body.set(next, next.item(passes, 4));
    });
    return (step) => body.each(list, next, (at) => step(body.variable(at.load32())), 4);
  }

  const [hashRows, stride] = seeking === 'screen' ? [hashAndScreen, MOST_CANDIDATES] : [hashAll, STRIDE];
  const lookUpStride = (start: I32): void => {
    const eachRow = hashRows(start, body.variable(start.plus(stride).min(to)));
    const touched = body.variable(i32(0));
    eachRow((row) => body.set(touched, touched.or(touch(body.variable(resultOf(row).load32())))));
    // Stored only so that the compiler cannot drop the loads.
    body.store(header, touched, HEADER.touched);
    eachRow((row) => search(row, body.variable(resultOf(row).load32())));
  };
  body.each(from, to, lookUpStride, stride);
}
