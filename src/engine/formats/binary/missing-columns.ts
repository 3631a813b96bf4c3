import type { Field } from '../../types/type.ts';
import type { Finding } from '../finding.ts';

const MAX_NAMES = 10;

/**
 * Reports those of the columns read that a file lacks, given each one's place in it. A column that was only added
 * later is no surprise, so nothing is said unless the file has columns that the table does not claim.
 */
export function missingColumns(
  stored: readonly Field[],
  places: readonly number[],
  read: readonly number[],
  rows: number,
): Finding[] {
  const missing = read.filter((column) => places[column]! < 0);
  if (missing.length === 0) return [];
  const unclaimed = stored.filter((_, place) => !places.includes(place)).map(({ name }) => name);
  if (unclaimed.length === 0) return [];
  const examples = unclaimed.slice(0, MAX_NAMES).map((text) => ({ row: 0, text }));
  return missing.map((column) => ({ kind: 'missing-column', column, count: rows, examples }));
}
