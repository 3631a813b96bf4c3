import { nearestName } from '../../types/nearest-name.ts';
import type { StatementContext } from '../context.ts';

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
export function noteMisspeltProperties(keys: Iterable<string>, { note }: StatementContext): void {
  for (const key of keys) {
    const meant =
      KEYS.find((known) => known.toLowerCase() === key.toLowerCase()) ?? nearestName(key, KEYS, 3);
    // This one key counts in any letter case.
    if (!meant || meant === key || key.toLowerCase() === 'transactional') continue;
    note({
      cause: 'misspelt-property',
      message: `The property '${key}' is stored, but changes nothing. Did you mean '${meant}'?`,
    });
  }
}
