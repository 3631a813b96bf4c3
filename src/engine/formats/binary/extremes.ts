import { compareMoments } from '../../types/moment.ts';
import { compareText } from '../../types/compare.ts';
import { type HiveType, isText } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';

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
