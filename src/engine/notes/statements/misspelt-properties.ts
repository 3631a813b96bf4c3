import { nearestName } from '../../types/nearest-name.ts';
import type { Note } from '../note.ts';

/** Those that labs rely on. None is within a slip of any other key of Hive's. */
const KEYS = [
  'transactional',
  'skip.header.line.count',
  'skip.footer.line.count',
  'separatorChar',
  'quoteChar',
  'escapeChar',
  'input.regex',
  'serialization.null.format',
  'orc.compress',
  'parquet.compression',
];

/** Hive stores any key without a word, and heeds only the exact spelling. */
export function misspeltPropertyNote(key: string): Note | undefined {
  const meant = KEYS.find((known) => known.toLowerCase() === key.toLowerCase()) ?? nearestName(key, KEYS, 3);
  // This one key counts in any letter case.
  if (!meant || meant === key || key.toLowerCase() === 'transactional') return undefined;
  return {
    cause: 'misspelt-property',
    message: `The property '${key}' is stored, but changes nothing. Did you mean '${meant}'?`,
  };
}
