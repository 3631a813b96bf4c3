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
