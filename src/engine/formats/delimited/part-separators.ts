import { type Field, type HiveType, isPrimitive } from '../../types/type.ts';
import type { Finding } from '../finding.ts';
import type { Fields } from '../sniffer/fields.ts';
import type { Dialect } from './dialect.ts';

const BETWEEN_ITEMS = [',', '|', ';', '$', '#'];
const AFTER_KEY = [':', '='];

/** A candidate that most of the texts hold, where none holds the separator that the table has. */
function otherSeparator(
  texts: readonly string[],
  declared: number,
  candidates: readonly string[],
): string | undefined {
  if (texts.some((text) => text.includes(String.fromCharCode(declared)))) return undefined;
  return candidates.find(
    (candidate) => 2 * texts.filter((text) => text.includes(candidate)).length > texts.length,
  );
}

function misreading(
  type: HiveType,
  texts: readonly string[],
  { separators }: Dialect,
): Pick<Finding, 'kind' | 'detail'> | undefined {
  const isCollection =
    type.kind === 'array' || type.kind === 'map' || (type.kind === 'struct' && type.fields.length > 1);
  if (!isCollection) return undefined;
  const afterKey = type.kind === 'map' && otherSeparator(texts, separators[2]!, AFTER_KEY);
  if (afterKey) return { kind: 'wrong-key-separator', detail: afterKey };
  const candidates = type.kind === 'struct' ? [...BETWEEN_ITEMS, ':'] : BETWEEN_ITEMS;
  const detail = otherSeparator(
    texts,
    separators[1]!,
    candidates.filter((each) => each.charCodeAt(0) !== separators[2]),
  );
  return detail === undefined ? undefined : { kind: 'wrong-item-separator', detail };
}

/** The complex columns whose parts these first rows separate in another way than the table does. */
export function examineParts(
  rows: readonly Fields[],
  columns: readonly Field[],
  dialect: Dialect,
): Finding[] {
  return columns.flatMap(({ type }, column) => {
    if (isPrimitive(type)) return [];
    const texts = rows.flatMap((fields) => fields[column] || []);
    const found = misreading(type, texts, dialect);
    if (!found) return [];
    const row = rows.findIndex((fields) => fields[column]?.includes(found.detail!));
    return [{ ...found, column, count: 1, examples: [{ row, text: rows[row]![column]! }] }];
  });
}
