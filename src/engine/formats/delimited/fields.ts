import { allocateRanges, type ByteRanges, NULL_END } from '../../columns/byte-ranges.ts';
import type { FieldTable } from '../text/cut-lines.ts';

export function matchesAt(bytes: Uint8Array, at: number, text: Uint8Array): boolean {
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text[i]) return false;
  return true;
}

/** Cuts records at each separator that is not escaped. A NULL record has no fields. */
export function cutRecords(
  records: ByteRanges,
  separator: Uint8Array,
  escape: number | undefined,
): FieldTable {
  const { bytes, starts, ends, length } = records;
  const firstFields = new Int32Array(length + 1);
  const fieldEnds: number[] = [];
  const [lead, escapeByte] = [separator[0]!, escape ?? -1];
  for (let row = 0; row < length; row++) {
    const end = ends[row]!;
    for (let at = starts[row]!, last = end - separator.length; at <= last; at++) {
      if (bytes[at] === lead && matchesAt(bytes, at, separator)) {
        fieldEnds.push(at);
        at += separator.length - 1;
      } else if (bytes[at] === escapeByte) at++;
    }
    if (end >= starts[row]!) fieldEnds.push(end);
    firstFields[row + 1] = fieldEnds.length;
  }
  return { bytes, length, starts, firstFields, fieldEnds: new Int32Array(fieldEnds) };
}

/** One field of every record, or that field and all after it. It is NULL where the record is too short. */
export function fieldAt(
  table: FieldTable,
  index: number,
  separatorLength: number,
  takesRest = false,
): ByteRanges {
  const { length, firstFields, fieldEnds } = table;
  const ranges = allocateRanges(table.bytes, length);
  const { starts, ends } = ranges;
  for (let row = 0; row < length; row++) {
    const field = firstFields[row]! + index;
    const next = firstFields[row + 1]!;
    if (field < next) {
      starts[row] = index === 0 ? table.starts[row]! : fieldEnds[field - 1]! + separatorLength;
      ends[row] = fieldEnds[takesRest ? next - 1 : field]!;
    } else ends[row] = NULL_END;
  }
  return ranges;
}

/** All fields of all records, which were cut at a separator of one byte. */
export function allFields({ bytes, length, starts, firstFields, fieldEnds }: FieldTable): ByteRanges {
  const fieldStarts = new Int32Array(fieldEnds.length);
  for (let row = 0; row < length; row++) {
    for (let field = firstFields[row]!, start = starts[row]!; field < firstFields[row + 1]!; field++) {
      fieldStarts[field] = start;
      start = fieldEnds[field]! + 1;
    }
  }
  return { bytes, starts: fieldStarts, ends: fieldEnds, length: fieldEnds.length };
}

/** The same values, but NULL where they are exactly `text`. They are copied only if any is. */
export function withNulls(ranges: ByteRanges, text: Uint8Array): ByteRanges {
  const { bytes, starts, ends, length } = ranges;
  const size = text.length;
  let marked: Int32Array | undefined;
  for (let row = 0; row < length; row++) {
    // The first byte is tested first: it hardly ever matches, so that branch is easy to foresee.
    const start = starts[row]!;
    if (size > 0 && start < bytes.length && bytes[start] !== text[0]) continue;
    if (ends[row]! - start === size && matchesAt(bytes, start, text))
      (marked ??= ends.slice())[row] = NULL_END;
  }
  return marked ? { bytes, starts, ends: marked, length } : ranges;
}
