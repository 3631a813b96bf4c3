import {
  allocateRanges,
  type ByteRanges,
  copyBytes,
  encodeTexts,
  viewOf,
} from '../../columns/byte-ranges.ts';
import { LINE_FEED } from '../text/lines.ts';

function addSizes({ starts, ends, length }: ByteRanges, nullLength: number, sizes: Int32Array): void {
  for (let row = 0; row < length; row++) {
    const size = ends[row]! - starts[row]!;
    sizes[row]! += size < 0 ? nullLength : size;
  }
}

/** Appends a field and what follows it to each line, moving the line's end along. */
function appendField(field: ByteRanges, nullText: Uint8Array, follower: Uint8Array, lines: ByteRanges): void {
  const { starts, ends, length } = field;
  const { bytes, ends: lineEnds } = lines;
  const [source, target, nullSource] = [viewOf(field.bytes), viewOf(bytes), viewOf(nullText)];
  const [followerLength, firstFollower] = [follower.length, follower[0]!];
  for (let row = 0; row < length; row++) {
    const start = starts[row]!;
    const end = ends[row]!;
    let at = lineEnds[row]!;
    if (end < start) copyBytes(nullSource, 0, nullText.length, target, at);
    else copyBytes(source, start, end, target, at);
    at += end < start ? nullText.length : end - start;
    if (followerLength === 1) bytes[at] = firstFollower;
    else bytes.set(follower, at);
    lineEnds[row] = at + followerLength;
  }
}

/** Joins the columns of each row into a record, and leaves a line feed after it. */
export function joinLines(
  columns: readonly ByteRanges[],
  separator: Uint8Array,
  nullText: Uint8Array,
): ByteRanges {
  const { length } = columns[0]!;
  const sizes = new Int32Array(length).fill((columns.length - 1) * separator.length + 1);
  for (const column of columns) addSizes(column, nullText.length, sizes);
  const { starts, ends } = allocateRanges(nullText, length);
  let total = 0;
  for (let row = 0; row < length; total += sizes[row++]!) starts[row] = ends[row] = total;
  const lines = { bytes: new Uint8Array(total), starts, ends, length };
  for (const [i, column] of columns.entries()) {
    appendField(column, nullText, i < columns.length - 1 ? separator : Uint8Array.of(LINE_FEED), lines);
  }
  for (let row = 0; row < length; row++) ends[row]!--;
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
