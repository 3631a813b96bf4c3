import { Batch } from '../columns/batch.ts';
import { withRoom } from '../columns/scratch.ts';
import { Utf8Text } from '../columns/utf8-text.ts';
import { numericVector, type Utf8Vector, utf8Vector } from '../columns/vector.ts';
import type { ByteSplitter } from '../functions/regex/byte-splitter.ts';

/** The pieces of some texts, which stay where they are in the bytes. */
class Pieces {
  count = 0;
  sources = new Int32Array(1024);
  positions = new Int32Array(1024);
  starts = new Int32Array(1024);
  ends = new Int32Array(1024);

  /** Cuts the rows from `row` on until there are `limit` pieces, and returns the first row that is left. */
  cut(texts: Utf8Vector, row: number, splitter: ByteSplitter, limit: number): number {
    const text = Utf8Text.over(texts);
    for (this.count = 0; row < texts.length && this.count < limit; row++) {
      text.start = texts.starts[row]!;
      text.end = texts.ends[row]!;
      if (text.end < text.start) continue;
      if (this.count + text.length >= this.starts.length) this.#grow(this.count + text.length + 1);
      const { sources, positions, starts, ends } = this;
      let { count } = this;
      for (let start = text.start, position = 0; ; position++) {
        const end = splitter.start(text, start);
        sources[count] = row;
        positions[count] = position;
        starts[count] = start;
        ends[count++] = end;
        if (end === text.end) break;
        start = splitter.end(text, end);
      }
      this.count = count;
    }
    return row;
  }

  #grow(size: number): void {
    this.sources = withRoom(this.sources, size);
    this.positions = withRoom(this.positions, size);
    this.starts = withRoom(this.starts, size);
    this.ends = withRoom(this.ends, size);
  }
}

/** `explode(split(text, pattern))`, or `posexplode`, for a batch and its texts. No string or array is made. */
export function piecesExploder(
  splitter: ByteSplitter,
  withPositions: boolean,
  limit: number,
): (batch: Batch, texts: Utf8Vector) => Generator<Batch> {
  const pieces = new Pieces();
  return function* (batch, texts) {
    for (let row = 0; row < texts.length; ) {
      row = pieces.cut(texts, row, splitter, limit);
      const length = pieces.count;
      const [starts, ends] = [pieces.starts.slice(0, length), pieces.ends.slice(0, length)];
      const made = [
        ...(withPositions ? [numericVector(pieces.positions.slice(0, length))] : []),
        utf8Vector({ bytes: texts.bytes, starts, ends, length }, texts.isAscii),
      ];
      yield batch.take(pieces.sources.slice(0, length)).beside(new Batch(length, made));
    }
  };
}
