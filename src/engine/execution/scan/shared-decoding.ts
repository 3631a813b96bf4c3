// The engine's side of decoding in workers. Theirs is in `parallel/decode-job.ts`.
import type { Finding } from '../../formats/finding.ts';
import type { Decoded } from '../../formats/format.ts';
import { TEXTFILE } from '../../formats/storage-formats.ts';
import { isPrimitive } from '../../types/type.ts';
import type { Job, Turn } from '../parallel/job.ts';
import type { BytesQuestion, DecodingSetup, SplitOrder } from '../parallel/decode-job.ts';
import type { WorkerPool, Workers } from '../parallel/pool.ts';
import type { Prepared } from './cached-file.ts';
import type { ColumnCache, ScannedFile } from './column-cache.ts';
import type { TableFile } from './reading.ts';

/** A morsel of a scan: a split, or several small files. */
export type ScanMorsel = Split | { readonly smallFiles: readonly TableFile[] };

export interface Split {
  readonly file: TableFile;
  readonly scanned: ScannedFile;
  readonly index: number;
  /** Its statistics show that no row of it is wanted. */
  readonly isSkipped: boolean;
  /** Present if the split has columns to decode, and the scan has workers. */
  readonly prepared?: Prepared;
}

/** A low guess, for delimited text of which few columns are read. */
const MILLISECONDS_PER_BYTE = 3 / 2 ** 20;
/** Decoded columns are seldom larger than text, but those of a compressed or columnar file are. */
const EXPANSION = 4;

/** A smaller table is decoded, and queried, before workers could help. */
const LEAST_TABLE_BYTES = 4 << 20;

function isLarge(files: readonly TableFile[], { isForced }: Workers): boolean {
  return isForced || files.reduce((sum, { status }) => sum + status.size, 0) > LEAST_TABLE_BYTES;
}

/** Whether the columns of these files should be cached in memory that workers can read. */
export function isWorthSharing(files: readonly TableFile[], workers: Workers | undefined): boolean {
  return workers !== undefined && workers.pool.threads.sharesMemory && isLarge(files, workers);
}

/** About how much of the files has to be decoded for these columns; 0 if that is too little for workers. */
export function bytesForWorkers(
  files: readonly TableFile[],
  columns: readonly number[],
  cache: ColumnCache,
  workers: Workers,
): number {
  if (!isLarge(files, workers)) return 0;
  // Receiving a worker's arrays and maps costs more than decoding them.
  if (!workers.isForced && !columns.every((at) => isPrimitive(files[0]!.reading.columns[at]!.type))) return 0;
  return files.reduce((sum, file) => {
    const cached = cache.peek(file);
    const isKept = cached && !cached.missing(cached.reader.splitCount - 1, columns);
    return isKept ? sum : sum + file.status.size;
  }, 0);
}

/** The columns that a worker would have to decode and, where the format allows, the bytes to do it from. */
export async function prepareSplit(scanned: ScannedFile, index: number): Promise<Prepared | undefined> {
  const columns = scanned.missing(index);
  return columns && { columns, bytes: await scanned.reader.stages?.fetch(index) };
}

function sizeOf({ file, scanned }: Split): number {
  return file.status.size / scanned.reader.splitCount;
}

/** `undecodedBytes` is the size of the files that have columns to decode. `isShared`: into shared memory. */
export function decodeJob(undecodedBytes: number, isShared: () => boolean): Job<ScanMorsel> {
  const sources: ScannedFile['source'][] = [];
  return {
    name: 'decode',
    setup: () => ({ data: undefined }),
    remainingWeight: (done) => undecodedBytes - done,
    millisecondsPerWeight: MILLISECONDS_PER_BYTE,
    weightOf: (morsel) => ('smallFiles' in morsel || !morsel.prepared ? 0 : sizeOf(morsel)),
    mustStay(morsel) {
      const { scanned, index } = morsel as Split;
      // The first split of a text file starts the dictionaries that the later ones are added to.
      return index === 0 && scanned.reader.stages !== undefined && scanned.reader.splitCount > 1;
    },
    bytesOf(morsel) {
      if ('smallFiles' in morsel || !morsel.prepared) return 0;
      const { bytes } = morsel.prepared;
      return bytes ? 2 * bytes[0]!.length : EXPANSION * sizeOf(morsel);
    },
    pack(morsel) {
      const { file, scanned, index, prepared } = morsel as Split;
      const { source, layout } = scanned;
      if (sources.at(-1) !== source) sources.push(source);
      const { serde, inputFormat } = file.reading.storage;
      const data: SplitOrder = {
        file: sources.length - 1,
        path: source.path,
        size: source.size,
        storage: { serde, inputFormat },
        layout: { columns: layout.columns, properties: layout.properties },
        split: index,
        columns: prepared!.columns,
        isShared: isShared(),
      };
      return { data, bytes: prepared!.bytes };
    },
    answer: ({ file, start, end }: BytesQuestion) => sources[file]!.read(start, end),
  };
}

/** Starts the workers that text of this size will need, out of `count` threads, and has them load their code. */
export function startDecoders(pool: WorkerPool, count: number, bytes: number): void {
  const milliseconds = bytes * MILLISECONDS_PER_BYTE;
  const wanted = pool.startsInTime(milliseconds) ? pool.worthStarting(milliseconds, count - 1) : 0;
  const data: DecodingSetup = { serde: TEXTFILE.serde, inputFormat: TEXTFILE.inputFormat };
  for (const worker of pool.take(wanted, wanted)) worker.open('decode', { data }).close();
}

/** What has been done of a split by the time that its turn comes. */
export function preparedOf({ morsel, outcome }: Turn<Split>): Prepared | undefined {
  if (!outcome) return morsel.prepared;
  const batch = outcome.batches[0]!;
  const findings = outcome.data as readonly Finding[] | undefined;
  const decoded: Decoded = { length: batch.length, vectors: batch.columns(), findings };
  return { ...morsel.prepared!, decoded };
}
