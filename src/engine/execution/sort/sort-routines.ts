// The routines of `RangeSorter`. An item is 64 bits: a row's number, and above it the row's key.
import { ByteLanes, LANES } from '../../wasm/lanes.ts';
import { type Body, Routine, type Variable } from '../../wasm/routine.ts';
import { type I32, i32, select } from '../../wasm/values.ts';

export const ITEM_BYTES = 8;
const KEY = 4;

/** A run of up to this many items stays in the processor's cache while it is sorted digit by digit. */
const CACHED_ITEMS = 1 << 15;
/** The counts of a digit's values must fit in that cache too. */
const MOST_DIGIT_BITS = 12;
/** A longer run is split by so many of its highest bits, since each place being written takes a page of memory. */
const SPLIT_BITS = 8;
const MOST_INSERTED = 24;

/** A sorter's block starts with the addresses of its parts. These are the offsets. */
export const BLOCK = { items: 0, spare: 4, ties: 8, counts: 64, end: 64 + (4 << MOST_DIGIT_BITS) };

interface Parts {
  readonly items: I32;
  /** As large as the items. */
  readonly spare: I32;
  /** A byte for each place: 1 if its item ties with the one before. Zeros follow the last. */
  readonly ties: I32;
  readonly counts: I32;
}

function readParts(body: Body, block: I32): Parts {
  const [items, spare, ties] = [BLOCK.items, BLOCK.spare, BLOCK.ties].map((at) =>
    body.variable(block.load32(at)),
  );
  return { items: items!, spare: spare!, ties: ties!, counts: body.variable(block.plus(BLOCK.counts)) };
}

/** Moves a place on to the next whose tie is `byte`, or to at least `limit`. */
function seekTie(body: Body, ties: I32, place: Variable<I32>, byte: number, limit: I32): void {
  body.loop((exit) => {
    exit(place.isAtLeast(limit));
    const found = body.variable(ByteLanes.load(ties.plus(place)).equals(ByteLanes.of(byte)).topBits());
    body.set(place, place.plus(found.or(1 << LANES).trailingZeros()));
    exit(found);
  });
}

/** Rows that tie are in their own order, so comparing whole items keeps them so. */
function insertionSort(body: Body, start: I32, end: I32): void {
  const insert = (next: I32): void => {
    const [item, at] = [body.variable(next.load64()), body.variable(next)];
    body.loop((isPlaced) => {
      const before = body.variable(at.minus(ITEM_BYTES).load64());
      isPlaced(item.isAboveUnsigned(before));
      body.store(at, before);
      body.set(at, at.minus(ITEM_BYTES));
      isPlaced(at.equals(start));
    });
    body.store(at, item);
  };
  body.each(start.plus(ITEM_BYTES), end, insert, ITEM_BYTES);
}

/** The bits in which some keys differ; none if the keys are in order already. */
function unsortedBits(body: Body, start: I32, end: I32): I32 {
  const [bits, falls, before] = [i32(0), i32(0), start.load32(KEY)].map((value) => body.variable(value));
  const compare = (at: I32): void => {
    const key = body.variable(at.load32(KEY));
    body.set(bits!, bits!.or(key.xor(before!)));
    body.set(falls!, falls!.or(before!.isAboveUnsigned(key)));
    body.set(before!, key);
  };
  body.each(start, end, compare, ITEM_BYTES);
  return body.variable(bits!.and(i32(0).minus(falls!)));
}

interface Digit {
  readonly shift: I32;
  readonly bits: I32;
}

/** One pass of a radix sort. It leaves each count as the address at which the items with that digit end. */
function scatter(
  body: Body,
  counts: I32,
  source: I32,
  target: I32,
  bytes: I32,
  { shift, bits }: Digit,
): void {
  const mask = body.variable(i32(1).shiftLeft(bits).minus(1));
  const [end, countsEnd] = [body.variable(source.plus(bytes)), body.variable(counts.item(mask.plus(1), 4))];
  /** Adds an item's size to its digit's count, and gives what that was. */
  const count = (at: I32): I32 => {
    const cell = body.variable(counts.item(at.load32(KEY).shiftRight(shift).and(mask), 4));
    const before = body.variable(cell.load32());
    body.store(cell, before.plus(ITEM_BYTES));
    return before;
  };
  body.each(counts, countsEnd, (cell) => body.store(cell, ByteLanes.of(0)), LANES);
  body.each(source, end, count, ITEM_BYTES);
  const place = body.variable(target);
  const addUp = (cell: I32): void => {
    const size = body.variable(cell.load32());
    body.store(cell, place);
    body.set(place, place.plus(size));
  };
  body.each(counts, countsEnd, addUp, 4);
  body.each(source, end, (at) => body.store(count(at), at.load64()), ITEM_BYTES);
}

/**
 * Sorts the runs of ties that start at `from` to `to`, and returns the place to go on from. A long run is only split
 * into runs whose keys differ in their highest bits, and the routine returns at once.
 */
