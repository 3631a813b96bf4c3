import { nameMatcher } from '../../hdfs/glob.ts';
import { compareText } from '../../types/compare.ts';

/** Hive makes a regular expression of the pattern, so a dot is any character. */
function asGlob(alternative: string): string {
  return alternative
    .trim()
    .toLowerCase()
    .replace(/[\\?[\]]/g, '\\$&')
    .replaceAll('.', '?')
    .replaceAll('%', '*');
}

/** The names that fit a SHOW's pattern, sorted: `*` (or Hive 4's `%`) is any text, and `|` parts alternatives. */
export function matchNames(names: readonly string[], pattern = '*'): string[] {
  const matchers = pattern.split('|').map((alternative) => nameMatcher(asGlob(alternative)));
  return names.filter((name) => matchers.some((fits) => fits(name))).sort(compareText);
}
