import { Batch } from '../columns/batch.ts';
import { withRoom } from '../columns/scratch.ts';
import { CHUNK, readStagedText } from '../columns/staged-texts.ts';
import { slice } from '../columns/take.ts';
import { eachChunk, readConstant } from '../columns/text-routine.ts';
import { numericVector, type Utf8Vector, utf8Vector } from '../columns/vector.ts';
import { type ByteSplitter, forEachKind, pieceLoop } from '../functions/regex/byte-splitter.ts';
import { powerOfTwoFrom } from '../wasm/heap.ts';
import { Routine } from '../wasm/routine.ts';
import { i32 } from '../wasm/values.ts';

/** For each piece: its row, its position in the row, its start and its end. */
const FIELDS = 4;

type Parameters = [
  chunk: number,
  shift: number,
  count: number,
  constants: number,
  firstRow: number,
  out: number,
  room: number,
];

/** Writes an array for each field, `room` bytes apart from `out` on, and returns how many pieces there are. */
const cutRoutines = forEachKind(
  (kind) =>
    new Routine<Parameters>('cutPieces', (body, chunk, shift, count, constants, firstRow, out, room) => {
      const eachPiece = pieceLoop(body, kind, readConstant(body, constants, 0));
      const pieces = body.variable(i32(0));
      body.each(0, count, (row) => {
        const { address, length, result } = readStagedText(body, chunk, shift, row);
        // A row's result holds its start in the vector.
        const toVector = body.variable(result.load32().minus(address));
        body.when(length.isAtLeast(0), () =>
          eachPiece({ address, end: body.variable(address.plus(length)) }, (start, end, position) => {
            const fields = [firstRow.plus(row), position, start.plus(toVector), end.plus(toVector)];
            fields.forEach((field, at) => body.store(out.item(pieces, 4).plus(room.times(at)), field));
            body.set(pieces, pieces.plus(1));
          }),
        );
      });
      return pieces;
    }),
);

/** The end of the rows from `start` on that have about so many bytes, and so at most that many pieces. */
function endOfBytes({ starts, ends, length }: Utf8Vector, start: number, bytes: number): number {
  let row = start;
  for (let left = bytes; row < length && left > 0; row++) left -= 1 + Math.max(0, ends[row]! - starts[row]!);
  return row;
}

/** A word and its space take about this much, so rows of `limit` times these bytes give about `limit` pieces. */
const BYTES_PER_PIECE = 6;

/** `explode(split(text, pattern))`, or `posexplode`, for a batch and its texts. The pieces stay where they are in the bytes. */
export function piecesExploder(
  { kind, separator }: ByteSplitter,
  withPositions: boolean,
  limit: number,
): (batch: Batch, texts: Utf8Vector) => Generator<Batch> {
  const fields = Array.from({ length: FIELDS }, () => new Int32Array(0));

  function cut(texts: Utf8Vector, firstRow: number): Int32Array[] {
    let total = 0;
    eachChunk(texts, [separator], (heap, { chunk, shift, count, used }, from, constants) => {
      const out = heap.allocate(FIELDS * 4 * powerOfTwoFrom(used + count));
      const room = out.size / FIELDS;
      heap.write(chunk + CHUNK.results, texts.starts, from, from + count);
      const pieces = heap.run(
        cutRoutines[kind],
        chunk,
        shift,
        count,
        constants,
        firstRow + from,
        out.address,
        room,
      );
      for (const [at, field] of fields.entries())
        heap.read(out.address + at * room, pieces, (fields[at] = withRoom(field, total + pieces)), total);
      heap.free(out);
      total += pieces;
    });
    return fields.map((field) => field.subarray(0, total));
  }

  return function* (batch, texts) {
    for (let start = 0, end = 0; start < texts.length; start = end) {
      end = endOfBytes(texts, start, limit * BYTES_PER_PIECE);
      const [rows, positions, starts, ends] = cut(slice(texts, start, end) as Utf8Vector, start);
      const { length } = rows!;
      const made = [
        ...(withPositions ? [numericVector(positions!.slice())] : []),
        utf8Vector(
          { bytes: texts.bytes, starts: starts!.slice(), ends: ends!.slice(), length },
          texts.isAscii,
        ),
      ];
      yield batch.take(rows!.slice()).beside(new Batch(length, made));
    }
  };
}
