/** A part of a pattern of Java's SimpleDateFormat: plain text, or a letter written `count` times. */
export type PatternPart = string | { readonly letter: string; readonly count: number };

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const DAY_NAMES = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

const LETTERS = 'GyYMLwWDdFEuaHkKhmsSzZX';

/** Undefined if Java would refuse the pattern. */
export function splitPattern(pattern: string): PatternPart[] | undefined {
  const parts: PatternPart[] = [];
  for (const [token, letter, quoted] of pattern.matchAll(/([a-zA-Z])\1*|'((?:[^']|'')*)'|[^a-zA-Z']+|'/g)) {
    if (token === "'" || (letter && !LETTERS.includes(letter))) return undefined;
    if (letter) parts.push({ letter, count: token.length });
    else parts.push(quoted === undefined ? token : quoted.replaceAll("''", "'") || "'");
  }
  return parts;
}

export function hasLetter(pattern: string, letters: string): boolean {
  return (
    splitPattern(pattern)?.some((part) => typeof part !== 'string' && letters.includes(part.letter)) ?? false
  );
}

/** A zone's name that was found in a text. */
export interface NamedZone {
  readonly length: number;
  /** The offset that the name stands for when the clocks show `wall` seconds since 1970. */
  offsetAt(wall: number): number;
}

/** See `zone-names.ts`, which is large, and so loaded only for a pattern that needs it. */
export interface ZoneNames {
  nameOf(zone: string, instant: number, isLong: boolean): string;
  /** Where zones share a name, it means the zone `own` if that is one of them. */
  read(text: string, at: number, own: string): NamedZone | undefined;
}
