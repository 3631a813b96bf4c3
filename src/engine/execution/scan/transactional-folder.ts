import { fileKindOf } from '../../formats/registry.ts';
import type { Hdfs } from '../../hdfs/hdfs.ts';
import { isHiddenName, joinPath } from '../../hdfs/path.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import { isTransactional, type Storage, type Table } from '../../metastore/model.ts';

/** `base_7`, `delta_8_8_0000` or `delete_delta_3_9`. Hive 4's compactor adds its own transaction: `base_7_v12`. */
const SEGMENT_NAME = /^(?:(base)_(\d+)|(delta|delete_delta)_(\d+)_(\d+)(?:_(\d+))?)(?:_v(\d+))?$/;

/** The files that one statement wrote, or one compaction of several. Originals are from before there were any. */
export interface Segment {
  readonly kind: 'originals' | 'base' | 'delta' | 'delete_delta';
  readonly firstWrite: number;
  readonly lastWrite: number;
  /** Within its transaction. Absent for a compaction, which holds all statements. */
  readonly statement?: number;
  readonly compaction: number;
  /** In the order of their names. */
  readonly files: readonly FileStatus[];
}

/** The folder of a table or a partition as real Hive leaves it: rows are never changed, only deleted by later files. */
export interface TransactionalFolder {
  readonly location: string;
  /** Those that no compaction has replaced, the oldest first. */
  readonly segments: readonly Segment[];
  readonly lastWrite: number;
}

function filesBelow(entry: FileStatus, hdfs: Hdfs): FileStatus[] {
  // A streaming writer notes its progress in a side file.
  if (isHiddenName(entry.name) || entry.name.endsWith('_flush_length')) return [];
  return entry.kind === 'file' ? [entry] : hdfs.list(entry.path).flatMap((child) => filesBelow(child, hdfs));
}

function isSegment({ kind, name }: FileStatus): boolean {
  return kind === 'directory' && SEGMENT_NAME.test(name);
}

function segmentOf(entry: FileStatus, hdfs: Hdfs): Segment {
  const [, base, baseWrite, delta, first = 0, last, statement, compaction = 0] = SEGMENT_NAME.exec(
    entry.name,
  )!;
  return {
    kind: (base ?? delta) as Segment['kind'],
    firstWrite: Number(first),
    lastWrite: Number(baseWrite ?? last),
    statement: statement === undefined ? undefined : Number(statement),
    compaction: Number(compaction),
    files: filesBelow(entry, hdfs),
  };
}

/** Puts each compaction before the segments that it replaces. */
function byRange(a: Segment, b: Segment): number {
  return (
    a.firstWrite - b.firstWrite ||
    b.lastWrite - a.lastWrite ||
    (a.statement ?? -1) - (b.statement ?? -1) ||
    b.compaction - a.compaction
  );
}

/** Leaves out the deltas, all of one kind, whose writes the base or a wider delta holds. */
function unreplaced(deltas: readonly Segment[], baseWrite: number): Segment[] {
  const kept: Segment[] = [];
  for (const delta of deltas.toSorted(byRange)) {
    const previous = kept.at(-1);
    const isNextStatement =
      previous?.statement !== undefined &&
      delta.firstWrite === previous.firstWrite &&
      delta.lastWrite === previous.lastWrite &&
      delta.statement !== previous.statement;
    if (isNextStatement || delta.lastWrite > (previous?.lastWrite ?? baseWrite)) kept.push(delta);
  }
  return kept;
}

/** Whether a table takes subfolders that are named as Hive names them for Hive's. */
export function readsTransactions(table: Table, storage: Storage): boolean {
  return isTransactional(table) || fileKindOf(storage.inputFormat) === 'orc';
}

/** Nothing for a folder whose `entries` include no base and no delta. */
export function transactionalFolderOf(
  location: string,
  entries: readonly FileStatus[],
  hdfs: Hdfs,
): TransactionalFolder | undefined {
  const all = entries.filter(isSegment).map((entry) => segmentOf(entry, hdfs));
  if (all.length === 0) return undefined;
  const ofKind = (wanted: Segment['kind']): Segment[] => all.filter(({ kind }) => kind === wanted);
  const [base] = ofKind('base').sort(byRange);
  const files = entries.filter((entry) => !isSegment(entry)).flatMap((entry) => filesBelow(entry, hdfs));
  const start: Segment = base ?? { kind: 'originals', firstWrite: 0, lastWrite: 0, compaction: 0, files };
  const baseWrite = base?.lastWrite ?? -1;
  return {
    location,
    segments: [
      start,
      ...unreplaced(ofKind('delta'), baseWrite),
      ...unreplaced(ofKind('delete_delta'), baseWrite),
    ],
    lastWrite: all.reduce((last, { lastWrite }) => Math.max(last, lastWrite), 0),
  };
}

/**
 * Where new files of a table or a partition go. In a folder of Hive's that is a new delta, as for Hive's LOAD: beside
 * the others they would be hidden by a base, or would shift the numbers by which deletes name the original rows.
 */
export function folderForNewFiles(table: Table, storage: Storage, hdfs: Hdfs): string {
  const { location } = storage;
  if (hdfs.stat(location)?.kind !== 'directory' || !readsTransactions(table, storage)) return location;
  const folder = transactionalFolderOf(location, hdfs.list(location), hdfs);
  if (!folder) return location;
  const write = String(folder.lastWrite + 1).padStart(7, '0');
  return joinPath(location, `delta_${write}_${write}_0000`);
}

/** The bucket that a file's name claims: `bucket_00002`, or `000002_0_copy_1`. */
export function bucketOfFile({ name }: FileStatus): number {
  const [, event, plain] = /^(?:bucket_(\d+)|(\d+)_\d)/.exec(name) ?? [];
  return Number(event ?? plain ?? 0);
}
