// The routines of `WordTable`. A slot is a key's 64-bit words, then its id + 1 with its tag in the top two bits.
import { memoized } from '../../types/memoized.ts';
import { type Body, Routine } from '../../wasm/routine.ts';
import { fillScreenRoutine, lookUpRows } from '../../wasm/slot-search.ts';
import {
  finished,
  HEADER,
  mixed,
  readSlots,
  type Rehash,
  type Seeking,
  type SlotKind,
} from '../../wasm/slot-table.ts';
import { type I32, i32, type I64, i64, select } from '../../wasm/values.ts';

/** The rows that are copied into the heap at once. */
export const CHUNK_ROWS = 4096;
/** Where the parts of a chunk lie: its ids, its tags, and then its columns. */
export const CHUNK = { ids: 0, tags: 4 * CHUNK_ROWS, columns: 5 * CHUNK_ROWS, columnBytes: 8 * CHUNK_ROWS };

const TAG_SHIFT = 30;
const ID_MASK = 2 ** TAG_SHIFT - 1;
const [ALL_BUT_SIGN, INFINITY, NAN] = [2n ** 63n - 1n, 0x7ffn << 52n, 0x7ff8n << 48n];

/** How the columns of a chunk make a key. `ids` are any number of columns, which go two to a word. */
export type KeyForm = 'int32' | 'int64' | 'whole double' | 'double' | 'ids';

type KeyReader = (body: Body, cell: (column: number, bytes: number) => I32, columns: number) => I64[];

const READERS: Record<KeyForm, KeyReader> = {
  int32: (_, cell) => [cell(0, 4).load32().widen()],
  int64: (_, cell) => [cell(0, 8).load64()],
  'whole double': (_, cell) => [cell(0, 8).loadWholeDouble()],
  // -0 is the same key as 0, and all NaNs are one key.
  double(body, cell) {
    const bits = body.variable(cell(0, 8).load64());
    const size = body.variable(bits.and(ALL_BUT_SIGN));
    return [select(size.isAbove(INFINITY), i64(NAN), select<I64>(size.equals(0n), size, bits))];
  },
  ids: (_, cell, columns) =>
    Array.from({ length: wordsFor(columns) }, (_word, at) => {
      const low = cell(2 * at, 4)
        .load32()
        .widen();
      return 2 * at + 1 < columns
        ? low.shiftLeft(32n).or(
            cell(2 * at + 1, 4)
              .load32()
              .widen()
              .and(0xffff_ffffn),
          )
        : low;
    }),
};

const wordsFor = (columns: number): number => Math.ceil(columns / 2);
const slotBytesFor = (words: number): number => 8 * words + 4;

const hashOf = (words: readonly I64[]): I32 => finished(words.reduce(mixed, i64(0n)));

export interface Lookup {
  readonly form: KeyForm;
  readonly columns: number;
  readonly hasTags: boolean;
  readonly seeking: Seeking;
}

/** Writes the ids of a chunk's rows from `from` on. Returns `to`, or the row whose key found the table full. */
export type LookUp = Routine<[header: number, chunk: number, from: number, to: number]>;

function lookUpRoutine({ form, columns, hasTags, seeking }: Lookup): LookUp {
  const idOffset = 8 * wordsFor(columns);
  return new Routine('lookUpWords', (body, header, chunk, from, to) => {
    const slots = readSlots(body, header, slotBytesFor(wordsFor(columns)));
    const size = body.variable(header.load32(HEADER.size));
    const limit = body.variable(header.load32(HEADER.limit));
    const keyOf = (row: I32): I64[] => {
      const cell = (column: number, bytes: number): I32 =>
        chunk.item(row, bytes).plus(CHUNK.columns + column * CHUNK.columnBytes);
      return READERS[form](body, cell, columns).map((word) => body.variable(word));
    };

    function search(row: I32, hash: I32): void {
      const key = keyOf(row);
      const tag = hasTags ? body.variable(chunk.plus(row).loadByte(CHUNK.tags)) : i32(0);
      const slot = body.variable(slots.of(hash));
      const entry = body.variable(i32(0));
      body.block((found) => {
        body.loop((missed) => {
          body.set(entry, slot.load32(idOffset));
          missed(entry.isZero());
          const isSameTag = entry.shiftRight(TAG_SHIFT).equals(tag);
          found(key.reduce((all, word, at) => all.and(slot.load64(8 * at).equals(word)), isSameTag));
          slots.advance(slot);
        });
        if (seeking !== 'add') return;
        body.when(size.equals(limit), () => finish(row));
        body.set(size, size.plus(1));
        body.set(entry, size.or(tag.shiftLeft(TAG_SHIFT)));
        key.forEach((word, at) => body.store(slot, word, 8 * at));
        body.store(slot, entry, idOffset);
      });
      body.store(chunk.item(row, 4), entry.and(ID_MASK).minus(1));
    }

    function finish(row: I32): void {
      body.store(header, size, HEADER.size);
      body.return(row);
    }

    lookUpRows(body, { header, results: chunk, from, to }, seeking, {
      hashOf: (row) => hashOf(keyOf(row)),
      touch: (hash) => slots.of(hash).load32(idOffset),
      search,
    });
    finish(to);
    return to;
  });
}

const lookUpRoutines = memoized((lookup) => lookUpRoutine(JSON.parse(lookup)));

export const lookUpFor = (lookup: Lookup): LookUp => lookUpRoutines(JSON.stringify(lookup));

const keyIn = (slot: I32, words: number): I64[] =>
  Array.from({ length: words }, (_, at) => slot.load64(8 * at));

function rehashRoutine(words: number): Rehash {
  return new Routine('rehashWords', (body, header, oldSlots, oldEnd) => {
    const slots = readSlots(body, header, slotBytesFor(words));
    const move = (old: I32): void =>
      body.when(old.load32(8 * words), () => {
        const key = keyIn(old, words).map((word) => body.variable(word));
        const slot = body.variable(slots.of(hashOf(key)));
        body.loop((isFree) => {
          isFree(slot.load32(8 * words).isZero());
          slots.advance(slot);
        });
        key.forEach((word, at) => body.store(slot, word, 8 * at));
        body.store(slot, old.load32(8 * words), 8 * words);
      });
    body.each(oldSlots, oldEnd, move, slotBytesFor(words));
    return header;
  });
}

const slotKinds = memoized((count): SlotKind => {
  const words = Number(count);
  const slotBytes = slotBytesFor(words);
  const fillScreen = fillScreenRoutine(
    slotBytes,
    (slot) => slot.load32(8 * words),
    (slot) => hashOf(keyIn(slot, words)),
  );
  return { slotBytes, rehash: rehashRoutine(words), fillScreen };
});

export const slotKindFor = (columns: number): SlotKind => slotKinds(String(wordsFor(columns)));
