import { Batch } from '../../columns/batch.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { constantVector, numericVector } from '../../columns/vector.ts';
import { FindingTally } from '../../formats/finding.ts';
import type { Decoded, FileReader } from '../../formats/format.ts';
import { qualifiedPath } from '../../hdfs/path.ts';
import type { Scan } from '../../plan/plan.ts';
import type { Batches } from '../context.ts';
import type { ScannedFile } from './column-cache.ts';
import type { FileReport, ScanContext, ScanReport } from './context.ts';
import { withoutDeletedRows } from './deleted-rows.ts';
import { partitionValue } from './partitions.ts';
import type { TableFile } from './reading.ts';
import { isRuledOut } from './split-filter.ts';
import { listFiles } from './table-files.ts';

/** Files this small are read several at once, and give one batch together. */
const SMALL_FILE_BYTES = 64 << 10;
const MAX_FILES_AT_ONCE = 256;

/** Groups the files that are read at once. Groups start small, so that a LIMIT reads little. */
function* groupFiles(files: readonly TableFile[]): Generator<TableFile[]> {
  const isSmall = (at: number): boolean => at < files.length && files[at]!.status.size <= SMALL_FILE_BYTES;
  for (let start = 0, end = 1; start < files.length; start = end++) {
    const limit = start + Math.min(start + 1, MAX_FILES_AT_ONCE);
    while (end < limit && isSmall(start) && isSmall(end)) end++;
    yield files.slice(start, end);
  }
}

/** Where each row starts in a text file. Other formats only know about where its split starts. */
async function offsetsOf(
  file: TableFile,
  reader: FileReader,
  split: number,
  length: number,
): Promise<Float64Array> {
  return (
    (await reader.lines?.offsets(split)) ??
    new Float64Array(length).fill(Math.floor((file.status.size * split) / reader.splitCount))
  );
}

/** One run of a scan over some files. */
class FileScan {
  /** Of the files opened so far. */
  readonly splits = { all: 0, skipped: 0 };
  readonly #reports = new Map<TableFile, FileReport>();
  readonly #scan: Scan;
  readonly #context: ScanContext;
  readonly #open: (file: TableFile) => Promise<ScannedFile>;

  constructor(scan: Scan, context: ScanContext) {
    this.#scan = scan;
    this.#context = context;
    const stored = scan.columns.flatMap(({ origin }) => (origin.kind === 'stored' ? [origin.index] : []));
    this.#open = withoutDeletedRows(context.cache.startScan(context.hdfs, stored), context);
  }

