import { allocateRanges, type ByteRanges, encodeTexts, totalBytes } from '../../columns/byte-ranges.ts';
import { packRanges } from '../../columns/utf8.ts';
import { copyBytes } from '../../wasm/bytes.ts';
import { bulkHeap, READ_AHEAD } from '../../wasm/heap.ts';
import { Routine } from '../../wasm/routine.ts';
import { type I32, select } from '../../wasm/values.ts';
import { LINE_FEED } from '../text/lines.ts';

/** A column is described by the addresses of its parts. These are the offsets. */
const COLUMN = { bytes: 0, starts: 4, ends: 8, size: 12 };

/** The last column's starts and ends become those of the lines. The text of NULL follows the separator. */
const joinRoutine = new Routine<
  [
    columns: number,
    columnsEnd: number,
    count: number,
    separator: number,
    separatorLength: number,
    nullLength: number,
    out: number,
  ]
>('joinLines', (body, columns, columnsEnd, count, separator, separatorLength, nullLength, out) => {
  const at = body.variable(out);
  const last = body.variable(columnsEnd.minus(COLUMN.size));
  const append = (address: I32, length: I32): void => {
    copyBytes(body, { address, length }, at);
    body.set(at, at.plus(length));
  };
  body.each(0, count, (row) => {
    const cellOf = (column: I32, part: number): I32 => column.load32(part).item(row, 4);
    const lineStart = body.variable(at.minus(out));
    const appendField = (column: I32): void => {
      const start = body.variable(cellOf(column, COLUMN.starts).load32());
      const length = body.variable(cellOf(column, COLUMN.ends).load32().minus(start));
      append(
        body.variable(
          select<I32>(
            length.isAbove(0),
            column.load32(COLUMN.bytes).plus(start),
            separator.plus(separatorLength),
          ),
        ),
        body.variable(select<I32>(length.isBelow(0), nullLength, length)),
      );
      append(separator, separatorLength);
    };
    body.each(columns, columnsEnd, appendField, COLUMN.size);
    body.set(at, at.minus(separatorLength));
    body.store(cellOf(last, COLUMN.starts), lineStart);
    body.store(cellOf(last, COLUMN.ends), at.minus(out));
    body.storeByte(at, LINE_FEED);
    body.set(at, at.plus(1));
  });
  return at;
});

/** Joins the columns of each row into a record, and leaves a line feed after it. */
export function joinLines(
  given: readonly ByteRanges[],
  separator: Uint8Array,
  nullText: Uint8Array,
): ByteRanges {
  const { length } = given[0]!;
  let size = separator.length + nullText.length + READ_AHEAD + length;
  const columns = given.map((column) => {
    const used = totalBytes(column);
    const dense = column.bytes.length > 2 * used ? packRanges(column) : column;
    size += COLUMN.size + dense.bytes.length + used + (8 + separator.length + nullText.length) * length;
    return dense;
  });
  const heap = bulkHeap();
  const block = heap.allocateAtLeast(size);
  const tableEnd = block.address + COLUMN.size * columns.length;
  let next = tableEnd;
  const place = (items: Uint8Array | Int32Array, count = items.length): number => {
    heap.write(next, items, 0, count);
    next += count * items.BYTES_PER_ELEMENT;
    return next - count * items.BYTES_PER_ELEMENT;
  };
  // The integers come first, so that they are aligned.
  const ranges = columns.map(({ starts, ends }) => [place(starts, length), place(ends, length)] as const);
  heap.integers.set(
    columns.flatMap(({ bytes }, at) => [place(bytes), ...ranges[at]!]),
    block.address / 4,
  );
  const [marks] = [place(separator), place(nullText)];
  const end = heap.run(
    joinRoutine,
    block.address,
    tableEnd,
    length,
    marks,
    separator.length,
    nullText.length,
    next,
  );
  const lines = allocateRanges(heap.bytes.slice(next, end), length);
  heap.read(ranges.at(-1)![0], length, lines.starts, 0);
  heap.read(ranges.at(-1)![1], length, lines.ends, 0);
  heap.free(block);
  return lines;
}

/** Joins each run of consecutive lines into one record, by putting a separator in place of the line feeds. */
export function joinRuns(lines: ByteRanges, runLengths: readonly number[], separator: number): ByteRanges {
  const runs = allocateRanges(lines.bytes, runLengths.length);
  for (let line = 0; line < lines.length; line++) lines.bytes[lines.ends[line]!] = separator;
  for (let run = 0, line = 0; run < runs.length; line += runLengths[run++]!) {
    if (runLengths[run] === 0) continue;
    runs.starts[run] = lines.starts[line]!;
    runs.ends[run] = lines.ends[line + runLengths[run]! - 1]!;
  }
  return runs;
}

export function joinTextLines(lines: readonly string[]): ByteRanges {
  return joinLines([encodeTexts(lines)], new Uint8Array(), new Uint8Array());
}
