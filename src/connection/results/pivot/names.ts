import { quoteText } from '../../../engine/language.ts';
import type { Field } from '../../../engine/values.ts';
import { uniqueNames } from '../../../exporter/columns.ts';
import type { TextRow } from '../../queries.ts';

/** The name that a query around the result knows a column by: `t.a` is `a`. */
export function ownName({ name }: Field): string {
  return name.replace(/^\w+\./, '');
}

/** As in Hive, names that differ only in letter case are the same, and the second `a` becomes `a_2`. */
export function distinctNames(names: readonly string[]): string[] {
  const lowered = names.map((name) => name.toLowerCase());
  return uniqueNames(lowered).map((unique, at) => names[at] + unique.slice(lowered[at]!.length));
}

/** What a pivot calls the result's columns. */
export function sourceNames(fields: readonly Field[]): string[] {
  return distinctNames(fields.map(ownName));
}

/** Text is put in quotes where it could be taken for NULL, a total, no text or two keys. */
const AMBIGUOUS = /^(?:null|total|)$|^[\s']|\s$| \/ |\p{Cc}/iu;

export function headingOf(keys: TextRow): string {
  return keys.map((key) => (key === null ? 'NULL' : AMBIGUOUS.test(key) ? quoteText(key) : key)).join(' / ');
}

/** Hive fills in `${variables}` inside backticks too, and a name has no escapes. */
export function asName(text: string): string {
  return text.replaceAll('${', '$ {');
}
