import type { Batch } from '../columns/batch.ts';
import type { OperatorProfile } from './context.ts';

/** Enough for the whole of a lab's table, whose pictures can then tell how many rows each key has. */
const SAMPLE_ROWS = 4096;
/** What is kept of a larger first batch. */
const EXAMPLE_ROWS = 256;

/** Counts a batch that an operator puts out, and keeps the start of its output. */
export function addBatch(profile: OperatorProfile, batch: Batch): void {
  if (profile.rows + batch.length <= SAMPLE_ROWS) profile.firstRows!.push(batch);
  else if (profile.rows === 0) profile.firstRows!.push(batch.slice(0, EXAMPLE_ROWS));
  profile.rows += batch.length;
}

/** The same for rows that were put out in a worker, of which only the first have come back. */
export function addSample(profile: OperatorProfile, firstRows: readonly Batch[], rows: number): void {
  if (profile.rows + rows <= SAMPLE_ROWS || profile.rows === 0) profile.firstRows!.push(...firstRows);
  profile.rows += rows;
}

export function wantsSamples(profile: OperatorProfile): boolean {
  return profile.rows < SAMPLE_ROWS;
}
