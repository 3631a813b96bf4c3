import { compareText } from '../../types/compare.ts';

/** Whether `name` fits one alternative. Hive makes a regular expression of it, so a dot is any character. */
function fits(alternative: string, name: string): boolean {
  const source = alternative.replace(/[\\^$+?()[\]{}]/g, '\\$&').replace(/[*%]+/g, '.*');
  return new RegExp(`^${source}$`, 'i').test(name);
}

/** The names that fit a SHOW's pattern, sorted: `*` (or Hive 4's `%`) is any text, and `|` parts alternatives. */
export function matchNames(names: readonly string[], pattern = '*'): string[] {
  const alternatives = pattern.split('|').map((alternative) => alternative.trim());
  return names.filter((name) => alternatives.some((each) => fits(each, name))).sort(compareText);
}
