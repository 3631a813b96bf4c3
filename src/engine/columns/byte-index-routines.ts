// The routines of `ByteIndex`. A slot is a key's hash and the address of its record, which is its id, its length
// and its bytes, filled up to pairs of words.
import { eachWord, WORD_PAIR } from '../wasm/bytes.ts';
import { Routine } from '../wasm/routine.ts';
import { eachStride, finished, HEADER, mixed, readSlots, type Rehash } from '../wasm/slot-table.ts';
import { type I32, i32 } from '../wasm/values.ts';
import { readStagedText, type StagedText } from './staged-texts.ts';

export const SLOT_BYTES = 8;
const SLOT = { hash: 0, record: 4 };
const RECORD = { id: 0, length: 4, bytes: 8 };

/** The most that the record of a key takes beyond its length. */
export const RECORD_OVERHEAD = RECORD.bytes + WORD_PAIR;

/** Writes the ids of staged rows from `from` on. Returns `to`, or the row whose key found no room. */
type LookUp = Routine<[header: number, chunk: number, shift: number, from: number, to: number]>;

function lookUpRoutine(adding: boolean): LookUp {
  return new Routine('lookUpBytes', (body, header, chunk, shift, from, to) => {
    const slots = readSlots(body, header, SLOT_BYTES);
    const size = body.variable(header.load32(HEADER.size));
    const next = body.variable(header.load32(HEADER.next));
    const touched = body.variable(i32(0));

    /** The row's result holds its hash until it holds its id. */
    function hashRow(row: I32): void {
      const text = readStagedText(body, chunk, shift, row);
      const hash = body.variable(text.length.widen());
      eachWord(body, text, (word) => body.set(hash, mixed(hash, word)));
      body.store(text.result, finished(hash));
    }

    function touchRecord(row: I32): void {
      const hash = body.variable(chunk.item(row, 4).load32());
      const slot = body.variable(slots.of(hash));
      const record = slot.load32(SLOT.record).and(i32(0).minus(slot.load32(SLOT.hash).equals(hash)));
      body.set(touched, touched.or(record.load32()));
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

    function search(row: I32): void {
      const text = readStagedText(body, chunk, shift, row);
      const hash = body.variable(text.result.load32());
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
        if (adding) addRecord(row, text, slot, hash);
        else body.store(text.result, i32(-1));
      });
    }

    function finish(row: I32): void {
      body.store(header, size, HEADER.size);
      body.store(header, next, HEADER.next);
      // Stored only so that the compiler cannot drop the loads.
      body.store(header, touched, HEADER.touched);
      body.return(row);
    }

    eachStride(body, from, to, [hashRow, touchRecord, search]);
    finish(to);
    return to;
  });
}

export const [findBytes, addBytes] = [lookUpRoutine(false), lookUpRoutine(true)];

export const rehashBytes: Rehash = new Routine('rehashBytes', (body, header, oldSlots, oldEnd) => {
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
