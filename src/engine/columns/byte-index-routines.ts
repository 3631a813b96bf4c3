// The routines of `ByteIndex`. A slot is a key's hash and the address of its record, which is its id, its length
// and its bytes, filled up to pairs of words.
import { eachWord, WORD_PAIR } from '../wasm/bytes.ts';
import { Routine } from '../wasm/routine.ts';
import { fillScreenRoutine, lookUpRows } from '../wasm/slot-search.ts';
import {
  finished,
  HEADER,
  mixed,
  readSlots,
  type Rehash,
  type Seeking,
  type SlotKind,
} from '../wasm/slot-table.ts';
import { type I32, i32 } from '../wasm/values.ts';
import { readStagedText, type StagedText } from './staged-texts.ts';

const SLOT_BYTES = 8;
const SLOT = { hash: 0, record: 4 };
const RECORD = { id: 0, length: 4, bytes: 8 };

/** The most that the record of a key takes beyond its length. */
export const RECORD_OVERHEAD = RECORD.bytes + WORD_PAIR;

/** Writes the ids of staged rows from `from` on. Returns `to`, or the row whose key found no room. */
type LookUp = Routine<[header: number, chunk: number, shift: number, from: number, to: number]>;

function lookUpRoutine(seeking: Seeking): LookUp {
  return new Routine('lookUpBytes', (body, header, chunk, shift, from, to) => {
    const slots = readSlots(body, header, SLOT_BYTES);
    const size = body.variable(header.load32(HEADER.size));
    const next = body.variable(header.load32(HEADER.next));

    function hashOf(row: I32): I32 {
      const text = readStagedText(body, chunk, shift, row);
      const hash = body.variable(text.length.widen());
      eachWord(body, text, (word) => body.set(hash, mixed(hash, word)));
      return finished(hash);
    }

    function touch(hash: I32): I32 {
      const slot = body.variable(slots.of(hash));
      const record = slot.load32(SLOT.record).and(i32(0).minus(slot.load32(SLOT.hash).equals(hash)));
      return record.load32();
    }

    function addRecord(row: I32, text: StagedText, slot: I32, hash: I32): void {
      const end = body.variable(next.plus(text.length.max(0).and(-WORD_PAIR)).plus(RECORD_OVERHEAD));
      const isFull = size.equals(header.load32(HEADER.limit)).or(end.isAbove(header.load32(HEADER.pageEnd)));
      body.when(isFull, () => finish(row));
      body.store(slot, hash, SLOT.hash);
      body.store(slot, next, SLOT.record);
      body.store(next, size, RECORD.id);
      body.store(next, text.length, RECORD.length);
      eachWord(body, text, (word, offset) => body.store(next.plus(offset), word, RECORD.bytes));
      body.store(text.result, size);
      body.set(size, size.plus(1));
      body.set(next, end);
    }

    function search(row: I32, hash: I32): void {
      const text = readStagedText(body, chunk, shift, row);
      const slot = body.variable(slots.of(hash));
      body.block((found) => {
        body.loop((missed) => {
          const record = body.variable(slot.load32(SLOT.record));
          missed(record.isZero());
          body.block((differs) => {
            differs(slot.load32(SLOT.hash).differsFrom(hash));
            differs(record.load32(RECORD.length).differsFrom(text.length));
            eachWord(body, text, (word, at) =>
              differs(record.plus(at).load64(RECORD.bytes).differsFrom(word)),
            );
            body.store(text.result, record.load32(RECORD.id));
            found();
          });
          slots.advance(slot);
        });
        if (seeking === 'add') addRecord(row, text, slot, hash);
        else body.store(text.result, i32(-1));
      });
    }

    function finish(row: I32): void {
      body.store(header, size, HEADER.size);
      body.store(header, next, HEADER.next);
      body.return(row);
    }

    lookUpRows(body, { header, results: chunk, from, to }, seeking, { hashOf, touch, search });
    finish(to);
    return to;
  });
}

export const LOOK_UP_BYTES: Record<Seeking, LookUp> = {
  add: lookUpRoutine('add'),
  find: lookUpRoutine('find'),
  screen: lookUpRoutine('screen'),
};

const rehash: Rehash = new Routine('rehashBytes', (body, header, oldSlots, oldEnd) => {
  const slots = readSlots(body, header, SLOT_BYTES);
  const move = (old: I32): void =>
    body.when(old.load32(SLOT.record), () => {
      const slot = body.variable(slots.of(old.load32(SLOT.hash)));
      body.loop((isFree) => {
        isFree(slot.load32(SLOT.record).isZero());
        slots.advance(slot);
      });
      body.store(slot, old.load64());
    });
  body.each(oldSlots, oldEnd, move, SLOT_BYTES);
  return header;
});

export const BYTE_SLOTS: SlotKind = {
  slotBytes: SLOT_BYTES,
  rehash,
  fillScreen: fillScreenRoutine(
    SLOT_BYTES,
    (slot) => slot.load32(SLOT.record),
    (slot) => slot.load32(SLOT.hash),
  ),
};
