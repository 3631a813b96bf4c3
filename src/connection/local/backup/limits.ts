import { HiveError } from '../../../engine/errors.ts';

const MAX_BYTES = 50e9;
const MAX_ENTRIES = 500_000;
const MAX_MANIFEST_BYTES = 250e6;

/** Holds for writing too, so that no backup is made that could not be restored. Gives the size of all files. */
export function checkLimits(entries: readonly { readonly size: number }[], manifestBytes: number): number {
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= MAX_BYTES && entries.length <= MAX_ENTRIES && manifestBytes <= MAX_MANIFEST_BYTES)
    return bytes;
  throw new HiveError('The backup is too large', {
    explanation: `Unzipped, a backup holds at most ${MAX_BYTES / 1e9} GB in ${MAX_ENTRIES} files and folders, and ${MAX_MANIFEST_BYTES / 1e6} MB of definitions and documents.`,
  });
}
