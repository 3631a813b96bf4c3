import { decodeText } from '../../columns/byte-ranges.ts';
import type { ColumnBounds } from '../format.ts';

export type Extremes = Pick<ColumnBounds, 'min' | 'max'>;

function asciiStart(bytes: Uint8Array): Uint8Array {
  const end = bytes.findIndex((byte) => byte >= 0x80);
  return end < 0 ? bytes : bytes.subarray(0, end);
}

/** A text of ASCII, or nearly, that is at least as great as the given one. */
function textAbove(bytes: Uint8Array): string | undefined {
  const start = asciiStart(bytes);
  if (start.length === bytes.length) return decodeText(bytes);
  if (start.length === 0) return undefined;
  return decodeText(start.subarray(0, -1)) + String.fromCharCode(start.at(-1)! + 1);
}

/**
 * Only ASCII is relied on, so `abé` to `acé` becomes `ab` to `ad`. Past it, a writer may have cut a character in two,
 * and bytes that are not UTF-8 are read as U+FFFD, which has another place in the order.
 */
export function textExtremes(min: Uint8Array, max: Uint8Array): { min: string; max?: string } {
  return { min: decodeText(asciiStart(min)), max: textAbove(max) };
}

/** Writers leave NaN out of their extremes, or are confused by it. In Hive it is greater than every number. */
export function floatingExtremes(min: number, max: number, mayHaveNaN: boolean): Extremes {
  return min <= max ? { min, max: mayHaveNaN ? undefined : max } : {};
}
