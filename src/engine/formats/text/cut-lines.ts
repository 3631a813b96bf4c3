import type { ByteRanges } from '../../columns/byte-ranges.ts';
import { queryHeap, READ_AHEAD } from '../../wasm/heap.ts';
import { ByteLanes, LANES } from '../../wasm/lanes.ts';
import { Routine } from '../../wasm/routine.ts';
import { type I32, i32 } from '../../wasm/values.ts';
import { CARRIAGE_RETURN, CHUNK_BYTES, LINE_FEED } from './lines.ts';

/** A line end cuts lines only, whatever the separator. */
const NO_SEPARATOR = LINE_FEED;

/** Records cut into fields. */
export interface FieldTable {
  readonly bytes: Uint8Array;
  readonly length: number;
  /** Where each record starts. */
  readonly starts: Int32Array;
  /** The fields of record `r` end at `fieldEnds[firstFields[r]]` up to, but not at, `fieldEnds[firstFields[r + 1]]`. */
  readonly firstFields: Int32Array;
  readonly fieldEnds: Int32Array;
}

function allocateTable(size: number): Omit<FieldTable, 'bytes' | 'length'> {
  return { starts: new Int32Array(size), firstFields: new Int32Array(size), fieldEnds: new Int32Array(size) };
}

const sharedTable = allocateTable(CHUNK_BYTES + (16 << 10));

/** The bytes that the routine cuts in one call. */
const STRIDE_BYTES = 32 << 10;
/** Where a call's data lies. The byte before the stride lies just before `text`. */
const ROOM = {
  fieldCount: 0,
  text: 16,
  starts: STRIDE_BYTES + 2 * READ_AHEAD,
  firstFields: 6 * STRIDE_BYTES,
  fieldEnds: 11 * STRIDE_BYTES,
  size: 16 * STRIDE_BYTES,
};

/**
 * Cuts the stride that lies `offset` bytes into its chunk, after `fieldsBefore` fields. Entry 0 of `starts` is that of
 * the line under way, which moves on if the stride begins within a CRLF. Gives the number of lines that end.
 */
const CUT_STRIDE = new Routine<
  [room: number, size: number, separator: number, offset: number, fieldsBefore: number]
>('cutStride', (body, room, size, separator, offset, fieldsBefore) => {
  const text = body.variable(room.plus(ROOM.text));
  const [lines, fields] = [body.variable(i32(0)), body.variable(i32(0))];
  const [separators, lineFeeds, returns] = [separator, LINE_FEED, CARRIAGE_RETURN].map((byte) =>
    body.variable(ByteLanes.of(byte)),
  );
  const cutBlock = (block: I32): void => {
    const [low, high] = [0, LANES].map((at) => body.variable(ByteLanes.load(text.plus(block).plus(at))));
    const placesWhere = (test: (lanes: ByteLanes) => ByteLanes): I32 =>
      test(low!).topBits().or(test(high!).topBits().shiftLeft(LANES));
    const lineEnds = body.variable(
      placesWhere((lanes) => lanes.equals(lineFeeds!).or(lanes.equals(returns!))),
    );
    const places = body.variable(lineEnds.or(placesWhere((lanes) => lanes.equals(separators!))));
    body.loop((exit) => {
      exit(places.isZero());
      const lane = body.variable(places.trailingZeros());
      const at = body.variable(block.plus(lane));
      exit(at.isAtLeast(size));
      body.set(places, places.and(places.minus(1)));
      body.store(room.item(fields, 4), offset.plus(at), ROOM.fieldEnds);
      body.when(
        lineEnds.shiftRight(lane).and(1),
        () => {
          const byte = text.plus(at);
          const endsPair = byte
            .loadByte()
            .equals(LINE_FEED)
            .and(byte.minus(1).loadByte().equals(CARRIAGE_RETURN));
          body.when(endsPair.isZero(), () => {
            body.set(fields, fields.plus(1));
            body.store(room.item(lines, 4), fieldsBefore.plus(fields), ROOM.firstFields);
            body.set(lines, lines.plus(1));
          });
          body.store(room.item(lines, 4), offset.plus(at).plus(1), ROOM.starts);
        },
        () => body.set(fields, fields.plus(1)),
      );
    });
  };
  body.each(0, size, cutBlock, 2 * LANES);
  body.store(room, fields, ROOM.fieldCount);
  return lines;
});

/** Cuts a chunk into lines and fields in one pass. The table is good only until the next call. */
export function cutLines(bytes: Uint8Array, separator: number): FieldTable {
  const size = bytes.length + 2;
  const { starts, firstFields, fieldEnds } =
    size <= sharedTable.starts.length ? sharedTable : allocateTable(size);
  const heap = queryHeap();
  const room = heap.scratch(ROOM.size);
  let [length, fields] = [0, 0];
  starts[0] = 0;
  for (let from = 0; from < bytes.length; from += STRIDE_BYTES) {
    const to = Math.min(bytes.length, from + STRIDE_BYTES);
    heap.bytes[room + ROOM.text - 1] = from > 0 ? bytes[from - 1]! : 0;
    heap.write(room + ROOM.text, bytes, from, to);
    heap.write(room + ROOM.starts, starts, length, length + 1);
    const newLines = heap.run(CUT_STRIDE, room, to - from, separator, from, fields);
    const newFields = heap.integers[(room + ROOM.fieldCount) / 4]!;
    heap.read(room + ROOM.starts, newLines + 1, starts, length);
    heap.read(room + ROOM.firstFields, newLines, firstFields, length + 1);
    heap.read(room + ROOM.fieldEnds, newFields, fieldEnds, fields);
    length += newLines;
    fields += newFields;
  }
  if (starts[length]! < bytes.length) {
    fieldEnds[fields++] = bytes.length;
    firstFields[++length] = fields;
  }
  return { bytes, length, starts, firstFields, fieldEnds };
}

/** The lines of a chunk, without their line ends. */
export function findLines(bytes: Uint8Array): ByteRanges {
  const { length, starts, fieldEnds } = cutLines(bytes, NO_SEPARATOR);
  return { bytes, length, starts: starts.slice(0, length), ends: fieldEnds.slice(0, length) };
}
