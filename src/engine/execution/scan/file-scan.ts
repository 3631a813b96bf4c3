import { Batch } from '../../columns/batch.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { constantVector, numericVector } from '../../columns/vector.ts';
import { FindingTally } from '../../formats/finding.ts';
import type { Decoded, FileReader } from '../../formats/format.ts';
import { qualifiedPath } from '../../hdfs/path.ts';
import type { Scan } from '../../plan/plan.ts';
import { dealMorsels } from '../parallel/deal-morsels.ts';
import type { Prepared } from './cached-file.ts';
import type { ScannedFile } from './column-cache.ts';
import type { FileReport, ScanContext, ScanReport } from './context.ts';
import { withoutDeletedRows } from './deleted-rows.ts';
import { partitionValue } from './partitions.ts';
import type { TableFile } from './reading.ts';
import {
  bytesForWorkers,
  decodeJob,
  isWorthSharing,
  preparedOf,
  prepareSplit,
  type ScanMorsel,
  type Split,
} from './shared-decoding.ts';
import { isRuledOut } from './split-filter.ts';

/** Files this small are read several at once, and give one batch together. */
const SMALL_FILE_BYTES = 64 << 10;
const MAX_FILES_AT_ONCE = 256;
const CACHE_NEARLY_FULL = 0.9;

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

/** One run of a scan over some files. Splits may be opened and decoded ahead, but count only when their turn comes. */
export class FileScan {
  /** Of the files reached so far. */
  readonly splits = { all: 0, skipped: 0 };
  readonly #reports = new Map<TableFile, FileReport>();
  readonly #partlySkipped = new Set<TableFile>();
  readonly #unreleased = new Set<FileReader>();
  readonly #scan: Scan;
  readonly #context: ScanContext;
  readonly #stored: readonly number[];
  readonly #isShared: boolean;
  readonly #needsOffsets: boolean;
  readonly #open: (file: TableFile) => Promise<ScannedFile>;

  constructor(scan: Scan, files: readonly TableFile[], context: ScanContext) {
    this.#scan = scan;
    this.#context = context;
    this.#stored = scan.columns.flatMap(({ origin }) => (origin.kind === 'stored' ? [origin.index] : []));
    this.#isShared = isWorthSharing(files, context.workers);
    this.#needsOffsets = scan.columns.some(({ origin }) => origin.kind === 'block-offset');
    this.#open = withoutDeletedRows(
      context.cache.startScan(context.hdfs, this.#stored, this.#isShared),
      context,
    );
  }

  async *all(files: readonly TableFile[], mayStopEarly: boolean): AsyncGenerator<Batch> {
    const types = this.#scan.columns.map(({ column }) => column.type);
    const { cache, workers } = this.#context;
    // Offsets are found by reading a split again, which must follow at once.
    const bytes = workers && !this.#needsOffsets ? bytesForWorkers(files, this.#stored, cache, workers) : 0;
    // The garbage collector is slow to free shared memory, so only what the cache will keep goes there.
    const isShared = (): boolean => this.#isShared && cache.bytes < cache.budget * CACHE_NEARLY_FULL;
    const job = { ...decodeJob(bytes, isShared), mayStopEarly };
    const morsels = this.#morselsOf(files, bytes > 0);
    for await (const { morsel, outcome } of dealMorsels(morsels, job, bytes > 0 ? workers : undefined)) {
      if ('smallFiles' in morsel) {
        const batches = (await Promise.all(morsel.smallFiles.map((file) => this.#collect(file)))).flat();
        if (batches.length > 0) yield concatenateBatches(types, batches);
      } else {
        const { batch } = await this.#read(morsel, preparedOf({ morsel, outcome }), this.#needsOffsets);
        if (batch?.length) yield batch;
      }
    }
  }

  /** The rows that start within the first `bytes` of the files. */
  async *first(files: readonly TableFile[], bytes: number): AsyncGenerator<Batch> {
    for (const file of files) {
      if (bytes <= 0) return;
      const isCut = bytes < file.status.size;
      for await (const split of this.#splitsOf(file, false)) {
        const { batch, offsets } = await this.#read(split, undefined, isCut || this.#needsOffsets);
        const end = isCut && offsets ? offsets.findIndex((offset) => offset > bytes) : -1;
        if (batch?.length && end !== 0) yield end < 0 ? batch : batch.slice(0, end);
        if (end >= 0) return;
      }
      bytes -= file.status.size;
    }
  }

  /** Drops whatever readers have read ahead. */
  release(): void {
    for (const reader of this.#unreleased) reader.release?.();
  }

  async *#morselsOf(files: readonly TableFile[], prepares: boolean): AsyncGenerator<ScanMorsel> {
    for (const group of groupFiles(files)) {
      if (group.length > 1) yield { smallFiles: group };
      else yield* this.#splitsOf(group[0]!, prepares);
    }
  }

  async *#splitsOf(file: TableFile, prepares: boolean): AsyncGenerator<Split> {
    const scanned = await this.#open(file);
    const { reader } = scanned;
    const maySkip = this.#maySkip(file, reader);
    this.#unreleased.add(reader);
    for (let index = 0; index < reader.splitCount; index++) {
      await this.#context.checkpoint();
      const isSkipped = maySkip && (await isRuledOut(this.#scan, (column) => scanned.bounds(index, column)));
      const prepared = prepares && !isSkipped ? await prepareSplit(scanned, index) : undefined;
      yield { file, scanned, index, isSkipped, prepared };
    }
  }

  /** A split that is skipped has no batch. */
  async #read(
    { file, scanned, index, isSkipped }: Split,
    prepared: Prepared | undefined,
    needsOffsets: boolean,
  ): Promise<{ batch?: Batch; offsets?: Float64Array }> {
    const { reader } = scanned;
    if (index === 0) {
      const headerLines = reader.lines?.headerLines ?? 0;
      this.#reports.set(file, { file, tally: new FindingTally(), headerLines, finished: false });
      this.splits.all += reader.splitCount;
    }
    const report = this.#reports.get(file)!;
    const { tally } = report;
    this.#context.progress?.advance(file.status.size / reader.splitCount);
    if (isSkipped) {
      // The rows that follow keep their numbers.
      tally.add(reader.statistics!.rows[index]!, []);
      this.splits.skipped++;
      this.#partlySkipped.add(file);
      return {};
    }
    const decoded = await scanned.read(index, prepared);
    const { length, findings } = decoded;
    const isLast = index === reader.splitCount - 1;
    tally.add(length, findings);
    report.finished = isLast && !this.#partlySkipped.has(file);
    const offsets = needsOffsets ? await offsetsOf(file, reader, index, length) : undefined;
    if (isLast && this.#unreleased.delete(reader)) reader.release?.();
    return { batch: this.#batchOf(file, decoded, tally.rows - length, offsets), offsets };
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
    for await (const split of this.#splitsOf(file, false)) {
      const { batch } = await this.#read(split, undefined, this.#needsOffsets);
      if (batch?.length) batches.push(batch);
    }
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
