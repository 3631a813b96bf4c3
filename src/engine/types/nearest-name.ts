import { closest, distance } from 'fastest-levenshtein';

/** The candidate that a mistyped name most likely meant, if any is close enough. */
export function nearestName(name: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0) return undefined;
  const best = closest(name, candidates);
  // Two swapped letters count as two edits.
  const tolerance = name.length < 4 ? 1 : Math.max(2, Math.floor(name.length / 3));
  return distance(name, best) <= tolerance ? best : undefined;
}
