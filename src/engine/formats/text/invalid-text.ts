import { decodeText, decodeTexts } from '../../columns/byte-ranges.ts';
import { isUtf8 } from '../../columns/utf8.ts';
import { distinctDictionaries, type Vector } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import { type Finding, findingsAt } from '../finding.ts';
import { findLines } from './cut-lines.ts';

/** The decoder puts U+FFFD in place of bytes that are not UTF-8. */
function hasReplacement(value: Value): boolean {
  return typeof value === 'string' && value.includes('\ufffd');
}

function holdsReplacement(vector: Vector): boolean {
  if (vector.kind !== 'dictionary') return vector.kind === 'boxed' && vector.values.some(hasReplacement);
  const { codes, dictionary } = vector;
  // A dictionary stops counting as distinct at its first U+FFFD.
  return !distinctDictionaries.has(dictionary) && codes.some((code) => hasReplacement(dictionary[code]!));
}

/**
 * Finds the lines of a chunk that are not UTF-8, if a value decoded from it is suspect. Earlier chunks have no say,
 * as another thread may have decoded them.
 */
export function findInvalidText(chunk: Uint8Array, vectors: readonly Vector[]): Finding[] {
  if (!vectors.some(holdsReplacement) || isUtf8(chunk)) return [];
  const lines = findLines(chunk);
  const rows = decodeTexts(lines).flatMap((line, row) => (hasReplacement(line) ? [row] : []));
  return findingsAt('not-utf8', rows, (row) => decodeText(chunk, lines.starts[row], lines.ends[row]));
}
