import { take } from '../../columns/take.ts';
import type { FileReader, RowEvents } from '../../formats/format.ts';
import { fileKindOf, loadFormat } from '../../formats/registry.ts';
import { ORC } from '../../formats/storage-formats.ts';
import type { Hdfs } from '../../hdfs/hdfs.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import { executionError } from '../../types/error.ts';
import type { ColumnCache, ScannedFile } from './column-cache.ts';
import type { ScanContext } from './context.ts';
import type { TableFile } from './reading.ts';
import { bucketOfFile, type Segment, type TransactionalFolder } from './transactional-folder.ts';

const OPERATION = { insert: 0, delete: 2 } as const;

/** Hive names a row by the write, bucket and statement that made it, and by its number among their rows. */
function groupOf(write: number, bucket: number, statement: number): string {
  return `${write} ${bucket} ${statement}`;
}

function groupOfEvent({ originalTransactions, buckets }: RowEvents, at: number): string {
  const bucket = buckets[at]!;
  // Since Hive 3 the field holds a version, the bucket and the statement.
  return bucket >>> 29 === 0
    ? groupOf(originalTransactions[at]!, bucket, 0)
    : groupOf(originalTransactions[at]!, (bucket >>> 16) & 0xfff, bucket & 0xfff);
}

async function openOrc({ path }: FileStatus, hdfs: Hdfs): Promise<FileReader> {
  return (await loadFormat(ORC)).open(hdfs.open(path), { columns: [], properties: new Map() });
}

/** The number of the first row of each split, by the path of its file. */
type Numbering = ReadonlyMap<string, readonly number[]>;

/** Where files have no events, a bucket's rows are numbered through all of its files. */
async function numberRows({ files }: Segment, bucket: number, hdfs: Hdfs): Promise<Numbering> {
  const numbering = new Map<string, number[]>();
  let count = 0;
  for (const file of files.filter((each) => bucketOfFile(each) === bucket)) {
    const reader = await openOrc(file, hdfs);
    const firstRows: number[] = [];
    for (let split = 0; split < reader.splitCount; split++) {
      firstRows.push(count);
      count += (await reader.read(split, [])).length;
    }
    numbering.set(file.path, firstRows);
  }
  return numbering;
}

/** The rows of one folder that were deleted. Before Hive 3, an update too stood in for the row's earlier versions. */
class Deletions {
  /** For each row, by group and number, the earliest write whose version of it is still live. */
  readonly #liveFrom = new Map<string, Map<number, number>>();
  /** By group. */
  readonly #numberings = new Map<string, Numbering>();
  /** By path and split. */
  readonly #liveRows = new Map<string, Int32Array | null>();

  static async read(folder: TransactionalFolder, { hdfs, checkpoint }: ScanContext): Promise<Deletions> {
    const deletions = new Deletions();
    for (const { kind, files } of folder.segments.slice(1)) {
      for (const file of files) {
        const { splitCount, events } = await openOrc(file, hdfs);
        if (!events && splitCount > 0 && kind === 'delete_delta') {
          throw executionError(`java.io.IOException: ${file.path} holds no events of a transactional table`, {
            explanation: 'A delete_delta folder may hold only what Hive wrote there. Move the file away.',
          });
        }
        for (let split = 0; events && split < splitCount; split++) {
          await checkpoint();
          deletions.#add(await events(split));
        }
      }
    }
    return deletions;
  }

  get isEmpty(): boolean {
    return this.#liveFrom.size === 0;
  }

  /** Which of a split's `length` rows are left. Null if all are. */
  async liveRows(
    file: TableFile,
    reader: FileReader,
    split: number,
    length: number,
    hdfs: Hdfs,
  ): Promise<Int32Array | null> {
    const key = `${split} ${file.status.path}`;
    if (!this.#liveRows.has(key)) {
      const isLive = reader.events
        ? this.#testOfEvents(await reader.events(split))
        : await this.#testOfPlainRows(file, split, hdfs);
      const rows = Int32Array.from({ length }, (_, row) => row).filter(isLive);
      this.#liveRows.set(key, rows.length < length ? rows : null);
    }
    return this.#liveRows.get(key)!;
  }

