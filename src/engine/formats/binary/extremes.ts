import { viewOf } from '../../columns/byte-ranges.ts';
import { compareBytes } from '../../columns/utf8.ts';
import { lengthOf, valueAt, type Vector } from '../../columns/vector.ts';
import { compareMoments } from '../../types/moment.ts';
import { compareText } from '../../types/compare.ts';
import { type HiveType, isText } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { cellsOf } from './presence.ts';

export type Ordered = Exact | string;

/** The least and the greatest of some numbers, moments or strings, leaving out NaN; empty if there are none. */
export function extremesOf<T extends Ordered>(type: HiveType, values: ArrayLike<T>): T[] {
  const compare = (isText(type) ? compareText : type.kind === 'timestamp' ? compareMoments : undefined) as
    | ((a: T, b: T) => number)
    | undefined;
  let start = 0;
  while (Number.isNaN(values[start])) start++;
  if (start >= values.length) return [];
  let least: T = values[start]!;
  let greatest = least;
  for (let i = start + 1; i < values.length; i++) {
    const value: T = values[i]!;
    if (compare ? compare(value, least) < 0 : value < least) least = value;
    else if (compare ? compare(value, greatest) > 0 : value > greatest) greatest = value;
  }
  return [least, greatest];
}

/** For the forms whose rows are compared without becoming values. */
function rowComparator(vector: Vector): ((a: number, b: number) => number) | undefined {
  if (vector.kind === 'int64') {
    const { words } = vector;
    return (a, b) => words[2 * a + 1]! - words[2 * b + 1]! || (words[2 * a]! >>> 0) - (words[2 * b]! >>> 0);
  }
  if (vector.kind !== 'utf8') return undefined;
  const { starts, ends } = vector;
  const view = viewOf(vector.bytes);
  return (a, b) => compareBytes(view, starts[a]!, ends[a]!, view, starts[b]!, ends[b]!);
}

/** As `extremesOf`, for a vector without NULLs. */
export function extremesOfVector(type: HiveType, values: Vector): Ordered[] {
  const compare = rowComparator(values);
  const length = lengthOf(values);
  if (!compare || length === 0) return extremesOf(type, cellsOf<Ordered>(values));
  let [least, greatest] = [0, 0];
  for (let row = 1; row < length; row++) {
    if (compare(row, least) < 0) least = row;
    else if (compare(row, greatest) > 0) greatest = row;
  }
  return [valueAt(values, least), valueAt(values, greatest)] as Ordered[];
}
