import { decodeText, decodeTexts } from '../../columns/byte-ranges.ts';
import { isUtf8 } from '../../columns/utf8.ts';
import type { Dictionary, Vector } from '../../columns/vector.ts';
import type { Value } from '../../types/value.ts';
import { type Finding, findingsAt } from '../finding.ts';
import { findLines } from './lines.ts';

/** The decoder puts U+FFFD in place of bytes that are not UTF-8. */
function hasReplacement(value: Value): boolean {
  return typeof value === 'string' && value.includes('\ufffd');
}

/** Finds the lines of one file that are not UTF-8. Its bytes are looked at only once a decoded string is suspect. */
export class InvalidTextWatch {
  readonly #entriesChecked = new WeakMap<Dictionary, number>();
  #suspect = false;

  check(chunk: Uint8Array, vectors: readonly Vector[]): Finding[] {
    this.#suspect ||= vectors.some((vector) => this.#holdsReplacement(vector));
    if (!this.#suspect || isUtf8(chunk)) return [];
    const lines = findLines(chunk);
    const rows = decodeTexts(lines).flatMap((line, row) => (hasReplacement(line) ? [row] : []));
    return findingsAt('not-utf8', rows, (row) => decodeText(chunk, lines.starts[row], lines.ends[row]));
  }

  #holdsReplacement(vector: Vector): boolean {
    if (vector.kind !== 'dictionary') return vector.kind === 'boxed' && vector.values.some(hasReplacement);
    const { dictionary } = vector;
    const fresh = dictionary.slice(this.#entriesChecked.get(dictionary));
    this.#entriesChecked.set(dictionary, dictionary.length);
    return fresh.some(hasReplacement);
  }
}
