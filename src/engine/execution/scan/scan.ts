import type { Batch } from '../../columns/batch.ts';
import type { Scan } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import type { ScanContext } from './context.ts';
import { FileScan } from './file-scan.ts';
import type { TableFile } from './reading.ts';
import { listFiles } from './table-files.ts';

async function* firstRows(batches: Batches, count: number): AsyncGenerator<Batch> {
  if (count <= 0) return;
  for await (const batch of batches) {
    yield batch.slice(0, count);
    count -= batch.length;
    if (count <= 0) return;
  }
}

function sampled(
  { sample }: Scan,
  files: readonly TableFile[],
  run: FileScan,
  mayStopEarly: boolean,
): Batches {
  if (!sample) return run.all(files, mayStopEarly);
  if (sample.unit === 'rows') return firstRows(run.all(files, true), sample.amount);
  const total = files.reduce((sum, { status }) => sum + status.size, 0);
  return run.first(files, sample.unit === 'bytes' ? sample.amount : (total * sample.amount) / 100);
}

/** Reads some of the files that `listFiles` gave, a split at a time. `mayStopEarly`: a LIMIT may want only the first. */
export async function* scanFiles(
  scan: Scan,
  files: readonly TableFile[],
  context: ScanContext,
  mayStopEarly = false,
): Batches {
  const filled = files.filter(({ status }) => status.size > 0);
  const run = new FileScan(scan, filled, context);
  const bytes = filled.reduce((sum, { status }) => sum + status.size, 0);
  context.progress?.begin(bytes);
  let failed = false;
  try {
    yield* sampled(scan, filled, run, mayStopEarly);
  } catch (error) {
    failed = true;
    throw error;
  } finally {
    run.release();
    context.progress?.end();
    const { all, skipped } = run.splits;
    if (skipped > 0)
      context.log?.(
        `Skipped ${skipped} of ${all} stripes or row groups of ${scan.table.name} by their statistics`,
      );
    if (!failed) await context.reportScan({ scan, listed: files.length, bytes, ...run.report(filled) });
  }
}

export async function* scanTable(scan: Scan, context: ScanContext, mayStopEarly = false): Batches {
  yield* scanFiles(scan, listFiles(scan, context), context, mayStopEarly);
}
