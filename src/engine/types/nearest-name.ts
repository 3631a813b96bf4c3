import { closest, distance } from 'fastest-levenshtein';

/** The candidate that a mistyped name most likely meant, if any is within `tolerance` edits. A swap is two. */
export function nearestName(
  name: string,
  candidates: readonly string[],
  tolerance = name.length < 4 ? 1 : Math.max(2, Math.floor(name.length / 3)),
): string | undefined {
  if (candidates.length === 0) return undefined;
  const best = closest(name, candidates);
  return distance(name, best) <= tolerance ? best : undefined;
}

/** What is the same in `First Name`, `firstName` and `first_name`. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}