  async *all(files: readonly TableFile[]): AsyncGenerator<Batch> {
    const types = this.#scan.columns.map(({ column }) => column.type);
    for (const group of groupFiles(files)) {
      if (group.length === 1) yield* this.file(group[0]!);
      else {
        const batches = (await Promise.all(group.map((file) => this.#collect(file)))).flat();
        if (batches.length > 0) yield concatenateBatches(types, batches);
      }
    }
  }

  /** The rows that start within the first `bytes` of the files. */
  async *first(files: readonly TableFile[], bytes: number): AsyncGenerator<Batch> {
    for (const file of files) {
      if (bytes <= 0) return;
      yield* this.file(file, bytes < file.status.size ? bytes : undefined);
      bytes -= file.status.size;
    }
  }

  async *file(file: TableFile, byteLimit?: number): AsyncGenerator<Batch> {
    const scanned = await this.#open(file);
    const { reader } = scanned;
    const tally = new FindingTally();
    const report = { file, tally, headerLines: reader.lines?.headerLines ?? 0, finished: false };
    this.#reports.set(file, report);
    const needsOffsets =
      byteLimit !== undefined || this.#scan.columns.some(({ origin }) => origin.kind === 'block-offset');
    this.splits.all += reader.splitCount;
    const maySkip = this.#maySkip(file, reader);
    let hasSkipped = false;
    try {
      for (let split = 0; split < reader.splitCount; split++) {
        await this.#context.checkpoint();
        this.#context.progress?.advance(file.status.size / reader.splitCount);
        if (maySkip && (await isRuledOut(this.#scan, (column) => scanned.bounds(split, column)))) {
          // The rows that follow keep their numbers.
          tally.add(reader.statistics!.rows[split]!, []);
          this.splits.skipped++;
          hasSkipped = true;
          continue;
        }
        const decoded = await scanned.read(split);
        const { length, findings } = decoded;
        tally.add(length, findings);
        report.finished = !hasSkipped && split === reader.splitCount - 1;
        const offsets = needsOffsets ? await offsetsOf(file, reader, split, length) : undefined;
        const batch = this.#batchOf(file, decoded, tally.rows - length, offsets);
        const end = byteLimit === undefined ? -1 : offsets!.findIndex((offset) => offset > byteLimit);
        if (length > 0 && end !== 0) yield end < 0 ? batch : batch.slice(0, end);
        if (end >= 0) return;
      }
    } finally {
      reader.release?.();
    }
  }

  report(files: readonly TableFile[]): Pick<ScanReport, 'files' | 'complete'> {
    const reports = files.flatMap((file) => this.#reports.get(file) ?? []);
    return {
      files: reports.filter(({ tally }) => tally.findings.length > 0),
      complete: reports.length === files.length && reports.every(({ finished }) => finished),
    };
  }

  /** Hive's transactional files do not tell how many of a split's rows are left, which numbering them needs. */
  #maySkip(file: TableFile, reader: FileReader): boolean {
    if (!this.#scan.splitFilter || !reader.statistics) return false;
    const numbersRows = this.#scan.columns.some(({ origin }) => origin.kind === 'row-number');
    return !(numbersRows && (file.transactional || reader.events));
  }

  async #collect(file: TableFile): Promise<Batch[]> {
    const batches: Batch[] = [];
    for await (const batch of this.file(file)) batches.push(batch);
    return batches;
  }

  #batchOf(
    file: TableFile,
    { length, vectors: stored }: Decoded,
    firstRow: number,
    offsets?: Float64Array,
  ): Batch {
    let next = 0;
    const vectors = this.#scan.columns.map(({ column: { type }, origin }) => {
      switch (origin.kind) {
        case 'stored':
          return stored[next++]!;
        case 'partition':
          return constantVector(type, partitionValue(file.partition!.values[origin.index]!, type), length);
        case 'file-name':
          return constantVector(type, qualifiedPath(file.status.path), length);
        case 'block-offset':
          return numericVector(offsets!);
        case 'row-number':
          return numericVector(new Int32Array(length).map((_, row) => firstRow + row));
      }
    });
    return new Batch(length, vectors);
  }
}

async function* firstRows(batches: Batches, count: number): AsyncGenerator<Batch> {
  if (count <= 0) return;
  for await (const batch of batches) {
    yield batch.slice(0, count);
    count -= batch.length;
    if (count <= 0) return;
  }
}

function sampled({ sample }: Scan, files: readonly TableFile[], run: FileScan): Batches {
  if (!sample) return run.all(files);
  if (sample.unit === 'rows') return firstRows(run.all(files), sample.amount);
  const total = files.reduce((sum, { status }) => sum + status.size, 0);
  return run.first(files, sample.unit === 'bytes' ? sample.amount : (total * sample.amount) / 100);
}

/** Reads some of the files that `listFiles` gave, a split at a time and no further than it is asked to. */
export async function* scanFiles(scan: Scan, files: readonly TableFile[], context: ScanContext): Batches {
  const filled = files.filter(({ status }) => status.size > 0);
  const run = new FileScan(scan, context);
  const bytes = filled.reduce((sum, { status }) => sum + status.size, 0);
  context.progress?.begin(bytes);
  let failed = false;
  try {
    yield* sampled(scan, filled, run);
  } catch (error) {
    failed = true;
    throw error;
  } finally {
    context.progress?.end();
    const { all, skipped } = run.splits;
    if (skipped > 0)
      context.log?.(
        `Skipped ${skipped} of ${all} stripes or row groups of ${scan.table.name} by their statistics`,
      );
    if (!failed) await context.reportScan({ scan, listed: files.length, bytes, ...run.report(filled) });
  }
}

export async function* scanTable(scan: Scan, context: ScanContext): Batches {
  yield* scanFiles(scan, listFiles(scan, context), context);
}
