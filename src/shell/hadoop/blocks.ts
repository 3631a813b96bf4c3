import type { Files } from '../../connection/files.ts';
import type { FileStatus } from '../../engine/file-system.ts';
import { BLOCK_SIZE } from '../../engine/hadoop-commands.ts';

export const DATANODE = '127.0.0.1:9866';

/** An entry and all below it, each directory before what it holds. */
export async function treeOf(top: FileStatus, files: Files, found: FileStatus[] = []): Promise<FileStatus[]> {
  found.push(top);
  if (top.kind === 'directory')
    for (const child of await files.list(top.path)) await treeOf(child, files, found);
  return found;
}

/** The lengths of the blocks that HDFS would cut a file into. */
export function blockLengths({ size }: FileStatus): number[] {
  return Array.from({ length: Math.ceil(size / BLOCK_SIZE) }, (_, at) =>
    Math.min(BLOCK_SIZE, size - at * BLOCK_SIZE),
  );
}

export interface BlockTotals {
  readonly bytes: number;
  readonly blocks: number;
  /** There is one DataNode, so these are the blocks of files whose replication is above 1. */
  readonly underReplicated: number;
  readonly missingReplicas: number;
}

export function blockTotals(entries: readonly FileStatus[]): BlockTotals {
  const totals = { bytes: 0, blocks: 0, underReplicated: 0, missingReplicas: 0 };
  for (const entry of entries) {
    const { length } = blockLengths(entry);
    totals.bytes += entry.size;
    totals.blocks += length;
    totals.underReplicated += entry.replication > 1 ? length : 0;
    totals.missingReplicas += length * Math.max(entry.replication - 1, 0);
  }
  return totals;
}