export const sortRuns = new Routine<[block: number, from: number, to: number]>(
  'sortRuns',
  (body, block, from, to) => {
    const { items, spare, ties, counts } = readParts(body, block);
    const [first, next] = [body.variable(from), body.variable(from)];

    function sortByDigits(start: I32, bytes: I32, unsorted: I32): void {
      const length = body.variable(next.minus(first));
      const shift = body.variable(unsorted.trailingZeros());
      const highest = body.variable(i32(32).minus(unsorted.leadingZeros()));
      const span = body.variable(highest.minus(shift));
      const widest = body.variable(i32(32).minus(length.leadingZeros()).min(MOST_DIGIT_BITS));
      const passes = body.variable(span.plus(widest).minus(1).dividedBy(widest));
      const bits = body.variable(span.plus(passes).minus(1).dividedBy(passes));
      const isSplit = body.variable(length.isAbove(CACHED_ITEMS).and(passes.isAbove(1)));
      body.when(isSplit, () => {
        body.set(bits, i32(SPLIT_BITS));
        body.set(shift, highest.minus(SPLIT_BITS));
      });
      const [source, target] = [body.variable(start), body.variable(spare)];
      body.loop((isDone) => {
        scatter(body, counts, source, target, bytes, { shift, bits });
        const free = body.variable(source);
        body.set(source, target);
        body.set(target, free);
        body.set(shift, shift.plus(bits));
        isDone(shift.isAtLeast(highest));
      });
      body.when(source.equals(spare), () => body.copy(start, spare, bytes));
      body.when(isSplit, () => {
        const untie = (digit: I32): void =>
          body.storeByte(ties.plus(first).plus(counts.item(digit, 4).load32().minus(spare).shiftRight(3)), 0);
        body.each(0, i32(1 << SPLIT_BITS), untie);
        body.return(first);
      });
    }

    body.loop((isDone) => {
      body.set(next, next.plus(1));
      seekTie(body, ties, next, 1, to.plus(1));
      isDone(next.isAbove(to));
      body.set(first, next.minus(1));
      seekTie(body, ties, next, 0, i32(2 ** 31 - 1));
      const [start, end] = [first, next].map((place) => body.variable(items.item(place, ITEM_BYTES)));
      body.when(
        next.minus(first).isAbove(MOST_INSERTED),
        () => {
          const unsorted = unsortedBits(body, start!, end!);
          body.when(unsorted, () => sortByDigits(start!, body.variable(end!.minus(start!)), unsorted));
        },
        () => insertionSort(body, start!, end!),
      );
    });
    return next.minus(1);
  },
);

type OverAll = Routine<[block: number, length: number]>;

/** Makes an item of each row, with the key that lies at its place among the spare integers. */
export const makeItems: OverAll = new Routine('makeItems', (body, block, length) => {
  const { items, spare } = readParts(body, block);
  body.each(0, length, (row) =>
    body.store(
      items.item(row, ITEM_BYTES),
      spare.item(row, 4).load32().widen().shiftLeft(32n).or(row.widen()),
    ),
  );
  return length;
});

/** Gives at least the items that still tie their row's key from among the spare integers. */
export const loadKeys: OverAll = new Routine('loadKeys', (body, block, length) => {
  const { items, spare, ties } = readParts(body, block);
  const load = (at: I32): void => body.store(at, spare.item(at.load32(), 4).load32(), KEY);
  const loadSome = (place: I32): void =>
    body.when(ties.plus(place).load64().differsFrom(0n).or(ties.plus(place).loadByte(8)), () => {
      const end = body.variable(items.item(place.plus(8).min(length), ITEM_BYTES));
      body.each(items.item(place, ITEM_BYTES), end, load, ITEM_BYTES);
    });
  body.each(0, length, loadSome, 8);
  return length;
});

/** Clears the ties of neighbours whose keys differ. Returns 0 if none is left. */
export const breakTies: OverAll = new Routine('breakTies', (body, block, length) => {
  const { items, ties } = readParts(body, block);
  const [left, before] = [body.variable(i32(0)), body.variable(i32(0))];
  body.each(0, length, (place) => {
    const key = body.variable(items.item(place, ITEM_BYTES).load32(KEY));
    const tie = body.variable(ties.plus(place).loadByte().and(key.equals(before)));
    body.storeByte(ties.plus(place), tie);
    body.set(left, left.or(tie));
    body.set(before, key);
  });
  return left;
});

const NEW_PEERS = 1;
export const NEW_PARTITION = 2;

/** Fills in the spare bytes that are 0, by how their place's key differs from the one before. */
export const markChanges = new Routine<[block: number, length: number, partitionBits: number]>(
  'markChanges',
  (body, block, length, partitionBits) => {
    const { items, spare } = readParts(body, block);
    const before = body.variable(items.load32(KEY));
    body.each(0, length, (place) => {
      const key = body.variable(items.item(place, ITEM_BYTES).load32(KEY));
      const [bits, known] = [body.variable(key.xor(before)), body.variable(spare.plus(place).loadByte())];
      const change = select(
        bits.and(partitionBits),
        i32(NEW_PARTITION),
        bits.differsFrom(0).times(NEW_PEERS),
      );
      body.storeByte(spare.plus(place), select<I32>(known, known, change));
      body.set(before, key);
    });
    return length;
  },
);

/** Puts the items' rows among the spare integers. */
export const listRows: OverAll = new Routine('listRows', (body, block, length) => {
  const { items, spare } = readParts(body, block);
  body.each(0, length, (place) => body.store(spare.item(place, 4), items.item(place, ITEM_BYTES).load32()));
  return length;
});