  #add(events: RowEvents): void {
    for (const [at, operation] of events.operations.entries()) {
      if (operation === OPERATION.insert) continue;
      const [group, row] = [groupOfEvent(events, at), events.rowIds[at]!];
      const rows = this.#liveFrom.get(group) ?? new Map<number, number>();
      const from = operation === OPERATION.delete ? Infinity : events.currentTransactions[at]!;
      this.#liveFrom.set(group, rows.set(row, Math.max(from, rows.get(row) ?? 0)));
    }
  }

  #testOfEvents(events: RowEvents): (row: number) => boolean {
    const places = [...events.rowIds.keys()].filter((at) => events.hasRow?.[at] !== 0);
    return (row) => {
      const at = places[row]!;
      const from = this.#liveFrom.get(groupOfEvent(events, at))?.get(events.rowIds[at]!);
      return from === undefined || events.currentTransactions[at]! >= from;
    };
  }

  /** Originals and loaded files have no events. Their rows count as written by their segment. */
  async #testOfPlainRows(
    { status, transactional }: TableFile,
    split: number,
    hdfs: Hdfs,
  ): Promise<(row: number) => boolean> {
    const { segment } = transactional!;
    const bucket = bucketOfFile(status);
    const group = groupOf(segment.lastWrite, bucket, segment.statement ?? 0);
    const gone = this.#liveFrom.get(group);
    if (!gone) return () => true;
    const numbering = this.#numberings.get(group) ?? (await numberRows(segment, bucket, hdfs));
    this.#numberings.set(group, numbering);
    const first = numbering.get(status.path)![split]!;
    return (row) => !gone.has(first + row);
  }
}

interface Remembered {
  /** Tells the folder's files, and their contents. */
  readonly version: string;
  readonly deletions: Deletions;
}

/** By a workspace's cache, and a folder's location. */
const remembered = new WeakMap<ColumnCache, Map<string, Remembered>>();
const REMEMBERED_FOLDERS = 64;

async function deletionsOf(folder: TransactionalFolder, context: ScanContext): Promise<Deletions> {
  const folders = remembered.get(context.cache) ?? new Map<string, Remembered>();
  remembered.set(context.cache, folders);
  const version = JSON.stringify(
    folder.segments.map(({ files }) => files.map(({ path, contentId }) => [path, contentId])),
  );
  const known = folders.get(folder.location);
  if (known?.version === version) return known.deletions;
  const deletions = await Deletions.read(folder, context);
  folders.set(folder.location, { version, deletions });
  if (folders.size > REMEMBERED_FOLDERS) folders.delete(folders.keys().next().value!);
  return deletions;
}

type Opener = (file: TableFile) => Promise<ScannedFile>;

/** The same way to open the files of a scan, but without the rows that Hive's later files have deleted. */
export function withoutDeletedRows(open: Opener, context: ScanContext): Opener {
  const byFolder = new Map<TransactionalFolder, Promise<Deletions>>();
  return async (file) => {
    const scanned = await open(file);
    const folder = file.transactional?.folder;
    // A table of any other format is insert-only.
    if (!folder || fileKindOf(file.reading.storage.inputFormat) !== 'orc') return scanned;
    if (!byFolder.has(folder)) byFolder.set(folder, deletionsOf(folder, context));
    const deletions = await byFolder.get(folder)!;
    if (deletions.isEmpty) return scanned;
    return {
      ...scanned,
      async read(split, prepared) {
        const decoded = await scanned.read(split, prepared);
        const rows = await deletions.liveRows(file, scanned.reader, split, decoded.length, context.hdfs);
        if (!rows) return decoded;
        return {
          ...decoded,
          length: rows.length,
          vectors: decoded.vectors.map((vector) => take(vector, rows)),
        };
      },
    };
  };
}
